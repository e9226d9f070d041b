// The Import page's form: a paste, or files.

import { inBase64 } from "./files.js";
import { change, own } from "./live.js";

async function preview(form, kind) {
  const files = await inBase64([...form.elements.files.files]);
  await change("import", { kind, text: form.elements.text.value, files }, own);
  form.reset();
}

export function draw(form) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const warning = Object.assign(form.querySelector(".warning"), { hidden: true });
    preview(form, event.submitter.value).catch((error) => Object.assign(warning, { hidden: false, textContent: error.message }));
  };
}
