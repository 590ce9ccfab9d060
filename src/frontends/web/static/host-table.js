// The card of one table: its seats and links, its settings, and what the host can do to it.

import { explain } from "./api.js";
import { el, fill, phrase, redraw } from "./dom.js";
import { ask, download, requestKey, send } from "./host-api.js";
import { botLabel, drawSettings } from "./host-controls.js";

const COPIED_MS = 2000;
const base = new URL(".", location).href;

const listed = (names) => new Intl.ListFormat(document.documentElement.lang).format(names);
const mark = (text, className = "") => [" ", el("span", { className: `mark ${className}` }, text)];

export class TableCard {
  #table;
  #game;
  #page;
  #issued = null;
  #links = [];
  #rows;
  #standing = el("span", { className: "standing" });
  #seats;
  #settings = el("div", { className: "settings" });
  #problem = el("p", { className: "warning", role: "alert" });
  #actions = el("div", { className: "actions" });

  /** `page` has `refresh()`, and `show(id)` for a table that has just been dealt. */
  constructor(table, game, page, open) {
    [this.#table, this.#game, this.#page] = [table, game, page];
    this.#rows = [...table.seats.keys(), null].map((seat) => this.#newRow(seat));
    this.#seats = el(
      "div",
      {},
      el("p", { className: "hint" }, phrase("links_hint")),
      el(
        "ul",
        { className: "links", role: "list" },
        this.#rows.map((row) => row.element),
      ),
    );
    this.element = el(
      "details",
      { className: "sheet", open, ontoggle: () => this.update(this.#table) },
      el(
        "summary",
        {},
        el("b", {}, table.title),
        " ",
        el("span", { className: "hint" }, this.#opened()),
        el("span", { className: "who" }, table.seats.join(", ")),
        this.#standing,
      ),
      this.#actions,
      this.#problem,
      this.#seats,
      this.#settings,
    );
  }

  update(table) {
    this.#table = table;
    const { over, rematch, sheet, move_seconds, whispers } = table;
    this.#standing.textContent = standing(table);
    // The links of a table that has gone on lead to its next game, and are shown there.
    this.#seats.hidden = this.#settings.hidden = Boolean(rematch);
    redraw(this.#actions, [over, rematch], () => this.#drawActions());
    this.#showSettings({ sheet, move_seconds, whispers });
    for (const row of this.#rows) row.update();
    if (this.element.open && !rematch && this.#issued !== table.issued) this.#loadLinks();
  }

  async #loadLinks() {
    this.#issued = this.#table.issued;
    try {
      this.#links = await ask(`tables/${this.#table.id}/links`, { query: { base } });
      for (const row of this.#rows) row.update();
    } catch {
      this.#issued = null; // The next refresh asks again.
    }
  }

  #opened() {
    const style = { dateStyle: "medium", timeStyle: "short" };
    return new Date(this.#table.opened).toLocaleString(document.documentElement.lang, style);
  }

  #send(what, body, method = "POST") {
    return send(`tables/${this.#table.id}${what}`, { body, method });
  }

  /** Does one of the host's changes, and says in this card if it was not done. */
  async #attempt(work, control) {
    if (control?.ariaBusy) return;
    if (control) control.ariaBusy = "true";
    fill(this.#problem);
    try {
      await work();
    } catch (refusal) {
      fill(this.#problem, explain(refusal));
      this.#problem.scrollIntoView({ block: "nearest" });
    }
    await this.#page.refresh();
    if (control) control.ariaBusy = null;
  }

  #button(key, className, work) {
    const onclick = ({ target }) => this.#attempt(work, target);
    return el("button", { className, onclick }, phrase(key));
  }

  /** The controls are drawn anew only if they differ from the table, so the focus stays. */
  #showSettings(settings) {
    const shown = this.#settings.dataset;
    if (shown.settings === JSON.stringify(settings)) return;
    shown.settings = JSON.stringify(settings);
    const onPick = (changed) =>
      this.#attempt(async () => {
        try {
          await this.#send("", changed, "PATCH");
          shown.settings = JSON.stringify(Object.assign(settings, changed));
        } catch (refusal) {
          delete shown.settings;
          this.update(this.#table);
          throw refusal;
        }
      });
    fill(this.#settings, drawSettings(settings, onPick));
  }

  #newRow(seat) {
    const name = this.#table.seats[seat] ?? phrase("spectator");
    const [heading, link] = [el("h3"), el("div", { className: "link" })];
    const handOver = this.#button("to_bot", "quiet", () => {
      const bot = this.#game?.strong_bot ?? this.#game?.default_bot ?? "random";
      return this.#send("/seat", { seat, bot: this.#table.bots[seat] ? null : bot });
    });
    const replace = this.#button("replace_link", "quiet", async () => {
      if (confirm(phrase("really_replace", { name }))) await this.#send("/links", { seat });
    });
    const update = () => {
      const { bots, over, present, resigned, parts } = this.#table;
      const found = this.#links.find((each) => each.seat === seat);
      const hasResigned = resigned.includes(seat);
      const marks = [parts[seat], bots[seat], hasResigned, present.includes(seat)];
      redraw(heading, marks, ([part, bot, , isPresent]) => [
        el("bdi", {}, name),
        part && part !== name && mark(part),
        bot && !hasResigned && mark(botLabel(this.#game, bot), "plain"),
        hasResigned && mark(phrase("has_resigned"), "plain"),
        isPresent && mark(phrase("present"), "present"),
      ]);
      redraw(link, found ?? null, () => found && drawLink(found, name));
      handOver.hidden = seat === null || (hasResigned && !over) || (over && !bots[seat]);
      handOver.textContent = !bots[seat]
        ? phrase("to_bot")
        : found
          ? phrase("give_back")
          : phrase("to_person");
      replace.hidden = !found;
    };
    const tools = el("div", { className: "tools" }, handOver, replace);
    return { element: el("li", {}, heading, link, tools), update };
  }

  #drawActions() {
    const { id, game, over, rematch } = this.#table;
    const save = (what, ending) => () =>
      download(`tables/${id}/${what}`, () => `${game}-${id}.${ending}`);
    const again = async () => this.#page.show((await this.#send("/rematch", {})).id);
    return [
      over && !rematch && this.#button("play_again", "primary", again),
      over && this.#button("download_replay", "", save("replay", "html")),
      over && this.#button("download_log", "", save("log", "dlog")),
      !over && this.#button("end_game", "", () => this.#end()),
      this.#button("delete", "quiet", () => this.#delete()),
    ];
  }

