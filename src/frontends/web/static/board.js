// Lays out a game's panels: the seats around the middle, and the viewer's hand in front.

import { el, phrase, redraw, unseen } from "./dom.js";

const LONGEST_INDEX = 3;

export function drawBoard(element, { panels, seat, to_act = [], winners = [] }) {
  redraw(element, { panels, seat, to_act, winners }, (table) => {
    const at = (place) => panels.filter((panel) => panel.place === place);
    const draw = (panel) => drawPanel(panel, table);
    // As at a real table, the seat to the viewer's left comes first, and their own is nearest.
    const places = at("seat");
    const own = places.filter((panel) => seat !== null && panel.seat === seat);
    const start = Math.max(places.indexOf(own[0]), 0);
    const others = [...places.slice(start), ...places.slice(0, start)].filter(
      (panel) => !own.includes(panel),
    );
    const rows = { others, middle: at("middle"), own, hand: at("hand") };
    return Object.entries(rows).map(
      ([name, row]) => row.length > 0 && el("div", { className: `row ${name}` }, row.map(draw)),
    );
  });
}

function drawPanel(panel, { seat, to_act, winners }) {
  const isSeat = panel.place === "seat" && panel.seat !== null;
  const marks = [
    panel.seat === seat && "you",
    to_act.includes(panel.seat) && "to_move",
    winners.includes(panel.seat) && "winner",
  ].filter((mark) => isSeat && mark);
  return el(
    "div",
    { className: ["panel", `at-${panel.place}`, ...marks].join(" ") },
    el(
      "h2",
      {},
      el("bdi", {}, panel.title),
      marks.map((mark) => [" ", el("span", { className: `mark ${mark}` }, phrase(mark))]),
    ),
    el("ul", { role: "list" }, panel.pieces.map(drawPiece)),
  );
}

function drawPiece({ text, look, tone, caption }) {
  const piece = (form, ...children) => el("li", { className: `piece ${form} ${tone}` }, children);
  const isShort = [...text].length <= LONGEST_INDEX;
  if (look === "card" && isShort) {
    const [, rank, suit] = text.match(/^(.*?)([♠♥♦♣]?)$/su);
    const face = el("span", { "aria-hidden": true, title: caption }, rank, el("b", {}, suit));
    return piece("playing-card", face, unseen(caption || text));
  }
  if (look === "back" && isShort && !/\d/.test(text)) {
    return piece("playing-card down", unseen(caption || phrase("face_down")));
  }
  return piece(look, el("span", {}, text), caption && [" ", el("small", {}, caption)]);
}
