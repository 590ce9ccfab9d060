// A narrow screen shows one of the three panes at a time; a wide one has no tabs.

import { byId, el, fill, phrase } from "./dom.js";

export function drawTabs(onSwitch = () => {}) {
  const buttons = ["table", "story", "notebook"].map((name) =>
    el("button", { id: `tab-${name}`, value: name, onclick: () => open(name) }, phrase(name)),
  );
  const mark = () => {
    for (const button of buttons) {
      button.setAttribute("aria-pressed", button.value === document.body.dataset.tab);
    }
  };
  const open = (name) => {
    document.body.dataset.tab = name;
    mark();
    byId("lines").scrollTop = byId("lines").scrollHeight;
    onSwitch();
  };
  byId("latest").onclick = () => open("story");
  mark();
  fill(byId("tabs"), buttons);
}

export const isShown = (id) => byId(id).offsetParent !== null;
