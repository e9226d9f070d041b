// The referee's screen. A widget names its own script in data-module, whose `draw` is called after every redraw.

import "./bar.js";
import { dialog } from "./forms.js";
import { markSelected } from "./keys.js";

let asked = "";

function focusNewQuestion() {
  const question = document.querySelector(".question:last-of-type");
  const busy = dialog.open || document.activeElement.matches("#line, #panels input, #panels textarea");
  if (question && question.id !== asked && !busy) (question.querySelector("input, .primary") ?? question).focus();
  asked = question?.id ?? "";
}

function drawn() {
  markSelected();
  focusNewQuestion();
  for (const widget of document.querySelectorAll("[data-module]")) {
    import(`./${widget.dataset.module}.js`).then((module) => module.draw(widget));
  }
}

/** A menu opens leftwards, unless the edge of the scene would cut it off. */
function keepInView({ target: menu }) {
  if (!menu.matches(".menu[open]")) return;
  const list = menu.lastElementChild;
  const room = menu.getBoundingClientRect().right - document.getElementById("scene").getBoundingClientRect().left;
  menu.classList.toggle("rightwards", room < list.offsetWidth);
  list.scrollIntoView({ block: "nearest" });
}

document.addEventListener("toggle", keepInView, true);
document.addEventListener("drawn", drawn);
drawn();
