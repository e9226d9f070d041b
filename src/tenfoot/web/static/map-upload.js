// Sending a map's file, or a scan of one.

import { inTurn, redraw, root } from "./live.js";
import { complain } from "./requests.js";

const MOST_BYTES = 20 * 1024 * 1024;

async function upload(to, file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is over 20 MB. Save a smaller one.`);
  const address = `${root}/chart/${to}?${new URLSearchParams({ file: file.name })}`;
  const response = await fetch(address, { method: "POST", body: file });
  if (!response.ok) throw new Error((await response.json()).error);
  await redraw();
}

export function draw(field) {
  const input = field.querySelector("input");
  input.onchange = () => {
    const [file] = input.files;
    if (!file) return;
    inTurn(() => upload(field.dataset.to, file))
      .catch(complain)
      .finally(() => Object.assign(input, { value: "" }));
  };
}