  async #end() {
    const text = prompt(phrase("really_end"), phrase("end_reason"));
    if (text === null) return;
    await this.#send("/end", { text: text.trim() || phrase("end_reason"), request: requestKey() });
  }

  async #delete() {
    // Who is at the table may have changed since the last refresh.
    await this.#page.refresh();
    const { title, seats, present } = this.#table;
    const table = { title, opened: this.#opened(), names: listed(seats) };
    const names = listed(present.map((seat) => seats[seat] ?? phrase("spectator")));
    const warning = present.length ? `\n\n${phrase("still_present", { names })}` : "";
    if (!confirm(phrase("really_delete", table) + warning)) return;
    await this.#send("", undefined, "DELETE").catch((refusal) => {
      // It is gone already, perhaps through a first attempt whose answer was lost.
      if (refusal.kind !== "wrong_link") throw refusal;
    });
  }
}

/** Who is awaited, or who has won. */
function standing({ seats, to_act, over, winners, rematch }) {
  const names = listed((over ? winners : to_act).map((seat) => seats[seat]));
  if (!over) return phrase("table_awaits", { names });
  const result = winners.length ? phrase("table_won", { names }) : phrase("table_over");
  return rematch ? `${result} ${phrase("played_again")}` : result;
}

function drawLink({ url, qr }, name) {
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
    setTimeout(() => (target.textContent = phrase("copy")), COPIED_MS);
  };
  const opener = { className: "button", href: url, target: "_blank", rel: "noreferrer" };
  // One code at a time, or a camera would pick up the neighbour's, and with it their cards.
  const code = el(
    "details",
    { name: "code" },
    el("summary", {}, phrase("qr_code", { name })),
    el("img", { src: qr, alt: phrase("qr_code", { name }) }),
  );
  return [input, el("a", opener, phrase("open")), el("button", { onclick: copy }, phrase("copy")), code];
}
