// Sending a map's file, or a scan of one.

import { checkSize, whenChosen } from "./files.js";
import { inTurn, redraw, root } from "./live.js";
import { request } from "./requests.js";

async function upload(to, file) {
  checkSize([file]);
  await request(`${root}/chart/${to}?${new URLSearchParams({ file: file.name })}`, file);
  await redraw();
}

export function draw(field) {
  whenChosen(field.querySelector("input"), ([file]) => inTurn(() => upload(field.dataset.to, file)));
}
