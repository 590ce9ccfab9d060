// Hides the viewer's cards and role from a neighbour's eyes.

import { byId, phrase } from "../dom.js";
import { keep, recall } from "./memory.js";

export function showCover({ panels }) {
  byId("cover").hidden = !panels.some((panel) => panel.place === "hand");
  byId("cover").title = phrase("cover");
  draw();
}

function draw() {
  const covered = recall("covered", false);
  document.body.classList.toggle("covered", covered);
  byId("cover").setAttribute("aria-pressed", covered);
}

byId("cover").onclick = () => {
  keep("covered", !recall("covered"));
  draw();
};
