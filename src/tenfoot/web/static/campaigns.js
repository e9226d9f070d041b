import { complain, request } from "./requests.js";

document.getElementById("new-campaign").addEventListener("submit", (event) => {
  event.preventDefault();
  const wanted = { ...Object.fromEntries(new FormData(event.target)), sample: event.submitter.value === "sample" };
  request("/api/campaigns", wanted).then((made) => location.assign(made.href), complain);
});

async function importCampaign(file) {
  const response = await fetch(`/campaigns/import?${new URLSearchParams({ file: file.name })}`, {
    method: "POST",
    body: file,
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  location.assign(`/c/${encodeURIComponent(reply.name)}`);
}

document.getElementById("import-campaign").addEventListener("change", ({ target }) => {
  if (!target.files.length) return;
  importCampaign(target.files[0])
    .catch(complain)
    .finally(() => Object.assign(target, { value: "" }));
});
