// What this browser keeps for one seat in one match, so that a reload loses nothing.

const PREFIX = "seat/";
const KEEP_MS = 30 * 24 * 60 * 60 * 1000;

let key = null;
let kept = {};

export function useMemory({ match, seat }) {
  const wanted = `${PREFIX}${match}/${seat}`;
  if (wanted === key) return;
  key = wanted;
  kept = {};
  withStorage((storage) => {
    for (const name of Object.keys(storage).filter((name) => name.startsWith(PREFIX))) {
      if (JSON.parse(storage[name]).written < Date.now() - KEEP_MS) storage.removeItem(name);
    }
    kept = JSON.parse(storage[key] ?? "{}");
  });
}

export const recall = (name, fallback = null) => kept[name] ?? fallback;

export function keep(name, value) {
  kept[name] = value;
  // Another tab may show the same seat, so only this one entry is replaced.
  withStorage((storage) => {
    const stored = JSON.parse(storage[key] ?? "{}");
    storage[key] = JSON.stringify({ ...stored, [name]: value, written: Date.now() });
  });
}

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Some browsers refuse storage. Then everything lasts until the next reload.
  }
}
