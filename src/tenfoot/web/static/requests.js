// Talking to the server, and telling the referee what it said.

const UNREACHABLE = "Tenfoot is not answering. Start it again; nothing already done is lost.";
let fading;

export async function request(url, body) {
  const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, body === undefined ? {} : sent).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const reply = await (isJson ? response.json() : response.text());
  if (!response.ok) throw new Error(reply.error ?? "Something went wrong in Tenfoot. Nothing was changed.");
  return reply;
}

export function tell(message, { bad = false } = {}) {
  const toast = document.getElementById("toast");
  toast.textContent = message;
  toast.classList.toggle("bad", bad);
  clearTimeout(fading);
  fading = setTimeout(() => toast.replaceChildren(), 4000 + message.length * 60);
}

export function complain(error) {
  tell(error.message, { bad: true });
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
