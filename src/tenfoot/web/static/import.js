// The Import page's form: a paste, or files.

import { inBase64 } from "./files.js";
import { change, own } from "./live.js";
import { warn } from "./requests.js";

async function preview(form, kind) {
  const files = await inBase64([...form.elements.files.files]);
  await change("import", { kind, text: form.elements.text.value, files }, own);
  form.reset();
}

export function draw(form) {
  form.onsubmit = (event) => {
    event.preventDefault();
    warn(form);
    preview(form, event.submitter.value).catch((error) => warn(form, error.message));
  };
}
