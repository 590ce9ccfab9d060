// Turns the OpenRPC document into protocol.d.ts:  deduction schema | node generate-types.js

import { writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const { methods, components, "x-notifications": notifications } = await json(process.stdin);

/** The schema of an object with these named parts. */
function object(parts) {
  return {
    type: "object",
    properties: Object.fromEntries(
      parts.map(({ name, description, schema }) => [name, { description, allOf: [schema] }]),
    ),
    required: parts.filter((part) => part.required !== false).map((part) => part.name),
    additionalProperties: false,
  };
}

const calls = methods.map(({ name, summary, params, result }) => ({
  name,
  description: summary,
  schema: object([{ name: "params", schema: object(params) }, result]),
}));

const pushed = Object.entries(notifications).map(([name, schema]) => ({ name, schema }));
const protocol = object([
  { name: "methods", schema: { title: "Methods", ...object(calls) } },
  { name: "notifications", schema: { title: "Notifications", ...object(pushed) } },
]);

// Results may gain keys, but a key that is not described today is most likely a typing error.
const types = await compile({ ...protocol, components }, "Protocol", {
  additionalProperties: false,
});
writeFileSync(new URL("protocol.d.ts", import.meta.url), types);
