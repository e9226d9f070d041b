// The referee's map. The server draws a window of it and knows its hexes; this moves the drawing about.

import { change, inTurn, redraw, root } from "./live.js";
import { complain, request } from "./requests.js";

const HEX = 174;
const MOST_HEXES_ACROSS = 110;
const MOST_ZOOM = 1.2;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const viewers = new WeakMap();

export function draw(widget) {
  const port = widget.querySelector(".viewport");
  if (!viewers.has(port)) viewers.set(port, new Viewer(port));
  viewers.get(port).update().catch(complain);
}

/** The view is the point of the drawing that is in the middle of the port, and the pixels to one of its units. */
class Viewer {
  constructor(port) {
    this.port = port;
    this.widget = port.parentElement;
    [this.plane, this.ground, this.overlay] = [".plane", ".ground", ".marks"].map((part) => port.querySelector(part));
    this.asked = 0;
    port.onpointerdown = (event) => this.grab(event);
    port.onkeydown = (event) => this.key(event);
    port.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.widget.onclick = ({ target }) => target.dataset.view && this.look(target.dataset.view);
    new ResizeObserver(() => this.view && this.move()).observe(port);
  }

  get small() {
    return this.widget.classList.contains("small-map");
  }

  get tool() {
    return (this.widget.querySelector("[name=tool]")?.value ?? "").split(":");
  }

  async update() {
    const before = this.marks;
    this.marks = await request(`${root}/chart/marks?${new URLSearchParams({ chosen: this.widget.dataset.chosen })}`);
    const { whole, party, chosen } = this.marks;
    this.overlay.innerHTML = this.marks.svg;
    if (String(before?.whole) !== String(whole)) {
      const focus = chosen ?? party;
      if (focus) this.view = { x: focus[0], y: focus[1], zoom: 0.32 };
      else this.look("whole");
    } else if (party && this.small && String(before.party) !== String(party)) {
      [this.view.x, this.view.y] = party;
    }
    this.move();
    await this.settle();
  }

  fitting() {
    const [, , width, height] = this.marks.whole;
    return Math.min(this.port.clientWidth / width, this.port.clientHeight / height);
  }

  look(where) {
    const { whole, party } = this.marks;
    if (where === "whole") this.view = { x: whole[0] + whole[2] / 2, y: whole[1] + whole[3] / 2, zoom: this.fitting() };
    else if (where !== "party") this.view.zoom *= where === "in" ? 1.5 : 1 / 1.5;
    else if (party) this.view = { x: party[0], y: party[1], zoom: Math.max(this.view.zoom, 0.32) };
    this.move();
  }

  /** Moving changes one transform. The drawing is set again at its new size only once the view is still. */
  move() {
    const { view, port } = this;
    const [left, top, width, height] = this.marks.whole;
    view.zoom = this.limited(view.zoom);
    view.x = Math.min(Math.max(view.x, left), left + width);
    view.y = Math.min(Math.max(view.y, top), top + height);
    const [x, y] = [port.clientWidth / 2 - view.x * view.zoom, port.clientHeight / 2 - view.y * view.zoom];
    this.plane.style.transform = `translate(${x}px, ${y}px) scale(${view.zoom / (this.setAt ?? view.zoom)})`;
    clearTimeout(this.still);
    this.still = setTimeout(() => this.settle().catch(complain), 120);
  }

  limited(zoom) {
    const least = Math.max(this.fitting() * 0.8, this.port.clientWidth / (HEX * MOST_HEXES_ACROSS));
    return Math.min(Math.max(zoom, least), MOST_ZOOM);
  }

  async settle() {
    clearTimeout(this.still);
    const { edition } = this.widget.dataset;
    if (edition !== this.edition || !this.covered()) {
      const [asked, wanted] = [++this.asked, this.corners(1.25)];
      const drawing = await request(`${root}/chart/ground`, { points: wanted });
      if (asked !== this.asked) return;
      [this.edition, this.window, this.drawnAt] = [edition, wanted, this.view.zoom];
      if (drawing.svg !== this.svg) this.ground.innerHTML = drawing.svg;
      this.svg = drawing.svg;
    }
    this.setAt = this.view.zoom;
    for (const svg of this.plane.querySelectorAll("svg")) {
      const { x, y, width, height } = svg.viewBox.baseVal;
      const [left, top, across, down] = [x, y, width, height].map((units) => `${units * this.setAt}px`);
      Object.assign(svg.style, { left, top, width: across, height: down });
    }
    this.move();
    clearTimeout(this.still);
  }

