// The story so far, in paragraphs, and the strip that shows its end on a phone.

import { el, fill } from "./dom.js";

const MOST_IN_THE_STRIP = 8;

/** The classes that give a line its look: its kind, and whether only some were told. */
export const looksOf = ({ kind, to }) => `is-${kind}${to.length > 0 ? " is-private" : ""}`;

export function drawLine(line) {
  const span = el("span", { className: line.notice ? "noticed" : "" }, line.text);
  if (line.signal) span.dataset.signal = line.signal;
  return span;
}

/** Adds lines to the story. `extra(line)` may give something to stand after a line. */
export function tell(element, lines, extra = () => null) {
  // The style sheet scrolls the story from its end, so it follows by itself while it is there.
  const scroller = element.parentElement;
  const scrolledBack = scroller.scrollTop < -1;
  const fromTheTop = scroller.scrollHeight + scroller.scrollTop;
  for (const line of lines) {
    if (line.opens_paragraph || !element.lastChild) {
      element.append(el("p", { className: looksOf(line) }));
    }
    element.lastChild.append(drawLine(line), " ", extra(line) ?? "");
  }
  if (scrolledBack) scroller.scrollTop = fromTheTop - scroller.scrollHeight;
}

/** Shows the newest line, and before it as many whole lines as the strip has room for. */
export function showLatest(strip, lines) {
  const spans = lines.slice(-MOST_IN_THE_STRIP).map((line) => {
    const span = drawLine(line);
    span.className += ` ${looksOf(line)}`;
    span.append(" ");
    return span;
  });
  fill(strip, el("p", {}, spans));
  const room = parseFloat(getComputedStyle(strip).minHeight);
  while (spans.length > 1 && strip.offsetHeight > room + 1) spans.shift().remove();
}
