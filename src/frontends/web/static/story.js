// The story so far, in paragraphs.

import { el, fill } from "./dom.js";

const NEAR_THE_END = 60;

/** Adds lines to the story, and follows them unless the reader has scrolled back. */
export function tell(element, lines) {
  const following = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_THE_END;
  for (const line of lines) {
    if (line.opens_paragraph || !element.lastChild) {
      element.append(el("p", { className: line.talk ? "talk" : "" }));
    }
    element.lastChild.append(el("span", {}, line.text), " ");
  }
  if (following) element.scrollTop = element.scrollHeight;
}

export function retell(element, lines) {
  tell(fill(element), lines);
}
