// Draws one thing on the table: a card, a pile, a tile, some tokens or a note.

import { el, phrase, unseen } from "./dom.js";

const RANK_AND_SUIT = /^(.{0,2})([♠♥♦♣])$/su;

export function drawPiece({ text, look, tone, caption }) {
  const piece = (form, ...children) => el("div", { className: `piece ${form} ${tone}` }, children);
  // Games that were written before the look `playing_card` give theirs the look `card`.
  if (look === "playing_card" || (look === "card" && RANK_AND_SUIT.test(text))) {
    const [, rank, suit] = text.match(RANK_AND_SUIT) ?? [text, text];
    const face = el("span", { "aria-hidden": true, title: caption }, rank, el("b", {}, suit));
    return piece("playing-card", face, unseen(caption || text));
  }
  if (look === "back" && !/[\p{L}\p{N}]/u.test(text)) {
    return piece("playing-card down", unseen(caption || phrase("face_down")));
  }
  return piece(look, el("span", {}, text), caption && [" ", el("small", {}, caption)]);
}
