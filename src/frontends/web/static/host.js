// The host's page: the form for a new table, and each table's links.

import { Refusal, sleep, warn } from "./api.js";
import { byId, el, fill, phrase, redraw, standing } from "./dom.js";
import { ask, speak } from "./host-api.js";
import { drawNewTable } from "./new-table.js";

const REFRESH_MS = 2000;
const base = new URL(".", location).href;
const cards = new Map();

async function refresh() {
  const tables = await ask("tables");
  for (const [id, card] of cards) {
    if (tables.some((table) => table.id === id)) continue;
    card.element.remove();
    cards.delete(id);
  }
  for (const table of [...tables].reverse()) {
    if (!cards.has(table.id)) {
      cards.set(table.id, newCard(table, table === tables[0]));
      byId("tables").prepend(cards.get(table.id).element);
    }
    cards.get(table.id).update(table);
  }
  byId("no-tables").hidden = tables.length > 0;
}

function newCard(table, open) {
  const status = el("span", { className: "standing" });
  const links = el("ul", { className: "links", role: "list" });
  const actions = el("div", { className: "actions" });
  const opened = new Date(table.opened).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const who = table.seats.map((name, seat) =>
    table.bots[seat] ? `${name} (${phrase("bot", { name: table.bots[seat] })})` : name,
  );
  const ontoggle = reporting(async () => {
    if (!element.open || links.firstChild) return;
    const found = await ask(`tables/${table.id}/links`, { query: { base } });
    fill(
      links,
      found.map((link) => drawLink(link, table.seats[link.seat] ?? phrase("spectator"))),
    );
  });
  const element = el(
    "details",
    { className: "sheet", open, ontoggle },
    el(
      "summary",
      {},
      el("b", {}, table.title),
      " ",
      el("span", { className: "hint" }, opened),
      status,
    ),
    el("p", {}, who.join(", ")),
    el("p", { className: "hint" }, phrase("links_hint")),
    links,
    actions,
  );
  const update = (now) => {
    status.textContent = standing(now);
    redraw(actions, now.over, () => drawActions(now));
    for (const mark of links.querySelectorAll("[data-seat]")) {
      mark.hidden = !now.present.includes(JSON.parse(mark.dataset.seat));
    }
  };
  return { element, update };
}

function drawLink({ seat, url, qr }, name) {
  const input = el("input", {
    value: url,
    readOnly: true,
    "aria-label": phrase("link_for", { name }),
  });
  const copy = async ({ target }) => {
    input.select();
    // Browsers give the clipboard only to HTTPS and loopback.
    if (navigator.clipboard) await navigator.clipboard.writeText(url);
    else document.execCommand("copy");
    target.textContent = phrase("copied");
    setTimeout(() => (target.textContent = phrase("copy")), REFRESH_MS);
  };
  const mark = el(
    "span",
    { className: "mark", hidden: true, "data-seat": seat },
    phrase("present"),
  );
  // One code at a time, or a camera would pick up the neighbour's, and with it their cards.
  const code = el(
    "details",
    { name: "code" },
    el("summary", {}, phrase("qr_code", { name })),
    el("img", { src: qr, alt: phrase("qr_code", { name }) }),
  );
  return el(
    "li",
    {},
    el("h3", {}, el("bdi", {}, name), " ", mark),
    input,
    el(
      "a",
      { className: "button", href: url, target: "_blank", rel: "noreferrer" },
      phrase("open"),
    ),
    el("button", { onclick: copy }, phrase("copy")),
    code,
  );
}

function drawActions({ id, game, over }) {
  const button = (key, className, work) =>
    el("button", { className, onclick: reporting(work) }, phrase(key));
  const download =
    (what, ending) =>
    async ({ target }) => {
      target.disabled = true;
      const file = await ask(`tables/${id}/${what}`, { as: "blob" }).finally(() => {
        target.disabled = false;
      });
      el("a", { href: URL.createObjectURL(file), download: `${game}-${id}.${ending}` }).click();
    };
  const remove = async () => {
    if (!confirm(phrase("really_delete"))) return;
    await ask(`tables/${id}`, { method: "DELETE" });
    await refresh();
  };
  return [
    over && button("download_replay", "primary", download("replay", "html")),
    over && button("download_log", "", download("log", "dlog")),
    button("delete", "quiet", remove),
  ];
}

const reporting = (work) => (event) => work(event).catch(warn);

async function showOpened(id) {
  for (const { element } of cards.values()) element.open = false;
  await refresh();
  const { element } = cards.get(id);
  element.open = true;
  element.querySelector("summary").focus();
  element.scrollIntoView({ block: "start" });
}

let isDrawn = false;
await speak(() => {
  isDrawn = false;
  cards.clear();
  fill(byId("tables"));
  keepUp();
});
byId("only-here").hidden = !/^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);

let wasOffline = false;
async function keepUp() {
  try {
    document.title = phrase("hosting");
    if (!isDrawn) await drawNewTable(showOpened);
    isDrawn = true;
    await refresh();
    document.body.classList.remove("empty");
    if (wasOffline) warn(null);
    wasOffline = false;
  } catch (refusal) {
    wasOffline = true;
    warn(refusal.kind === "wrong_link" ? new Refusal("wrong_host_link") : refusal);
  }
}

for (;;) {
  await keepUp();
  await sleep(REFRESH_MS);
}
