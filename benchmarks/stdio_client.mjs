// Times `act` round trips against the server that its arguments start. For each line of games on
// stdin, it prints the seconds that one `act` took. See stdio.py.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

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
  return { call, close: () => server.stdin.end() };
}

async function secondsAnAct({ call }, games) {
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
  return milliseconds / 1000 / acts;
}

const client = connect(process.argv.slice(2));
for await (const line of createInterface({ input: process.stdin })) {
  console.log(await secondsAnAct(client, JSON.parse(line)));
}
client.close();
