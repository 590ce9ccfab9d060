// The red line at the top: a lasting outage, and a passing message.

import { explain } from "../api.js";
import { byId, fill } from "../dom.js";

const PASSING_MS = 10_000;

let outage = "";
let passing = "";
let timer;

/** Shows why the table cannot be reached, or with null that it can. */
export function showOutage(refusal) {
  outage = refusal ? explain(refusal) : "";
  draw();
}

/** Shows a message for some seconds. An empty one takes it away. */
export function flash(text) {
  passing = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(flash, PASSING_MS, "");
  draw();
}

function draw() {
  const text = `${outage} ${passing}`.trim();
  if (byId("warning").textContent !== text) fill(byId("warning"), text);
}

byId("warning").onclick = () => flash("");
