// Sending a party's spreadsheet, a room key, a dungeon's map or a folder of notes.

import { inBase64, whenChosen } from "./files.js";
import { inTurn, own, redraw } from "./live.js";
import { request, tell } from "./requests.js";

async function send({ what, of }, chosen) {
  const wanted = what === "notes" ? chosen.filter((file) => /\.(md|markdown|txt)$/i.test(file.name)) : chosen;
  const { entries } = await request(`${own}/bring/${what}`, { files: await inBase64(wanted), of });
  await redraw();
  tell(what === "party" ? "They have moved in. Any warnings are in the journal." : entries[0].text);
}

export function draw(field) {
  whenChosen(field.querySelector("input"), (chosen) => inTurn(() => send(field.dataset, chosen)));
}
