// Making a backup, and going back to one.

import { complain, request } from "./requests.js";

const api = document.querySelector("main").dataset.api;

function send(button, path, body) {
  button.disabled = true;
  request(`${api}/${path}`, body)
    .then(() => location.reload(), complain)
    .finally(() => Object.assign(button, { disabled: false }));
}

document.getElementById("back-up").addEventListener("click", (event) => send(event.target, "backups", {}));

for (const button of document.querySelectorAll("[data-restore]")) {
  button.addEventListener("click", () => {
    const { restore, when } = button.dataset;
    if (confirm(`Go back to ${when}? The campaign as it is now is kept too.`)) send(button, "restore", { backup: restore });
  });
}
