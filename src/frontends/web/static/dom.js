// Elements and phrases. Text only ever enters a page as a text node, never as markup.

let phrases = {};

export const byId = (id) => document.getElementById(id);

/** An element. Properties with a hyphen, and `role`, are attributes; absent children are left out. */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "role" || name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Text for screen readers alone. */
export const unseen = (text) => el("span", { className: "unseen" }, text);

export const phrase = (key, parts = {}) =>
  phrases[key].replace(/\{(\w+)\}/g, (_, name) => parts[name]);

export function usePhrases(lang, given) {
  phrases = given;
  document.documentElement.lang = lang;
  for (const element of document.querySelectorAll("[data-phrase]")) {
    element.textContent = phrase(element.dataset.phrase);
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", phrase(element.dataset.label));
  }
}

const drawn = new WeakMap();

/** Draws only if the data is new, so that focus, selection and a screen reader's place stay. */
export function redraw(element, data, draw) {
  const key = JSON.stringify([document.documentElement.lang, data]);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  fill(element, draw(data));
}

/** Who is awaited, or who has won. */
export function standing({ seats, to_act, over, winners }) {
  const list = new Intl.ListFormat(document.documentElement.lang);
  const names = list.format((over ? winners : to_act).map((seat) => seats[seat]));
  if (!over) return phrase("waiting_for", { names });
  return winners.length ? phrase("won_by", { names }) : phrase("won_by_nobody");
}
