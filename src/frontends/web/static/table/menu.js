// The menu: the language, resigning, and the review of the game before this one.

import { byId, phrase, redraw } from "../dom.js";
import { send } from "./outbox.js";
import { settle } from "./settle.js";
import { reviewLink } from "./status.js";

let shown = null;
let earlier = null;

export function showMenu(table) {
  const { match, seat, seats, over } = table;
  if (shown?.match !== match) [earlier, shown] = [shown, { match, seat }];
  // "Play again" may take the page away from an ending that its player has not even seen.
  redraw(byId("last-game"), earlier, (last) =>
    last ? reviewLink(last, phrase("review_last_game")) : [],
  );
  byId("resign").hidden = seat === null || over || seats[seat].resigned;
  if (byId("resign").hidden) byId("resigning").close();
  byId("really-resign").onclick = () => send("resign", { match });
}

byId("open-menu").onclick = () => byId("menu").showModal();
byId("resign").onclick = () => {
  byId("menu").close();
  byId("resigning").showModal();
  settle();
};
