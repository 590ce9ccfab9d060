// The form for a new table. All that the host enters is kept in `draft`, and drawn from there.

import { explain } from "./api.js";
import { byId, el, fill, phrase } from "./dom.js";
import { requestKey, send } from "./host-api.js";
import { botLabel, checkbox, drawSettings, menu } from "./host-controls.js";
import { drawOption, isNames, readOptions } from "./host-options.js";

// Later than the second tap of a double tap.
const SETTLE_MS = 500;

const draft = {
  game: null,
  players: null,
  options: {},
  playerSeats: [],
  otherSeats: [],
  settings: { move_seconds: null, whispers: false },
  byLot: false,
};
let game = null;
let layout = { players: 0, seats: [], parts: [] };
let previews = 0;
let previewed = null;
let unanswered = null;

const entered = () => (draft.options[game.id] ??= {});
const players = () => (game.players.includes(draft.players) ? draft.players : game.default_players);
const complain = (refusal) => fill(byId("problem"), refusal && explain(refusal));

export function drawNewTable(games, onOpened) {
  const current = games.find(({ id }) => id === draft.game) ?? games[0];
  const chip = (each) => {
    const radio = { type: "radio", name: "game", checked: each === current };
    const input = el("input", { ...radio, onchange: () => choose(each) });
    return el("label", { className: "chip" }, input, el("span", {}, each.title));
  };
  fill(byId("games"), games.map(chip));
  // Only the button deals, so Enter in a field never does.
  byId("new-table").onsubmit = (event) => event.preventDefault();
  byId("deal").onclick = () => open(onOpened);
  byId("players").onchange = ({ target }) => {
    draft.players = +target.value;
    preview();
  };
  return choose(current);
}

function choose(chosen) {
  game = chosen;
  draft.game = game.id;
  const counts = game.players.map((n) => el("option", { selected: n === players() }, `${n}`));
  fill(byId("players"), counts);
  const asked = game.options.filter((option) => !isNames(option));
  const handlers = { onChange: preview, onTrouble: complain };
  fill(
    byId("options"),
    asked.map((option) => drawOption(game, option, entered(), handlers)),
  );
  byId("options").parentElement.hidden = !asked.length;
  return preview();
}

const gameSettings = async () => ({
  game: game.id,
  players: players(),
  ...(await readOptions(game, entered())),
});

const preview = () => (previewed = askForSeats(++previews));

/** Options can change the seats. Only the answer to the latest question counts. */
async function askForSeats(number) {
  try {
    const body = await gameSettings();
    const { numbers, ...answer } = await send("preview", { body });
    if (number !== previews) return;
    layout = { ...answer, players: body.players };
    for (const input of byId("options").querySelectorAll("[type=number]")) {
      input.placeholder = numbers[input.name] ?? "";
    }
    complain(null);
  } catch (refusal) {
    if (number !== previews) return;
    complain(refusal);
  }
  drawSeats();
}

/** Who sits in a seat: a `name`, and a `kind` of `person`, `easy`, `strong` or `bot:NAME`. */
function occupant(seat) {
  // The first seat is likely the host's, and a seat beyond the players was asked for on purpose.
  const isPlayer = seat < layout.players;
  const [list, n] = isPlayer ? [draft.playerSeats, seat] : [draft.otherSeats, seat - layout.players];
  return (list[n] ??= { name: "", kind: isPlayer && seat ? "strong" : "person" });
}

const occupants = () => layout.seats.map((_, seat) => occupant(seat));

/** The bot's name in this game, or null for a person. */
function botOf({ kind }) {
  if (kind === "person") return null;
  if (kind === "easy") return game.default_bot;
  const named = game.bots.find((name) => kind === `bot:${name}`);
  return named ?? game.strong_bot ?? game.default_bot;
}

function kinds() {
  const worded = game.strong_bot ? ["easy", "strong"] : ["strong"];
  // `stand_in` only keeps a seat warm, and is no opponent.
  const taken = [game.default_bot, game.strong_bot, "stand_in"];
  const others = game.bots.filter((name) => !taken.includes(name)).map((name) => `bot:${name}`);
  const bots = [...worded, ...others].map((kind) => [kind, botLabel(game, botOf({ kind }))]);
  return [["person", phrase("person")], ...bots];
}

