// A Cluedo player with no dependency. In any other game it plays at random.
//   deduction simulate cluedo --bots "exec:node examples/node/bot.js,random"

import { createInterface } from "node:readline";

const CATEGORIES = ["suspect", "vehicle", "city"];

function choose({ view, choices, random }, game) {
  // Drawing from the host's number makes the same seed give the same game.
  const pick = (items) => items[(random = (random * 48271 + 1) % 2147483647) % items.length];

  const { cards = [], seen = [] } = game === "cluedo" ? view.hand : {};
  const crossedOff = new Set([...cards, ...seen.map((sighting) => sighting.card)]);
  const open = (values) => values.filter((value) => !crossedOff.has(value));

  const accusation = choices.find((choice) => choice.type === "accuse");
  const solved =
    game === "cluedo" &&
    accusation !== undefined &&
    CATEGORIES.every((category) => open(accusation.fields[category]).length === 1);
  const harmless = choices.filter((choice) => choice.type !== "accuse");
  const { type, fields } = solved ? accusation : pick(harmless.length > 0 ? harmless : choices);

  const action = { type };
  for (const [name, values] of Object.entries(fields)) {
    action[name] = pick(open(values).length > 0 ? open(values) : values);
  }
  return action;
}

let game;
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.fault) console.error(message.fault);
  if (message.type === "start") game = message.game;
  if (message.type === "choose") {
    console.log(JSON.stringify({ id: message.id, action: choose(message, game) }));
  }
}
