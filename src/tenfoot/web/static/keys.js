// One key for each frequent thing. A key presses the button that bears it, the selected creature's first.

import { dialog } from "./forms.js";
import { inTurn } from "./live.js";
import { element } from "./requests.js";

const ALWAYS = [
  ["/", "Command bar"],
  ["j k", "Select the next or last creature"],
  ["Shift", "With a click: every option, and real dice"],
  ["Esc", "Close, or leave a field"],
];
let selected = "";
let typedAhead = null;

const rows = () => [...document.querySelectorAll("#screen [data-who]")];

export function markSelected() {
  for (const row of rows()) row.classList.toggle("selected", row.dataset.who === selected);
}

function select(step) {
  const names = [...new Set(rows().map((row) => row.dataset.who))];
  const at = names.indexOf(selected);
  selected = names.at(at < 0 && step < 0 ? -1 : (at + step) % names.length) ?? "";
  markSelected();
  document.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
}

function keyedButtons() {
  const all = [...document.querySelectorAll("#screen [data-key]")];
  const found = new Map();
  const own = all.filter((button) => button.closest("[data-who]")?.dataset.who === selected);
  for (const button of [...own, ...all.filter((button) => !button.closest("[data-who]"))]) {
    if (!found.has(button.dataset.key)) found.set(button.dataset.key, button);
  }
  return found;
}

function showKeys() {
  const named = (button) => button.ariaLabel ?? button.firstChild.textContent.trim();
  const keys = new Map([...document.querySelectorAll("#screen [data-key]")].map((b) => [b.dataset.key, named(b)]));
  const listed = [...keys, ...ALWAYS].flatMap(([key, what]) => [
    element("dt", {}, element("kbd", {}, key)),
    element("dd", {}, what),
  ]);
  const close = element("button", { type: "button", onclick: () => dialog.close() }, "Close");
  const keyList = element("dl", { className: "keys" }, ...listed);
  dialog.replaceChildren(element("div", {}, element("h2", { id: "dialog-title" }, "Keys"), keyList, close));
  dialog.showModal();
}

/** What is typed while a form is on its way goes into the form, so “d 5 Enter” works at any speed. */
async function pressAndCatchUp(button) {
  const typed = [];
  typedAhead = typed;
  button.click();
  await inTurn(() => {});
  typedAhead = null;
  for (const key of dialog.open ? typed : []) {
    const field = document.activeElement;
    if (key === "Enter") field.form?.requestSubmit(field.matches("button") ? field : null);
    else if (field.matches("input:not([type=checkbox]), textarea")) field.value += key;
    else dialog.querySelector(`[data-pick="${CSS.escape(key)}"]`)?.click();
  }
}

function obey(key) {
  const button = keyedButtons().get(key);
  if (key === "/") document.getElementById("line").focus();
  else if (key === "j" || key === "k") select(key === "j" ? 1 : -1);
  else if (button?.dataset.do && JSON.parse(button.dataset.do).form) pressAndCatchUp(button);
  else if (button) button.click();
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || dialog.open) return;
  if (typedAhead && (event.key.length === 1 || event.key === "Enter")) {
    typedAhead.push(event.key);
    event.preventDefault();
  } else if (event.key === "Escape") {
    event.target.blur();
  } else if (!event.target.matches("input:not([type=checkbox]), textarea") && obey(event.key)) {
    event.preventDefault();
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("#help")) showKeys();
  selected = target.closest("[data-who]")?.dataset.who ?? selected;
  markSelected();
});
