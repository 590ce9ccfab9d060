// The player's pencil marks and notes, which the server keeps for all their devices.
//
// Changes wait in this browser until they are saved. They are laid over a fresh copy of what the
// server has, so that a page that was left open does not wipe out the marks of another device.

import { ask, explain, sleep } from "../api.js";
import { flash } from "./alerts.js";
import { keep, recall } from "./memory.js";

export const NOTES = "notes";
const PAUSE_MS = 400;

let match = null;
let stored = {};
let saves = 0;
let saving = false;
let onMerge = null;

const unsaved = () => recall("marks", {});

/** Each mark by its key. */
export const marks = () =>
  Object.fromEntries(Object.entries({ ...stored, ...unsaved() }).filter(([, mark]) => mark));

/** `redraw` is called when another device's notes have been joined to those written here. */
export function useMarksOf(id, redraw) {
  [match, stored, onMerge] = [id, {}, redraw];
  save();
}

/** Sets a mark, or with an empty one rubs it out. */
export function write(key, mark) {
  if (key === NOTES && !(NOTES in unsaved())) keep("known_notes", [stored[NOTES] ?? ""]);
  keep("marks", { ...unsaved(), [key]: mark });
  save();
}

/** The seat's `{pad, odds}`. Its marks come with them. */
export async function fetchSheet() {
  const savesBefore = saves;
  const sheet = await ask("sheet", { query: { match } });
  // An answer that a save has overtaken would bring the older marks back.
  if (sheet.match === match && saves === savesBefore) stored = sheet.marks ?? {};
  return sheet;
}

async function save() {
  if (saving) return;
  saving = true;
  while (Object.keys(unsaved()).length > 0) {
    await sleep(PAUSE_MS);
    const refusal = await saveOnce().catch((refusal) => refusal);
    if (refusal && refusal.kind !== "offline") {
      flash(explain(refusal));
      break;
    }
  }
  saving = false;
}

/** The notes are one text. If the server's is none that this page has had or sent, both stay. */
function mergeNotes(theirs, ours) {
  const known = recall("known_notes", []);
  if (!known.includes(theirs) && !ours.includes(theirs)) {
    const start = known.findLast((text) => theirs.startsWith(text) && ours.startsWith(text));
    ours = start ? theirs + ours.slice(start.length) : `${theirs}\n${ours}`;
    keep("marks", { ...unsaved(), [NOTES]: ours });
    onMerge();
  }
  keep("known_notes", [theirs, ours]);
}

async function saveOnce() {
  const sheet = await fetchSheet();
  if (sheet.match !== match) return;
  if (NOTES in unsaved()) mergeNotes(stored[NOTES] ?? "", unsaved()[NOTES]);
  const [changes, body] = [unsaved(), { match, marks: marks() }];
  await ask("marks", { method: "PUT", body });
  if (body.match !== match) return;
  saves += 1;
  stored = body.marks;
  const since = Object.entries(unsaved()).filter(([key, mark]) => changes[key] !== mark);
  keep("marks", Object.fromEntries(since));
}
