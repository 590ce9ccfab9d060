// Talks to the server, with the key that the link holds after its "#".

import { byId, fill, phrase, usePhrases } from "./dom.js";

const PATIENCE_MS = 35_000;
const key = encodeURIComponent(location.hash.slice(1));
const root = new URL("../api/", import.meta.url);

// Opening another seat's link in this tab changes only the fragment.
addEventListener("hashchange", () => location.reload());

export class Refusal extends Error {
  constructor(kind, message = "") {
    super(message);
    this.kind = kind;
  }
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A setting of this browser. Some refuse storage, and then it lasts until the next reload. */
export function remembered(name, fallback) {
  try {
    return (localStorage[name] ??= fallback);
  } catch {
    return fallback;
  }
}

function remember(name, value) {
  try {
    localStorage[name] = value;
  } catch {
    // The choice still holds for this page.
  }
}

let lang = remembered("lang", "");

/** The answer as JSON, or `as` "blob" or "text"; null if it is empty. Throws a `Refusal`. */
export async function ask(path, { query = {}, body, method, as = "json", stop } = {}) {
  const request = stop ?? new AbortController();
  // A phone that slept or changed networks may never hear that its connection is gone.
  const timer = as === "json" && setTimeout(() => request.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`${root}${path}?${new URLSearchParams({ lang, ...query })}`, {
      method: method ?? (body ? "POST" : "GET"),
      headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: request.signal,
    });
    if (response.ok) return response.status === 204 ? null : await response[as]();
    const { kind, message } = await response.json();
    throw new Refusal(kind ?? "offline", message);
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("offline");
  } finally {
    clearTimeout(timer);
  }
}

export const explain = ({ kind, message }) => phrase(`error_${kind}`, { message });

/** Shows a refusal at the top of the page, or with null takes it away. */
export function warn(refusal) {
  const text = refusal ? explain(refusal) : "";
  if (byId("warning").textContent !== text) fill(byId("warning"), text);
}

/** Loads the page's phrases, and calls `onChange` whenever the reader picks another language. */
export async function speak(onChange) {
  const load = async () => {
    const answer = await ask("phrases").catch(() => null);
    if (!answer) return sleep(1000).then(load);
    usePhrases(answer.lang, answer.phrases);
    lang = byId("language").value = answer.lang;
  };
  await load();
  byId("language").onchange = async ({ target }) => {
    remember("lang", (lang = target.value));
    await load();
    onChange();
  };
}
