// Files that the referee chooses.

import { complain } from "./requests.js";

const MOST_BYTES = 20 * 1024 * 1024;

export function checkSize(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw new Error("That is over 20 MB. Choose fewer or smaller files.");
}

/** Their bytes in base 64, so that the readers can tell their encodings; by name, or by path within a chosen folder. */
export async function inBase64(files) {
  checkSize(files);
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve([file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name, reader.result.split(",")[1] ?? ""]);
      reader.onerror = () => reject(new Error(`${file.name} cannot be read. Check that you can open it yourself.`));
      reader.readAsDataURL(file);
    });
  return Object.fromEntries(await Promise.all(files.map(read)));
}

/** The input is emptied afterwards, so that the same file can be chosen again. */
export function whenChosen(input, send) {
  input.onchange = () => {
    if (!input.files.length) return;
    send([...input.files])
      .catch(complain)
      .finally(() => Object.assign(input, { value: "" }));
  };
}
