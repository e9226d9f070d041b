// The party's own map.

import { root } from "./live.js";
import { complain, request } from "./requests.js";

export function draw(frame) {
  request(`${root}/map/party`).then((svg) => {
    frame.innerHTML = svg;
  }, complain);
}
