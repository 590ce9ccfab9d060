// The host's requests, and the language of the host's page.

import { ask as askOnce, remembered, sleep } from "./api.js";
import { byId, usePhrases } from "./dom.js";

let lang = remembered("lang", "");

export const ask = (path, { query, ...rest } = {}) =>
  askOnce(path, { query: { lang, ...query }, ...rest });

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
