// Shows the replay page of a finished game to one of its players.
//
// That page needs the link's key, so a browser cannot simply go to it, and the server's content
// policy would stop its inline script. So this takes its body, and runs the same modules on it.

import { ask, sleep, warn } from "./api.js";
import { byId, fill, phrase, usePhrases } from "./dom.js";

const RETRY_MS = 2000;
const match = new URLSearchParams(location.search).get("match") ?? "";

async function load() {
  const { lang, phrases } = await ask("phrases").catch(() => ({}));
  if (!lang) return sleep(RETRY_MS).then(load);
  usePhrases(lang, phrases);
  fill(byId("waiting"), phrase("preparing_review"));
  try {
    return await ask("replay", { query: { match, lang }, as: "text" });
  } catch (refusal) {
    fill(byId("waiting"));
    warn(refusal);
    return refusal.kind === "offline" ? sleep(RETRY_MS).then(load) : null;
  }
}

const page = await load();
if (page) {
  const markup = page.slice(page.indexOf("<body"), page.indexOf('<script type="module">'));
  document.body = new DOMParser().parseFromString(markup, "text/html").body;
  await import("./replay.js");
}