function drawSeats() {
  // An answer may arrive while the host types a name, so the same rows are left alone.
  const drawn = JSON.stringify([game.id, kinds(), layout]);
  if (byId("seats").dataset.drawn !== drawn) fill(byId("seats"), occupants().map(drawSeat));
  byId("seats").dataset.drawn = drawn;
  const onLot = (on) => (draft.byLot = on);
  if (byId("lot").lang !== document.documentElement.lang) {
    byId("lot").lang = document.documentElement.lang;
    fill(byId("lot"), checkbox(phrase("by_lot"), draft.byLot, onLot, "by_lot"));
    fill(
      byId("settings"),
      drawSettings(settings(), (changed) => Object.assign(draft.settings, changed)),
    );
  }
  showSheet();
}

function drawSeat(who, seat) {
  const [label, part, offered] = [layout.seats[seat], layout.parts[seat], kinds()];
  const shown = offered.find(([kind]) => botOf({ kind }) === botOf(who))[0];
  const onPick = (kind) => {
    Object.assign(who, { kind, isPicked: true });
    showSheet();
  };
  const select = menu(offered, shown, onPick, {
    "aria-label": phrase("played_by", { seat: label }),
  });
  const input = el("input", {
    value: who.name,
    placeholder: label,
    autocomplete: "off",
    enterKeyHint: "next",
    "aria-label": phrase("name_of", { seat: label }),
    oninput: () => {
      who.name = input.value;
      // A bot that the host has picked on purpose may have a name too.
      if (who.name.trim() && !who.isPicked) [who.kind, select.selectedIndex] = ["person", 0];
      showSheet();
    },
    onkeydown: ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) row.nextSibling?.querySelector("input").focus();
    },
  });
  const row = el(
    "div",
    { className: "setting seat" },
    part && el("span", { className: "part" }, el("span", { className: "mark" }, part)),
    game.options.some(isNames) ? input : el("span", {}, label),
    select,
  );
  return row;
}

/** Until the host picks a sheet, people who play each other deduce by themselves. */
function settings() {
  const people = occupants().filter((who) => botOf(who) === null).length;
  return { sheet: people > 1 ? "pencil" : "odds", ...draft.settings };
}

const showSheet = () =>
  (byId("settings").querySelector("[name=sheet]").selectedIndex = +(settings().sheet === "odds"));

/** The players in a random order. A seat beyond them, such as a Judge's, stays. */
function drawnByLot(seated) {
  const lots = crypto.getRandomValues(new Uint32Array(layout.players));
  const order = [...lots.keys()].sort((one, other) => lots[one] - lots[other]);
  return [...order.map((seat) => seated[seat]), ...seated.slice(layout.players)];
}

async function request() {
  const body = { ...(await gameSettings()), ...settings() };
  // The same form after a request without an answer is the same request, and opens one table.
  const form = JSON.stringify([body, occupants(), draft.byLot]);
  if (unanswered?.form === form) return unanswered.body;
  const seated = draft.byLot ? drawnByLot(occupants()) : occupants();
  if (game.options.some(isNames) && seated.some(({ name }) => name.trim())) {
    body.options.names = seated.map(({ name }, seat) => name.trim() || layout.seats[seat]);
  }
  unanswered = { form, body: { ...body, bots: seated.map(botOf), request: requestKey() } };
  return unanswered.body;
}

async function open(onOpened) {
  byId("deal").disabled = true;
  // The seats are not known yet if the last preview failed.
  await (byId("problem").textContent ? preview() : previewed);
  try {
    const { id } = await send("tables", { body: await request() });
    unanswered = null;
    complain(null);
    await onOpened(id);
  } catch (refusal) {
    complain(refusal);
  }
  setTimeout(() => (byId("deal").disabled = false), SETTLE_MS);
}
