// The Import page's form: a paste, or files sent as they are so that the readers can tell their encodings.

import { change } from "./live.js";

const MOST_BYTES = 20 * 1024 * 1024;

function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve([file.name, reader.result.split(",")[1] ?? ""]);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Check that you can open it yourself.`));
    reader.readAsDataURL(file);
  });
}

async function preview(form, kind) {
  const chosen = [...form.elements.files.files];
  if (chosen.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error("That is more than 20 MB. Choose fewer or smaller files.");
  }
  const files = Object.fromEntries(await Promise.all(chosen.map(inBase64)));
  await change("import", { kind, text: form.elements.text.value, files });
  form.reset();
}

export function draw() {}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".import")) return;
  event.preventDefault();
  const warning = Object.assign(form.querySelector(".warning"), { hidden: true });
  preview(form, event.submitter.value).catch((error) => {
    Object.assign(warning, { hidden: false, textContent: error.message });
  });
});
