// The Odds page. Rolls are answered as they are typed; anything longer is a job that is asked after until it is done.

import { own } from "./live.js";
import { element, request, warn } from "./requests.js";

const API = `${own}/lab`;
const TYPING_PAUSE = 150;
const BETWEEN_POLLS = 200;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const inUse = (lab, selector) => [...lab.querySelectorAll(selector)].filter((control) => !control.closest("[hidden]"));

/** Show only the fields for what is being tried: a fight, a duel, a roll or a journey. */
function fitFields(lab) {
  const on = lab.querySelector("[name=on]")?.value ?? lab.dataset.part;
  for (const part of lab.querySelectorAll("[data-on]")) part.hidden = !part.dataset.on.split(" ").includes(on);
}

function question(lab) {
  const asked = { part: lab.dataset.part };
  for (const control of inUse(lab, ":is(input, select, textarea)[name]")) {
    if (control.type === "checkbox") asked[control.name] = control.checked;
    else if (control.value) asked[control.name] = control.type === "number" ? Number(control.value) : control.value;
  }
  const tactics = inUse(lab, "[data-tactic]").map((way) => `${way.dataset.tactic}=${way.value}`);
  return { ...asked, tactics: tactics.join(",") };
}

function show(lab, { html = "", error = "" }, otherwise = "") {
  const answer = lab.querySelector(".answer");
  if (html) answer.innerHTML = html;
  answer.classList.toggle("stale", !html);
  warn(lab, error);
  lab.querySelector("[role=status]").textContent = html ? answer.querySelector("h2").textContent : otherwise;
}

/** One question at a time, and then the latest if more was typed meanwhile. */
function answerAsTyped(lab) {
  let wanted = 0;
  let busy = false;
  async function catchUp() {
    wanted += 1;
    if (busy) return;
    busy = true;
    for (let answered = 0; answered < wanted; ) {
      await pause(TYPING_PAUSE);
      answered = wanted;
      const reply = await request(API, question(lab)).catch((error) => ({ error: error.message }));
      if (answered === wanted) show(lab, reply);
    }
    busy = false;
  }
  lab.addEventListener("input", catchUp);
  catchUp();
}

function runWhenAsked(lab) {
  const form = lab.querySelector("form");
  const [working, bar] = [".working", "progress"].map((part) => lab.querySelector(part));
  let current;

  function cancel() {
    if (current?.id) navigator.sendBeacon(`${API}/${current.id}/cancel`);
    current = null;
    working.hidden = true;
  }

  async function run() {
    cancel();
    const mine = {};
    current = mine;
    working.hidden = false;
    bar.removeAttribute("value");
    show(lab, {}, "Working.");
    let reply;
    try {
      reply = await request(API, question(lab));
      mine.id = reply.id;
      while (reply.running && current === mine) {
        if (reply.done) Object.assign(bar, { max: reply.total, value: reply.done });
        await pause(BETWEEN_POLLS);
        reply = await request(`${API}/${mine.id}`);
      }
      if (reply.running) await request(`${API}/${mine.id}/cancel`, {});
    } catch (error) {
      reply = { error: error.message };
    }
    if (current !== mine) return;
    current = null;
    working.hidden = true;
    show(lab, reply);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
  form.elements.cancel.addEventListener("click", () => {
    cancel();
    show(lab, {}, "Cancelled.");
    form.querySelector(".primary").focus();
  });
  addEventListener("pagehide", cancel);
  if ("atOnce" in lab.dataset) run();
}

async function offerChoices(lab) {
  const { tactics, lists } = await request(API);
  const options = (choices) => Object.entries(choices).map(([value, words]) => element("option", { value }, words));
  for (const [name, choices] of Object.entries(lists)) {
    lab.append(element("datalist", { id: `lab-${name}` }, ...options(choices)));
  }
  for (const [name, ways] of Object.entries(tactics)) {
    const select = element("select", {}, ...options(ways));
    select.dataset.tactic = name;
    const label = element("label", {}, element("span", { className: "label" }, name), select);
    if (name === "run") label.dataset.on = "fight";
    lab.querySelector(".tactics").append(label);
  }
  fitFields(lab);
}

const begun = new WeakSet();

export function draw(lab) {
  if (begun.has(lab)) return;
  begun.add(lab);
  if (lab.dataset.part === "rolls") {
    answerAsTyped(lab);
    return;
  }
  fitFields(lab);
  lab.addEventListener("change", () => fitFields(lab));
  runWhenAsked(lab);
  offerChoices(lab).catch((error) => show(lab, { error: error.message }));
}
