// Starts `deduction serve`, and puts the generated types on a stock JSON-RPC client.

import { spawn } from "node:child_process";
import { PassThrough } from "node:stream";
import { createInterface } from "node:readline";
import { JSONRPCClient } from "json-rpc-2.0";
import type { Methods, Update } from "./protocol.js";

export function connect([program, ...args]: string[] = ["deduction", "serve"]) {
  const server = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const client = new JSONRPCClient((request) => {
    if (!server.stdin.writable) throw new Error("the server has ended");
    server.stdin.write(JSON.stringify(request) + "\n");
  });
  const updates = new PassThrough({ objectMode: true }).on("error", () => {});
  const endUpdates = ({ message }: { message: string }) => updates.destroy(new Error(message));
  const fail = ({ message }: { message: string }) => {
    client.rejectAllPendingRequests(message);
    endUpdates({ message });
  };

  createInterface({ input: server.stdout }).on("line", (line) => {
    const message = JSON.parse(line);
    if (message.method === "update") updates.write(message.params);
    else if (message.method === "unsubscribed") endUpdates(message.params.error);
    // A line that could not be read has no id, so the client cannot tell whose error this is.
    else if (message.id === null) fail(message.error);
    else client.receive(message);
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
    /** The screens of all subscriptions. It throws if one of them, or the server, ends. */
    updates: updates as AsyncIterable<Update>,
    /** The server exits when its input ends. */
    close: () => server.stdin.end(),
  };
}
