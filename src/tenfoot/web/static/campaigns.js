// The first page: beginning a campaign, or importing one.

import { whenChosen } from "./files.js";
import { complain, request } from "./requests.js";

document.getElementById("new-campaign").addEventListener("submit", (event) => {
  event.preventDefault();
  const wanted = { ...Object.fromEntries(new FormData(event.target)), sample: event.submitter.value === "sample" };
  request("/api/campaigns", wanted).then((made) => location.assign(made.href), complain);
});

whenChosen(document.getElementById("import-campaign"), async ([file]) => {
  const { name } = await request(`/-/import?${new URLSearchParams({ file: file.name })}`, file);
  location.assign(`/c/${encodeURIComponent(name)}`);
});
