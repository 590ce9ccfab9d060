// Times `act` round trips against several servers, which take turns. It reads its plan from stdin,
// and prints each server's rates. See stdio.py.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

const { servers, games, rounds } = await json(process.stdin);

function connect([program, ...args]) {
  const server = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  let id = 0;
  let waiting;
  createInterface({ input: server.stdout }).on("line", (line) => {
    const reply = JSON.parse(line);
    if (reply.error) throw new Error(reply.error.message);
    waiting(reply.result);
  });
  const call = (method, params) =>
    new Promise((resolve) => {
      waiting = resolve;
      server.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params }) + "\n");
    });
  return { call, close: () => server.stdin.end(), rates: [] };
}

async function rate({ call }) {
  let milliseconds = 0;
  let acts = 0;
  for (const { start, moves } of games) {
    const { match = "m1" } = await call("new", start);
    const begun = performance.now();
    for (const { seat, action } of moves) await call("act", { match, seat, action });
    milliseconds += performance.now() - begun;
    acts += moves.length;
    await call("close", { match });
  }
  return (1000 * acts) / milliseconds;
}

const clients = servers.map(connect);
for (const client of clients) await rate(client);
for (let round = 0; round < rounds; round++) {
  for (const client of clients) client.rates.push(await rate(client));
}
for (const client of clients) client.close();
console.log(JSON.stringify(clients.map((client) => client.rates)));
