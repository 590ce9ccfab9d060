// Sends moves and remarks in order, each exactly once.
//
// A request without an answer may or may not have arrived. So it has a key, by which the server
// knows it again, and is repeated until there is an answer, even after a reload.

import { ask, explain, sleep } from "../api.js";
import { byId, fill, phrase } from "../dom.js";
import { flash } from "./alerts.js";
import { askAgain } from "./feed.js";
import { keep, recall } from "./memory.js";

const SLOW_MS = 1000;
const GIVE_UP_MS = 8000;
const RETRY_MS = 1000;
// A server that was started on the wrong folder knows no link, and its answer settles nothing.
const UNSETTLED = ["offline", "wrong_link"];

const listeners = {};
let busy = false;

const queue = () => recall("outbox", []);

export const isOnItsWay = (path) => queue().some((letter) => letter.path === path);

/** Calls `listener(body, refusal)` when a request to this path is answered; null is success. */
export function onAnswer(path, listener) {
  listeners[path] = listener;
}

export function send(path, body) {
  // `randomUUID` is missing on plain HTTP, which is how a home network is served.
  const request = crypto.getRandomValues(new Uint32Array(4)).join("-");
  keep("outbox", [...queue(), { path, body: { ...body, request } }]);
  flash("");
  resumeSending();
}

export async function resumeSending() {
  if (busy) return;
  busy = true;
  while (queue().length > 0) {
    const [letter] = queue();
    const refusal = await deliver(letter);
    keep(
      "outbox",
      queue().filter((each) => each !== letter),
    );
    if (refusal) report(letter, refusal);
    listeners[letter.path]?.(letter.body, refusal);
  }
  busy = false;
}

async function deliver({ path, body }) {
  const tell = (text) => byId("sending").textContent === text || fill(byId("sending"), text);
  const slow = setTimeout(() => tell(phrase("sending")), SLOW_MS);
  for (;;) {
    const stop = new AbortController();
    const patience = setTimeout(() => stop.abort(), GIVE_UP_MS);
    const refusal = await ask(path, { body, stop }).catch((refusal) => refusal);
    clearTimeout(patience);
    clearTimeout(slow);
    if (!UNSETTLED.includes(refusal?.kind)) {
      tell("");
      return refusal;
    }
    tell(phrase(path === "say" ? "remark_unconfirmed" : "move_unconfirmed"));
    askAgain();
    await sleep(RETRY_MS);
  }
}

function report({ path, body }, refusal) {
  const isLate = path === "say" && refusal.kind === "stale_step";
  const reason = isLate ? phrase("next_game_began") : explain(refusal);
  flash(path === "say" ? phrase("not_said", { text: body.text, reason }) : reason);
  askAgain();
}
