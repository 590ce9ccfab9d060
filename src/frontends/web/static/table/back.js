// Makes the browser's Back close a dialog, a tab or a form, and warn before it leaves the game.

import { phrase } from "../dom.js";
import { flash } from "./alerts.js";

// One each for a dialog, a tab and a form, and one for the warning.
const ENTRIES = 4;

const depth = () => history.state?.depth ?? 0;

/** `stepBack()` closes one thing, and says whether there was one. */
export function catchBack(stepBack) {
  // Browsers skip entries that a page adds unprompted, so they are topped up at each real click.
  addEventListener("click", ({ isTrusted }) => {
    if (!isTrusted) return;
    for (let next = depth() + 1; next <= ENTRIES; next++) history.pushState({ depth: next }, "");
  });
  addEventListener("popstate", () => {
    if (stepBack()) return;
    flash(phrase("back_again"));
    if (depth() > 0) history.go(-depth());
  });
}
