// The host's requests, and the language of the host's page.

import { Refusal, ask as askOnce, remembered, sleep } from "./api.js";
import { byId, usePhrases } from "./dom.js";

const PAUSES_MS = [500, 1500];
const PATIENCE_MS = 8000;

let lang = remembered("lang", "");

export const ask = (path, { query, ...rest } = {}) =>
  askOnce(path, { query: { lang, ...query }, ...rest });

/** A key with which a request can be sent again, and still counts once. */
export const requestKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Makes a change that is safe to repeat. Without an answer it is sent again, twice. */
export async function send(path, options) {
  for (const pause of [...PAUSES_MS, 0]) {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
    try {
      return await ask(path, { ...options, stop });
    } catch (refusal) {
      if (refusal.kind !== "offline") throw refusal;
    } finally {
      clearTimeout(timer);
    }
    await sleep(pause);
  }
  throw new Refusal("unanswered");
}

/** Saves an answer as a file. `name` is given the answer's media type. */
export async function download(path, name) {
  const file = await ask(path, { as: "blob" }).catch((refusal) => {
    throw refusal.kind === "offline" ? new Refusal("unanswered") : refusal;
  });
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: name(file.type) }).click();
}

/** Loads the page's phrases, and calls `onChange` whenever the host picks another language. */
export async function speak(onChange) {
  const load = async () => {
    const answer = await ask("phrases/host").catch(() => null);
    if (!answer) return sleep(1000).then(load);
    usePhrases(answer.lang, answer.phrases);
    lang = byId("language").value = answer.lang;
  };
  await load();
  byId("language").onchange = async ({ target }) => {
    lang = target.value;
    try {
      localStorage.lang = lang;
    } catch {
      // The choice still holds for this page.
    }
    await load();
    onChange();
  };
}
