// Revoking a player's link.

import { change, own } from "./live.js";
import { complain, tell } from "./requests.js";

export function draw(page) {
  page.onclick = ({ target }) => {
    const player = target.dataset.revoke;
    if (player !== undefined) change("revoke", { player }, own).then(() => tell("The old link is dead. This is the new one."), complain);
  };
}
