// A seat's odds, laid out like the printed notepad.

import { el, phrase, redraw, unseen } from "./dom.js";

export function drawNotebook(element, sheet) {
  redraw(element, sheet, () => {
    if (!sheet || sheet.too_large) {
      return el("p", { className: "hint" }, phrase(sheet ? "notebook_too_large" : "no_notebook"));
    }
    return [
      drawLikeliest(sheet),
      drawGrid(sheet.holders, sheet.sections, drawOdds),
      el("p", { className: "hint" }, phrase("legend")),
    ];
  });
}

export const rounded = (odds) =>
  odds > 0 && odds < 1 ? "<1" : odds > 99 && odds < 100 ? ">99" : `${odds}`;

function drawLikeliest({ left, likeliest }) {
  const item = ({ label, odds }) =>
    el(
      "li",
      {},
      el("span", {}, label),
      " ",
      el("b", {}, phrase("percent", { odds: rounded(odds) })),
    );
  return el(
    "div",
    { className: left === "1" ? "likeliest solved" : "likeliest" },
    el("h3", {}, phrase("solutions_left", { count: left })),
    el("ol", {}, likeliest.map(item)),
  );
}

/** A table with a column for each holder, and a group of rows for each section. */
export function drawGrid(holders, sections, drawRow) {
  const column = (label) => el("th", { scope: "col", title: label }, el("span", {}, label));
  const title = (label) => el("th", { scope: "rowgroup", colSpan: holders.length + 1 }, label);
  const group = (section) =>
    el(
      "tbody",
      {},
      el("tr", {}, title(section.label)),
      section.rows.map((row) => drawRow(row, section)),
    );
  return el(
    "table",
    { className: "grid" },
    el("thead", {}, el("tr", {}, el("th", {}, unseen(phrase("card"))), holders.map(column))),
    sections.map(group),
  );
}

function drawOdds({ label, odds }) {
  const verdict = { 0: "ruled-out", 100: "found" }[odds.at(-1)] ?? "";
  return el("tr", { className: verdict }, el("th", { scope: "row" }, label), odds.map(drawCell));
}

function drawCell(odds) {
  const [sign, word] = { 0: ["–", "ruled_out"], 100: ["✓", "certain"] }[odds] ?? [];
  const content = sign
    ? [el("span", { "aria-hidden": true }, sign), unseen(phrase(word))]
    : rounded(odds);
  const cell = el("td", { className: word ?? "" }, content);
  cell.style.setProperty("--odds", odds / 100);
  return cell;
}
