// Lines that the reader must not miss. They stay above the moves, on every tab, until dismissed.

import { byId, el, phrase, redraw } from "../dom.js";
import { drawLine, looksOf } from "../story.js";
import { keep, recall } from "./memory.js";
import { settle } from "./settle.js";

const box = byId("notice");

export function showNotices(table) {
  const groups = undismissed(table);
  const [group = []] = groups;
  const dismiss = (last) => {
    keep("dismissed", last.at(-1).number + 1);
    showNotices(table);
    (box.hidden ? byId("status") : box.querySelector(".dismiss")).focus();
    settle();
  };
  const button = (className, label, last) =>
    el("button", { className, onclick: () => dismiss(last) }, label);
  if (box.hidden && groups.length > 0) settle();
  box.hidden = groups.length === 0;
  redraw(box, [table.match, groups], () => {
    if (box.hidden) return [];
    const told = group.map((line) => el("p", { className: looksOf(line) }, drawLine(line)));
    const more = groups.length - 1;
    return [
      el("div", { className: "told", tabIndex: 0 }, told),
      el(
        "div",
        { className: "dismissal" },
        more > 0 &&
          button("dismiss-all", phrase("dismiss_all", { count: groups.length }), groups.at(-1)),
        button("primary dismiss", phrase(more > 0 ? "next_notice" : "got_it"), group),
      ),
    ];
  });
}

/** The notices of one step, such as the hands of a showdown, are read together. */
function undismissed({ lines, seat }) {
  const groups = [];
  for (let number = recall("dismissed", 0); number < lines.length; number++) {
    const line = lines[number];
    const isForReader = line.kind === "announcement" || (line.signal && line.to.includes(seat));
    if (!line.notice && !isForReader) continue;
    const before = groups.at(-1)?.at(-1);
    if (!(line.notice && before?.notice && before.step === line.step)) groups.push([]);
    groups.at(-1).push({ ...line, number });
  }
  return groups;
}
