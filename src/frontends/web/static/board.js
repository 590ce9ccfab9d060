// Lays out a game's panels: the seats around the middle, and the viewer's hand in front.

import { el, phrase, redraw, unseen } from "./dom.js";

const LONGEST_INDEX = 3;

let lying = null;

export function drawBoard(element, { panels, seat, to_act = [], winners = [] }) {
  redraw(element, { panels, seat, to_act, winners }, (table) => {
    const before = lying;
    lying = new Set(panels.flatMap((panel) => panel.pieces.map((piece) => keyOf(panel, piece))));
    const draw = (panel) =>
      drawPanel(panel, table, (piece) => before !== null && !before.has(keyOf(panel, piece)));
    return Object.entries(inRows(panels, seat)).map(
      ([name, row]) => row.length > 0 && el("div", { className: `row ${name}` }, row.map(draw)),
    );
  });
}

const keyOf = (panel, piece) => JSON.stringify([panel.title, piece.text]);

function inRows(panels, seat) {
  const at = (place) => panels.filter((panel) => panel.place === place);
  const hasCards = (panel) => panel.pieces.some((piece) => piece.look === "card");
  const places = at("seat");
  const own = places.filter((panel) => seat !== null && panel.seat === seat);
  // As at a real table, the seat to the viewer's left comes first, and their own is nearest.
  const start = Math.max(places.indexOf(own[0]), 0);
  const around = [...places.slice(start), ...places.slice(0, start)];
  return {
    others: around.filter((panel) => !own.includes(panel)),
    middle: at("middle").slice(0, 1),
    own,
    hand: at("hand").sort((a, b) => hasCards(b) - hasCards(a)),
    aside: at("middle").slice(1),
  };
}

function drawPanel(panel, { seat, to_act, winners }, isNew) {
  const isSeat = panel.place === "seat" && panel.seat !== null;
  const marks = [
    panel.seat === seat && "you",
    to_act.includes(panel.seat) && "to_move",
    winners.includes(panel.seat) && "winner",
  ].filter((mark) => isSeat && mark);
  const list = el("ul", { role: "list" });
  for (const piece of panel.pieces) {
    const drawn = drawPiece(piece);
    drawn.classList.toggle("new", isNew(piece));
    // Playing cards that follow each other are held together in a fan.
    const kind = drawn.matches(".playing-card") ? "fan" : "alone";
    if (kind === "alone" || !list.lastChild?.matches(".fan")) {
      list.append(el("li", { className: kind }));
    }
    list.lastChild.append(drawn);
  }
  const badges = marks.map((mark) => [
    " ",
    el("span", { className: `mark ${mark}` }, phrase(mark)),
  ]);
  const className = ["panel", `at-${panel.place}`, ...marks].join(" ");
  return el("div", { className }, el("h2", {}, el("bdi", {}, panel.title), badges), list);
}

function drawPiece({ text, look, tone, caption }) {
  const piece = (form, ...children) => el("div", { className: `piece ${form} ${tone}` }, children);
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