  /** The corners of what lies within this many ports of the middle. */
  corners(reach) {
    const { x, y, zoom } = this.view;
    const [dx, dy] = [this.port.clientWidth, this.port.clientHeight].map((side) => {
      return Math.min((side * reach) / zoom, (HEX * MOST_HEXES_ACROSS) / 2);
    });
    return [
      [x - dx, y - dy],
      [x + dx, y + dy],
    ];
  }

  covered() {
    if (!this.window || this.view.zoom > this.drawnAt * 2) return false;
    const [[a, b], [c, d]] = this.corners(0.7);
    const [[left, top], [right, bottom]] = this.window;
    return left <= a && top <= b && c <= right && d <= bottom;
  }

  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.port.getBoundingClientRect();
    const { x, y, zoom } = this.view;
    return [x + (clientX - left - width / 2) / zoom, y + (clientY - top - height / 2) / zoom];
  }

  wheel(event) {
    if (!this.view || (this.small && !event.ctrlKey)) return;
    event.preventDefault();
    const [x, y] = this.pointAt(event);
    this.view.zoom = this.limited(this.view.zoom * 2 ** (-event.deltaY / (event.deltaMode ? 12 : 400)));
    const [nowX, nowY] = this.pointAt(event);
    Object.assign(this.view, { x: this.view.x + x - nowX, y: this.view.y + y - nowY });
    this.move();
  }

  key(event) {
    const arrow = ARROWS[event.key];
    if (arrow) this.pan(arrow[0] * 60, arrow[1] * 60);
    else if ("+=-".includes(event.key)) this.look(event.key === "-" ? "out" : "in");
    else if (event.key === "Enter") this.use(this.tool, [[this.view.x, this.view.y]]).catch(complain);
    else return;
    event.preventDefault();
  }

  pan(dx, dy) {
    this.view.x -= dx / this.view.zoom;
    this.view.y -= dy / this.view.zoom;
    this.move();
  }

  /** A drag pans, unless a tool is in hand; with Shift or another button it always does. */
  grab(down) {
    if (!this.view) return;
    const tool = down.button || down.shiftKey ? [""] : this.tool;
    const stroke = [this.pointAt(down)];
    let [last, travelled] = [down, 0];
    this.port.setPointerCapture(down.pointerId);
    this.port.onpointermove = (event) => {
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      [last, travelled] = [event, travelled + Math.hypot(dx, dy)];
      if (tool[0]) this.trace(stroke, this.pointAt(event));
      else this.pan(dx, dy);
    };
    this.port.onlostpointercapture = () => {
      this.port.onpointermove = null;
      if (tool[0] || travelled < 5) this.use(tool, stroke).catch(complain);
    };
  }

  trace(stroke, [x, y]) {
    const [fromX, fromY] = stroke.at(-1);
    const steps = Math.floor(Math.hypot(x - fromX, y - fromY) / 12);
    for (let at = 1; at <= steps; at++) {
      stroke.push([fromX + ((x - fromX) * at) / steps, fromY + ((y - fromY) * at) / steps]);
    }
    const svg = this.overlay.firstElementChild;
    const line = svg.querySelector(".stroke") ?? document.createElementNS(svg.namespaceURI, "polyline");
    svg.append(line);
    line.setAttribute("class", "stroke");
    line.setAttribute("points", stroke.join(" "));
  }

  async use([tool, choice], points) {
    if (tool === "scan") {
      const [east, south] = [0, 1].map((axis) => (points.at(-1)[axis] - points[0][axis]) / this.marks.per_mile[axis]);
      return change("do", { action: "map-scan", args: { east: east.toFixed(2), south: south.toFixed(2) } });
    }
    const hexes = await inTurn(() => request(`${root}/chart/hexes`, { points: points.slice(-5000) }));
    if (!hexes.length) return;
    if (tool === "paint") return change("do", { action: "map-paint", args: { terrain: choice, hexes } });
    if (tool === "line") return change("do", { action: "map-line", args: { kind: choice, hexes } });
    const address = `${root}/map?${new URLSearchParams({ of: hexes[0] })}`;
    if (this.small) return location.assign(address);
    history.replaceState(null, "", address);
    return inTurn(redraw);
  }
}
