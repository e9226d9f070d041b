// Keeping the page in step with the campaign, and sending changes to it in order.

import { morph } from "./morph.js";
import { complain, request } from "./requests.js";

const screen = document.getElementById("screen");
export const root = screen.dataset.root;
let queue = Promise.resolve();
let queued = 0;
let events;

/** Run one job after all earlier ones, so that quick keys are never lost or reordered. */
export function inTurn(job) {
  queued += 1;
  document.body.ariaBusy = "true";
  const done = queue.then(job).finally(() => {
    queued -= 1;
    if (queued === 0) document.body.ariaBusy = "false";
  });
  queue = done.catch(() => {});
  return done;
}

/** Send a change, and show the campaign as it then is. */
export function change(path, body = {}) {
  return inTurn(async () => {
    try {
      return await request(`/api${root}/${path}`, body);
    } finally {
      await redraw().catch(() => {});
    }
  });
}

export async function redraw() {
  const page = await request(location.href).catch((error) => {
    // What this page was about may be gone, or renamed.
    if (location.search && !error.message.includes("not answering")) location.assign(root);
    throw error;
  });
  morph(screen, new DOMParser().parseFromString(page, "text/html").getElementById("screen"));
  document.dispatchEvent(new Event("drawn"));
}

function listen() {
  // A browser allows few connections to one server, so a hidden tab gives its own up.
  events?.close();
  if (document.hidden) return;
  events = new EventSource(`/api${root}/events`);
  events.onmessage = ({ data }) => {
    if (data) inTurn(() => (data === screen.dataset.version ? null : redraw())).catch(complain);
  };
}

document.addEventListener("visibilitychange", listen);
listen();
