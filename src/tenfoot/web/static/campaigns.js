import { complain, request } from "./requests.js";

document.getElementById("new-campaign").addEventListener("submit", (event) => {
  event.preventDefault();
  const wanted = { ...Object.fromEntries(new FormData(event.target)), sample: event.submitter.value === "sample" };
  request("/api/campaigns", wanted).then((made) => location.assign(made.href), complain);
});
