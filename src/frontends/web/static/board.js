// Lays out a game's panels. The other seats stay in view; all else lies on the felt, which scrolls.

import { el, fill, phrase, redraw } from "./dom.js";
import { drawPiece } from "./pieces.js";

let lying = null;

export function drawBoard(element, { panels, seat, seats = [], to_act = [], winners = [] }) {
  if (!element.firstChild) {
    const scrolling = (className) => el("div", { className, role: "group", tabIndex: 0 });
    fill(element, scrolling("row others"), scrolling("felt"));
    new ResizeObserver(() => fitSeats(element.firstChild)).observe(element);
  }
  const [top, felt] = element.children;
  top.ariaLabel = phrase("other_seats");
  felt.ariaLabel = phrase("table");

  const before = lying;
  lying = new Set(panels.flatMap((panel) => panel.pieces.map((piece) => keyOf(panel, piece))));
  const isNew = (panel, piece) => before !== null && !before.has(keyOf(panel, piece));
  const table = { seat, seats, to_act, winners };
  const draw = (panel) => drawPanel(panel, marksOf(panel, table), isNew);
  const drawRow = ([name, row]) =>
    row.length > 0 && el("div", { className: `row ${name}` }, row.map(draw));
  const { others, ...rows } = inRows(panels, seat);
  top.hidden = others.length === 0;
  redraw(top, [others, table], () => others.map(draw));
  redraw(felt, [rows, table], () => Object.entries(rows).map(drawRow));
  fitSeats(top);
}

/** Shows as much of the other seats as there is room for. All of them must stay in view. */
function fitSeats(row) {
  for (const detail of ["all", "cards", "names"]) {
    row.dataset.detail = detail;
    if (row.scrollHeight <= row.clientHeight + 1) return;
  }
}

const keyOf = (panel, piece) => JSON.stringify([panel.title, piece.text]);

function inRows(panels, seat) {
  const at = (place) => panels.filter((panel) => panel.place === place);
  const hasCards = (panel) => panel.pieces.some((piece) => piece.look.endsWith("card"));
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

function marksOf(panel, { seat, seats, to_act, winners }) {
  if (panel.place !== "seat" || panel.seat === null) return [];
  const { bot, resigned } = seats[panel.seat] ?? {};
  return [
    panel.seat === seat && "you",
    resigned ? "resigned" : bot && "played_by_bot",
    to_act.includes(panel.seat) && "to_move",
    winners.includes(panel.seat) && "winner",
  ].filter(Boolean);
}

function drawPanel(panel, marks, isNew) {
  const list = el("ul", { role: "list" });
  for (const piece of panel.pieces) {
    const drawn = drawPiece(piece);
    drawn.classList.toggle("new", isNew(panel, piece));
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
