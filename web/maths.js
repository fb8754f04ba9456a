// For the build: typeset each line of input, [TeX, display], and answer with a line of JSON.

import { createInterface } from "node:readline";
import { stdin, stdout } from "node:process";
import katex from "katex";

for await (const line of createInterface({ input: stdin })) {
  const [tex, displayMode] = JSON.parse(line);
  let reply;
  try {
    reply = { html: katex.renderToString(tex, { displayMode, strict: "ignore" }) };
  } catch (error) {
    reply = { error: String(error) };
  }
  stdout.write(`${JSON.stringify(reply)}\n`);
}
