// The command bar.

import { press } from "./forms.js";
import { change, own } from "./live.js";
import { complain, element, request, tell } from "./requests.js";

const line = document.getElementById("line");
const list = document.getElementById("suggestions");
let suggestions = [];
let chosen = -1;

function show(found, at = -1) {
  [suggestions, chosen] = [found, at];
  list.replaceChildren(
    ...found.map((suggestion, index) => {
      const about = { id: `suggestion-${index}`, role: "option", ariaSelected: String(index === at) };
      const detail = element("span", { className: "faint" }, suggestion.detail ?? "");
      const option = element("li", about, suggestion.label, " ", detail);
      option.addEventListener("mousedown", (event) => {
        event.preventDefault();
        take(suggestion);
      });
      return option;
    }),
  );
  list.hidden = found.length === 0;
  line.ariaExpanded = String(!list.hidden);
  line.setAttribute("aria-activedescendant", at < 0 ? "" : `suggestion-${at}`);
}

async function suggest() {
  const asked = line.value;
  const found = await request(`${own}/suggest?${new URLSearchParams({ line: asked })}`).catch(() => []);
  if (asked === line.value && document.activeElement === line) show(found);
}

function follow(target) {
  if (target?.href) location.assign(target.href);
  if (target?.do) press(JSON.parse(target.do));
}

function take({ fill, target }) {
  if (!fill && !target) return run();
  line.value = fill ?? "";
  if (fill) return suggest();
  line.blur();
  return follow(target);
}

async function run() {
  const typed = line.value;
  line.value = "";
  line.blur();
  try {
    const { message, target } = await change("command", { line: typed }, own);
    if (message) tell(message);
    follow(target);
  } catch (error) {
    line.value ||= typed;
    line.focus();
    complain(error);
  }
}

line.addEventListener("input", suggest);
line.addEventListener("blur", () => show([]));
line.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const completion = suggestions[Math.max(chosen, 0)];
  if (step && suggestions.length) show(suggestions, (Math.max(chosen, -(step > 0)) + step + suggestions.length) % suggestions.length);
  else if (event.key === "Tab" && !event.shiftKey && completion?.fill) take(completion);
  else return;
  event.preventDefault();
});
line.form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (chosen >= 0) take(suggestions[chosen]);
  else if (line.value.trim()) run();
});
