// Says what the table is waiting for, and at the end who has won and what was true.

import { byId, el, phrase, redraw, standing } from "../dom.js";

export function showStatus(table) {
  const { match, seat, choices, over, truth } = table;
  const isAwaited = choices.length > 0;
  byId("dock").classList.toggle("awaited", isAwaited);
  byId("dock").classList.toggle("over", over);
  redraw(byId("status"), statusOf(table), ([call, text]) => [
    call && el("strong", {}, call),
    " ",
    text,
  ]);
  byId("ending").hidden = !over;
  redraw(byId("ending"), over && [match, truth], () => [
    over && truth && el("p", { className: "truth", tabIndex: 0 }, truth),
    over && reviewLink({ match, seat }, phrase("review")),
  ]);
}

function statusOf(table) {
  const { seat, seats, choices, prompt, over, winners } = table;
  if (choices.length > 0) return [phrase("your_move"), prompt];
  const state = standing({ ...table, seats: seats.map(({ name }) => name) });
  if (winners.includes(seat)) return [phrase("you_win"), winners.length > 1 && state];
  if (over) return [state];
  if (seats[seat]?.resigned) return [phrase("you_resigned"), state];
  return [seats[seat]?.bot && phrase("bot_plays_for_you"), state];
}

export function reviewLink({ match, seat }, label) {
  const href = `static/review.html?${new URLSearchParams({ match, seat })}${location.hash}`;
  return el("a", { className: "button review", href, target: "_blank" }, label);
}
