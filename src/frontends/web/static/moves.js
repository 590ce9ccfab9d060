// A move is made in two stages, so that no single slip of a finger plays one:
// pick a choice and its values, then confirm.

import { el, fill, phrase } from "./dom.js";

// The second tap of a double tap must not land on the button that has just appeared under it.
const SETTLE_MS = 350;
const MOST_CHIPS = 24;

/** Offers the choices in `element`. `play(action)` resolves when the server has answered. */
export function offer(element, choices, play) {
  const list = (focusOn) => {
    const buttons = choices.map((choice) =>
      el(
        "button",
        { className: "choice", "data-type": choice.type, onclick: () => open(choice) },
        choice.label,
      ),
    );
    fill(element, el("div", { className: "choices" }, buttons));
    buttons[choices.indexOf(focusOn)]?.focus();
  };
  const open = (choice) => {
    fill(
      element,
      drawForm(choice, play, () => list(choice)),
    );
    element.querySelector("h3").focus();
  };
  if (choices.length === 1) fill(element, drawForm(choices[0], play));
  else list();
}

function drawForm(choice, play, goBack) {
  const picked = new Map(
    choice.fields.filter((field) => field.values.length === 1).map((field) => [field, 0]),
  );
  const summary = el("p", { className: "summary", id: "summary" });
  const confirm = el(
    "button",
    { className: "primary confirm", "aria-describedby": "summary" },
    phrase("confirm"),
  );
  let ready = false;
  const refresh = () => {
    const open = choice.fields.filter((field) => !picked.has(field));
    const chosen = choice.fields.map((field) => field.labels[picked.get(field)]);
    summary.textContent = open.length
      ? phrase("still_to_choose", { fields: open.map((field) => field.label).join(", ") })
      : chosen.filter((label) => !choice.label.includes(label)).join(" · ");
    summary.classList.toggle("hint", open.length > 0);
    confirm.disabled = !ready || open.length > 0;
  };
  const setReady = (value) => {
    ready = value;
    refresh();
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (confirm.disabled) return;
    setReady(false);
    const values = choice.fields.map((field) => [field.name, field.values[picked.get(field)]]);
    const played = await play({ ...Object.fromEntries(values), type: choice.type });
    setReady(!played);
  };
  const onkeydown = ({ key }) => {
    if (key === "Escape") goBack?.();
  };
  const onPick = (field) => (index) => {
    picked.set(field, index);
    refresh();
    // On a phone the next field may be out of sight.
    const next = fields.findIndex((each) => !picked.has(each));
    form.querySelectorAll("fieldset")[next]?.scrollIntoView({ block: "nearest" });
  };
  const fields = choice.fields.filter((field) => !picked.has(field));
  const back = goBack && el("button", { type: "button", onclick: goBack }, phrase("back"));
  setTimeout(setReady, SETTLE_MS, true);
  refresh();
  const form = el(
    "form",
    { className: "move", onsubmit, onkeydown },
    el("h3", { tabIndex: -1 }, choice.label),
    el(
      "div",
      { className: "fields" },
      fields.map((field) => drawField(field, onPick(field))),
    ),
    el("div", { className: "decide" }, summary, back, confirm),
  );
  return form;
}

function drawField({ name, label, labels }, pick) {
  const chip = (text, index) =>
    el(
      "label",
      { className: "chip" },
      el("input", { type: "radio", name: `field-${name}`, onchange: () => pick(index) }),
      el("span", {}, text),
    );
  const menu = () =>
    el(
      "select",
      { "aria-label": label, onchange: ({ target }) => pick(target.selectedIndex - 1) },
      el("option", { disabled: true, selected: true }, "…"),
      labels.map((text) => el("option", {}, text)),
    );
  const values = labels.length > MOST_CHIPS ? menu() : labels.map(chip);
  return el("fieldset", { name }, el("legend", {}, label), values);
}
