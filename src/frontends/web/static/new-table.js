// The form for a new table. It is built from what each game says of its options.

import { Refusal, explain } from "./api.js";
import { byId, el, fill, phrase } from "./dom.js";
import { ask } from "./host-api.js";

const MOST_FILE_BYTES = 1 << 20;

let game = null;
let readers = [];
let seats = [];
let previews = 0;
let previewed = null;

// An option of this name and form is asked for seat by seat.
const isNames = (option) => option.name === "names" && option.form === "texts";
const labelled = (text, ...controls) =>
  el("label", { className: "setting" }, el("span", {}, text), controls);
const menu = (labels, chosen, properties = {}) =>
  el(
    "select",
    properties,
    labels.map((label, n) => el("option", { selected: n === chosen }, `${label}`)),
  );

export async function drawNewTable(onOpened) {
  const games = await ask("games");
  const current = games.find(({ id }) => id === game?.id) ?? games[0];
  const chip = (each) =>
    el(
      "label",
      { className: "chip" },
      el("input", {
        type: "radio",
        name: "game",
        checked: each === current,
        onchange: () => choose(each),
      }),
      el("span", {}, each.title),
    );
  fill(byId("games"), games.map(chip));
  byId("new-table").onsubmit = (event) => {
    event.preventDefault();
    open(onOpened);
  };
  byId("options").onchange = byId("players").onchange = preview;
  await choose(current);
}

function choose(chosen) {
  const players = chosen.players.includes(+byId("players").value)
    ? +byId("players").value
    : chosen.default_players;
  game = chosen;
  fill(
    byId("players"),
    game.players.map((n) => el("option", { selected: n === players }, `${n}`)),
  );
  const asked = game.options.filter((option) => !isNames(option));
  const controls = asked.map(drawOption);
  readers = asked.map((option, n) => [option, controls[n].read]);
  fill(
    byId("options"),
    controls.map(({ element }) => element),
  );
  byId("options").parentElement.hidden = !asked.length;
  return preview();
}

/** An option's control, and a function that reads it: undefined leaves the default. */
function drawOption({ name, label, form, values, labels, default: preset }) {
  if (form === "one_of") {
    const select = menu(labels, values.indexOf(preset), { name });
    return { element: labelled(label, select), read: () => values[select.selectedIndex] };
  }
  if (form === "flag") {
    const box = el("input", { type: "checkbox", name, checked: preset === true });
    return { element: labelled(label, box), read: () => box.checked };
  }
  if (form === "data") return drawUpload(name, label);
  const isList = form === "texts" || form === "numbers";
  const input = el("input", {
    name,
    type: form === "number" ? "number" : "text",
    value: isList ? (preset ?? []).join(", ") : (preset ?? ""),
    placeholder: isList ? phrase("list_hint") : "",
  });
  // What is no whole number goes as it was typed, so that the refusal can quote it.
  const item = (text) =>
    form.startsWith("number") && /^\s*-?\d+\s*$/.test(text) ? +text : text.trim();
  const read = () => (isList ? input.value.split(",").map(item) : item(input.value));
  return { element: labelled(label, input), read: () => (input.value ? read() : undefined) };
}

function drawUpload(name, label) {
  const input = el("input", { type: "file", name, onchange: () => (remove.hidden = !input.value) });
  const onclick = () => {
    input.value = "";
    remove.hidden = true;
    preview();
  };
  const remove = el("button", { type: "button", hidden: true, onclick }, phrase("remove_file"));
  const title = [label, " ", el("small", { className: "hint" }, phrase("file_hint"))];
  return {
    element: el("div", { className: "upload" }, labelled(title, input), remove),
    read: () => input.files[0] && inBase64(input.files[0]),
  };
}

/** The bytes as they are, since the server knows more encodings than UTF-8. */
function inBase64(file) {
  if (file.size > MOST_FILE_BYTES) throw new Refusal("too_large");
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal("refused", reader.error.message));
    reader.readAsDataURL(file);
  });
}

async function settings() {
  const body = { game: game.id, players: +byId("players").value, options: {}, files: {} };
  for (const [{ name, form }, read] of readers) {
    body[form === "data" ? "files" : "options"][name] = await read();
  }
  return body;
}

const preview = () => (previewed = askForSeats(++previews));

/** Options can change the number of seats. Only the answer to the latest question counts. */
async function askForSeats(number) {
  try {
    const answer = await ask("preview", { body: await settings() });
    if (number !== previews) return;
    drawSeats(answer.seats);
    fill(byId("problem"));
  } catch (refusal) {
    if (number !== previews) return;
    fill(byId("problem"), explain(refusal));
  }
}

function drawSeats(labels) {
  const bots = [null, ...game.bots];
  const texts = bots.map((name) => (name ? phrase("bot", { name }) : phrase("person")));
  const kinds = JSON.stringify([texts, labels]);
  if (byId("seats").dataset.kinds === kinds) return;
  byId("seats").dataset.kinds = kinds;
  seats = labels.map((label, n) => {
    const before = seats.find((seat) => seat.label === label);
    // The first seat is likely the host's, and a seat beyond the players was asked for on purpose.
    const usual = n === 0 || n >= +byId("players").value ? null : game.default_bot;
    const chosen = bots.indexOf(before && bots.includes(before.bot()) ? before.bot() : usual);
    const select = menu(texts, chosen, { "aria-label": phrase("played_by", { seat: label }) });
    const input = el("input", {
      value: before?.input.value ?? "",
      placeholder: label,
      autocomplete: "off",
      "aria-label": phrase("name_of", { seat: label }),
    });
    return { label, input, select, bot: () => bots[select.selectedIndex] };
  });
  const hasNames = game.options.some(isNames);
  const row = ({ label, input, select }) =>
    el("div", { className: "setting" }, hasNames ? input : el("span", {}, label), select);
  fill(byId("seats"), seats.map(row));
}

async function open(onOpened) {
  byId("deal").disabled = true;
  await previewed;
  try {
    const body = { ...(await settings()), bots: seats.map(({ bot }) => bot()) };
    if (game.options.some(isNames) && seats.some(({ input }) => input.value.trim())) {
      body.options.names = seats.map(({ input, label }) => input.value.trim() || label);
    }
    const { id } = await ask("tables", { body });
    fill(byId("problem"));
    await onOpened(id);
  } catch (refusal) {
    fill(byId("problem"), explain(refusal));
  }
  // Later than the second tap of a double tap.
  setTimeout(() => (byId("deal").disabled = false), 500);
}
