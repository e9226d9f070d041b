// Sending a party's spreadsheet, a room key, a dungeon's map or a folder of notes.

import { inTurn, redraw, root } from "./live.js";
import { complain, request, tell } from "./requests.js";

const MOST_BYTES = 20 * 1024 * 1024;

function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Check that you can open it yourself.`));
    reader.readAsDataURL(file);
  });
}

async function send({ what, of }, chosen) {
  const wanted = what === "notes" ? chosen.filter((file) => /\.(md|markdown|txt)$/i.test(file.name)) : chosen;
  if (wanted.reduce((size, file) => size + file.size, 0) > MOST_BYTES) throw new Error("That is over 20 MB. Send less at once.");
  const files = {};
  for (const file of wanted) files[file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name] = await inBase64(file);
  const { entries } = await request(`${root}/bring/${what}`, { files, of });
  await redraw();
  tell(what === "party" ? "They have moved in. Any warnings are in the journal." : entries[0].text);
}

export function draw(field) {
  const input = field.querySelector("input");
  input.onchange = () => {
    const chosen = [...input.files];
    if (!chosen.length) return;
    inTurn(() => send(field.dataset, chosen))
      .catch(complain)
      .finally(() => Object.assign(input, { value: "" }));
  };
}
