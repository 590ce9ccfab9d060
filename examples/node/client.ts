// Starts `deduction serve`, and puts the generated types on a stock JSON-RPC client.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { JSONRPCClient } from "json-rpc-2.0";
import type { Methods } from "./protocol.js";

export function connect([program, ...args]: string[] = ["deduction", "serve"]) {
  const server = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const client = new JSONRPCClient((request) => {
    if (!server.stdin.writable) throw new Error("the server has ended");
    server.stdin.write(JSON.stringify(request) + "\n");
  });
  const fail = (error: { message: string }) => client.rejectAllPendingRequests(error.message);

  createInterface({ input: server.stdout }).on("line", (line) => {
    const reply = JSON.parse(line);
    // A line that could not be read has no id, so the client cannot tell whose error this is.
    if (reply.id === null) fail(reply.error);
    else client.receive(reply);
  });
  server.stdin.on("error", fail);
  server.on("error", fail);
  server.on("close", () => fail(new Error("the server has ended")));

  return {
    async call<M extends keyof Methods>(
      method: M,
      params: Methods[M]["params"],
    ): Promise<Methods[M]["result"]> {
      return client.request(method, params);
    },
    /** The server exits when its input ends. */
    close: () => server.stdin.end(),
  };
}
