// Make one tree like another, keeping focus, scroll, open folds and whatever is half typed.
// An element with data-keep is left to its own script for as long as that attribute's value is the same.

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep") && old.dataset.keep === fresh.dataset.keep) return;
  if (old.matches("input, select, textarea")) {
    if (!old.isEqualNode(fresh) || (old.dataset.acts && old !== document.activeElement)) reset(old, fresh);
    return;
  }
  // Or else Enter would press a button that nobody chose.
  if (old.dataset.do && old === document.activeElement && actionOf(old) !== actionOf(fresh)) old.blur();
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
}

const actionOf = (button) => JSON.parse(button.dataset.do ?? "{}").action;

function reset(control, fresh) {
  const { value, checked } = fresh;
  copyAttributes(control, fresh);
  control.replaceChildren(...fresh.childNodes);
  if (control.type !== "file") Object.assign(control, control.type === "checkbox" ? { checked } : { value });
}

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh) {
  const children = [...fresh.childNodes];
  let here = old.firstChild;
  for (const child of children) {
    if (here && here.nodeName === child.nodeName && here.id === child.id) {
      morph(here, child);
      here = here.nextSibling;
    } else if (here) {
      const replaced = here;
      here = here.nextSibling;
      replaced.replaceWith(child);
    } else {
      old.append(child);
    }
  }
  while (old.childNodes.length > children.length) old.lastChild.remove();
}
