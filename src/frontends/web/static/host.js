// The host's page: the form for a new table, and a card for each table.

import { Refusal, explain, sleep } from "./api.js";
import { byId, fill, phrase } from "./dom.js";
import { ask, speak } from "./host-api.js";
import { TableCard } from "./host-table.js";
import { drawNewTable } from "./new-table.js";

const REFRESH_MS = 2000;
const cards = new Map();
let games = null;
let refreshes = 0;
let shownRefresh = 0;

function drawTables(tables) {
  for (const [id, card] of cards) {
    if (tables.some((table) => table.id === id)) continue;
    card.element.remove();
    cards.delete(id);
  }
  for (const table of [...tables].reverse()) {
    if (!cards.has(table.id)) {
      const game = games.find(({ id }) => id === table.game);
      cards.set(table.id, new TableCard(table, game, { refresh, show }, table === tables[0]));
      byId("tables").prepend(cards.get(table.id).element);
    }
    cards.get(table.id).update(table);
  }
  byId("no-tables").hidden = tables.length > 0;
}

/** Brings the page up to date, or says at its top why it cannot. */
async function refresh() {
  const number = ++refreshes;
  try {
    if (!games) await drawNewTable((games = await ask("games")), show);
    const tables = await ask("tables");
    if (number < shownRefresh || !games) return;
    shownRefresh = number;
    drawTables(tables);
    document.body.classList.remove("empty");
    warn(null);
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (refusal.kind === "offline") warn(new Refusal("no_server"));
    else warn(refusal.kind === "wrong_link" ? new Refusal("wrong_host_link") : refusal);
  }
}

function warn(refusal) {
  const text = refusal ? explain(refusal) : "";
  if (byId("warning").textContent !== text) fill(byId("warning"), text);
}

async function show(id) {
  await refresh();
  for (const [each, { element }] of cards) element.open = each === id;
  cards.get(id)?.element.querySelector("summary").focus();
  cards.get(id)?.element.scrollIntoView({ block: "start" });
}

await speak(async () => {
  const open = [...cards].filter(([, card]) => card.element.open).map(([id]) => id);
  document.title = phrase("hosting");
  games = null;
  shownRefresh = refreshes + 1;
  cards.clear();
  fill(byId("tables"));
  await refresh();
  for (const [id, { element }] of cards) element.open = open.includes(id);
});
document.title = phrase("hosting");
byId("only-here").hidden = !/^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);

for (;;) {
  await refresh();
  await sleep(REFRESH_MS);
}
