// The page of a player or spectator. It keeps one request waiting for the table's next change.

import { ask, remembered, sleep, speak, warn } from "./api.js";
import { drawBoard } from "./board.js";
import { byId, el, fill, phrase, redraw, standing, unseen } from "./dom.js";
import { offer } from "./moves.js";
import { drawNotebook } from "./notebook.js";
import { retell, tell } from "./story.js";
import { drawTabs, isShown } from "./tabs.js";

const RETRY_MS = 1000;
const WARNING_MS = 6000;
const LATEST_LINES = 12;
const browser = remembered("browser", Math.random().toString(36).slice(2));

let screen = null;
let lines = [];
let poll = new AbortController();
let notebook = { step: null, busy: false };
let offered = null;
let offline = false;

async function follow() {
  for (;;) {
    const stop = (poll = new AbortController());
    const began = performance.now();
    const query = screen ? { step: screen.step, since: lines.length } : {};
    // A tab in the background leaves the browser's few connections to those in front.
    if (!document.hidden && !offline) query.wait = browser;
    try {
      const update = await ask("screen", { query, stop });
      if (offline) warn(null);
      offline = false;
      if (update && !stop.signal.aborted) show(update);
      if (update) continue;
    } catch (refusal) {
      if (refusal.kind === "wrong_link") return turnAway(refusal);
      if (stop.signal.aborted) continue;
      offline = true;
      warn(refusal);
    }
    await sleep(began + RETRY_MS - performance.now());
  }
}

function turnAway(refusal) {
  screen = null;
  document.body.classList.add("empty");
  warn(refusal);
}

function show(update) {
  const isFirst = screen === null || update.since < lines.length;
  screen = update;
  lines = [...lines.slice(0, update.since), ...update.lines];
  document.body.classList.remove("empty");
  const isAwaited = update.choices.length > 0;
  document.title = isAwaited ? `● ${phrase("your_move")} · ${update.title}` : update.title;
  fill(byId("title"), update.title);
  fill(byId("viewer"), update.seats[update.seat] ?? phrase("spectator"));
  byId("talk").hidden = update.seat === null || update.over;
  drawBoard(byId("board"), update);
  showMoves(update, isAwaited);
  (isFirst ? retell : tell)(byId("lines"), update.lines);
  retell(byId("latest"), lines.slice(-LATEST_LINES));
  if (!isFirst) announce(update.lines);
  refreshNotebook();
}

function announce(news) {
  if (news.length) byId("announcer").append(el("p", {}, news.map((line) => line.text).join(" ")));
  if (byId("announcer").children.length > LATEST_LINES) byId("announcer").firstChild.remove();
  if (news.some((line) => line.talk) && !isShown("story")) {
    const dot = el("span", { className: "dot" }, unseen(phrase("new_remarks")));
    fill(byId("tab-story"), phrase("story"), " ", dot);
  }
}

function showMoves(update, isAwaited) {
  const hasWon = update.winners.includes(update.seat);
  const status = isAwaited
    ? [phrase("your_move"), update.prompt]
    : [hasWon && phrase("you_win"), standing(update)];
  redraw(byId("status"), status, ([call, text]) => [call && el("strong", {}, call), " ", text]);
  byId("dock").className = `dock ${isAwaited ? "awaited" : update.over ? "over" : ""}`;
  // Talk, or the move of another who is awaited too, must not undo what is half chosen.
  const decision = JSON.stringify([update.prompt, update.choices]);
  if (decision === offered) return;
  offered = decision;
  const hadFocus = byId("moves").contains(document.activeElement);
  offer(byId("moves"), update.choices, play);
  if (hadFocus) byId("status").focus();
  // On a phone the moves may have covered the cards that they are about.
  if (isAwaited) document.querySelector(".hand .panel")?.scrollIntoView({ block: "nearest" });
}

async function play(action) {
  const { step } = screen;
  const decision = offered;
  // The button is disabled now, which would drop the keyboard back to the top of the page.
  byId("status").focus();
  const played = await send("act", { action, step });
  // The next decision may look just like this one, and needs a fresh form all the same.
  if (played && offered === decision) {
    offered = null;
    if (screen?.step > step) showMoves(screen, screen.choices.length > 0);
  }
  return played;
}

async function send(path, body) {
  try {
    await ask(path, { body });
    warn(null);
    return true;
  } catch (refusal) {
    warn(refusal);
    setTimeout(() => offline || !screen || warn(null), WARNING_MS);
    poll.abort();
    return false;
  }
}

/** One request at a time, and none while the notebook is out of sight. */
async function refreshNotebook() {
  const mine = notebook;
  if (!screen || mine.busy || mine.step === screen.step || !isShown("notebook")) return;
  const { step } = screen;
  mine.busy = true;
  try {
    const sheet = await ask("notebook");
    if (mine === notebook) drawNotebook(byId("sheet"), sheet);
    mine.step = step;
  } catch {
    await sleep(RETRY_MS);
  }
  mine.busy = false;
  refreshNotebook();
}

async function say(event) {
  event.preventDefault();
  const input = byId("remark");
  const text = input.value.trim();
  // Emptied at once, so that a second tap has nothing to send.
  input.value = "";
  if (text && !(await send("say", { text }))) input.value ||= text;
}

/** Another tab, or a turned phone, can bring into sight what was hidden. */
function onLayout() {
  if (isShown("story")) fill(byId("tab-story"), phrase("story"));
  byId("latest").scrollTop = byId("latest").scrollHeight;
  refreshNotebook();
}

function start() {
  [screen, lines, offered, notebook] = [null, [], null, { step: null, busy: false }];
  byId("remark").placeholder = phrase("talk");
  drawTabs(onLayout);
  poll.abort();
}

await speak(start);
start();
byId("talk").onsubmit = say;
document.addEventListener("visibilitychange", () => poll.abort());
addEventListener("online", () => poll.abort());
addEventListener("resize", onLayout);
follow();
