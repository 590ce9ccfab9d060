// The race between the seats: how many solutions each had left, with its moments to click.

import { el, fill } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const LINE_STYLES = 6;
// In percent of the chart's height: lines of equal value lie side by side, and clear of the edges.
const LINE_GAP = 2.2;
const CHART_MARGIN = 9;

/** Draws the chart, and returns a function that moves its cursor to a step and a viewpoint. */
export function drawRace(element, replay, onPick) {
  const texts = replay.review_phrases;
  // A spectator is in the race only in a page of its own.
  const runners = replay.viewpoints.filter(
    ({ seat, candidates }) =>
      candidates.length > 0 && (seat !== null || replay.viewpoints.length === 1),
  );
  if (runners.length === 0) return () => {};
  const scale = raceScale(runners, replay.last);
  const moments = runners
    .flatMap((runner, lane) => runner.moments.map((each) => ({ ...each, runner, lane })))
    .sort((a, b) => a.step - b.step);
  const pick = ({ step, runner }) => onPick(step, runner.seat);

  const lines = runners.map((runner, lane) => raceLine(runner, lane, scale));
  const marks = moments.map((moment) => raceMark(moment, scale, texts, pick));
  const counts = runners.map(() => el("b"));
  const cursor = el("div", { className: "race-cursor" });
  const caption = el("div", { className: "race-caption", "aria-live": "polite" });
  const earlier = el("button", { id: "earlier-moment", "aria-label": texts.earlier }, "←");
  const later = el("button", { id: "later-moment", "aria-label": texts.later }, "→");
  const key = ({ seat }, lane) =>
    el(
      "li",
      { className: laneClass(lane) },
      svgElement("svg", { viewBox: "0 0 24 4" }, svgElement("path", { d: "M0 2H24" })),
      el("bdi", {}, replay.seats[seat] ?? texts.spectator),
      counts[lane],
    );
  const plot = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true };
  fill(
    element,
    el("summary", {}, texts.race),
    el("ul", { className: "race-legend" }, runners.map(key)),
    el(
      "div",
      { className: "race-chart" },
      scale.ticks.map((left) => raceTick(left, scale)),
      svgElement("svg", plot, ...lines),
      cursor,
      marks,
    ),
    moments.length > 0 && el("div", { className: "race-moment" }, earlier, caption, later),
  );
  element.hidden = false;
  // On a short screen the open chart would leave no room for the table.
  element.open = matchMedia("(min-height: 41rem)").matches;

  return (step, seat) => {
    cursor.style.left = `${scale.x(step)}%`;
    runners.forEach((runner, lane) => {
      fill(counts[lane], `${solutionsAt(runner, step) ?? "–"}`);
      lines[lane].classList.toggle("watched", runner.seat === seat);
    });
    marks.forEach((mark, at) => mark.classList.toggle("current", moments[at].step === step));
    const told = moments
      .filter((moment) => moment.step === step)
      .map(({ text, lane }) => el("p", { className: laneClass(lane) }, text));
    const hint = el("p", { className: "race-hint", "aria-hidden": true }, texts.hint);
    fill(caption, told.length > 0 ? told : hint);
    for (const [button, target] of [
      [earlier, moments.findLast((moment) => moment.step < step)],
      [later, moments.find((moment) => moment.step > step)],
    ]) {
      // A disabled button would lose the focus, and with it the keys.
      button.setAttribute("aria-disabled", !target);
      button.onclick = () => target && pick(target);
    }
  };
}

const laneClass = (lane) => `lane-${lane % LINE_STYLES}`;

const solutionsAt = ({ candidates }, step) => candidates.findLast(([at]) => at <= step)?.[1];

/** The height is logarithmic, since the last few solutions matter as much as the first hundred. */
function raceScale(runners, last) {
  const most = Math.max(2, ...runners.flatMap(({ candidates }) => candidates.map(([, n]) => n)));
  const middle = (runners.length - 1) / 2;
  const height = (left) => Math.log(left) / Math.log(most);
  return {
    most,
    ticks: Array.from({ length: Math.floor(Math.log10(most)) + 1 }, (_, power) => 10 ** power),
    x: (step) => (100 * step) / Math.max(last, 1),
    y: (left, lane = middle) =>
      100 - CHART_MARGIN - (100 - 2 * CHART_MARGIN) * height(left) + (lane - middle) * LINE_GAP,
  };
}

function raceLine({ candidates }, lane, { x, y }) {
  const [[firstStep, firstLeft], ...changes] = candidates;
  const stairs = changes.map(([step, left]) => `H${x(step)}V${y(left, lane)}`).join("");
  const d = `M${x(firstStep)} ${y(firstLeft, lane)}${stairs}H100`;
  return svgElement("path", { d, class: laneClass(lane) });
}

function raceMark(moment, scale, texts, pick) {
  const { step, text, kind, better, runner, lane } = moment;
  const solved = kind === "solved";
  // A move is marked where its seat stood when it chose.
  const left = solved ? 1 : (solutionsAt(runner, step - 1) ?? scale.most);
  const title = texts.moment.replace("{step}", step).replace("{text}", () => text);
  const shape = solved ? "solved" : better ? "mistake" : "";
  // There may be hundreds, so the keyboard reaches them through the two arrow buttons instead.
  const mark = el("button", { title, tabIndex: -1, onclick: () => pick(moment) });
  mark.className = `race-mark ${laneClass(lane)} ${shape}`;
  mark.style.left = `${scale.x(step)}%`;
  mark.style.top = `${scale.y(left, lane)}%`;
  return mark;
}

function raceTick(left, scale) {
  const tick = el("span", { className: "race-tick", "aria-hidden": true }, `${left}`);
  tick.style.top = `${scale.y(left)}%`;
  return tick;
}

function svgElement(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}
