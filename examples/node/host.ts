// Plays a whole game and tells it as seat 0 saw it:  node dist/host.js [GAME [SEED [COMMAND...]]]

import { connect } from "./client.js";
import type { Action, Choice } from "./protocol.js";

const [game = "cluedo", seed, ...command] = process.argv.slice(2);
const { call, close } = connect(command.length > 0 ? command : undefined);
const you = 0;

/** Stands in for a person at a menu. Every combination of a choice's values is legal. */
function firstOf({ type, fields }: Choice): Action {
  const picked = Object.entries(fields).map(([name, values]) => [name, values[0]]);
  return { type, ...Object.fromEntries(picked) };
}

async function decide(match: string, seat: number): Promise<Action> {
  if (seat === you) return firstOf((await call("legal", { match, seat })).choices[0]);
  return (await call("advise", { match, seat })).action;
}

async function tell(match: string, since: number): Promise<number> {
  const { events, next } = await call("events", { match, seat: you, since, lang: "en" });
  for (const { sentence } of events) console.log(sentence);
  return next;
}

try {
  let { match, step, to_act, over } = await call("new", { game, players: 4, seed });
  let told = await tell(match, 0);
  while (!over) {
    const seat = to_act[0];
    const action = await decide(match, seat);
    ({ step, to_act, over } = await call("act", { match, seat, action, step }));
    told = await tell(match, told);
  }
  const { winners, digest } = await call("status", { match });
  console.log(JSON.stringify({ step, winners, digest }));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
} finally {
  close();
}
