// Progress in this browser. Each page and each worker keeps a record under a name of its own, so
// that two tabs never write over each other. docs/revision.md gives the format.

import { keep } from "./storage.js";

const PREFIX = "mlpkit:progress:";
const NAME = `${Date.now()}-${Math.random().toString(16).slice(2)}.json`;

/** The records that the browser refused to keep. @type {Map<string, string>} */
export const unsaved = new Map();
/** @type {object[]} */
const attempts = [];

document.addEventListener("progress", (event) => {
  if (!(event instanceof CustomEvent)) return;
  const [name, text] = event.detail;
  if (keep(`progress:${name}`, text)) unsaved.delete(name);
  else unsaved.set(name, text);
});

/** Every record, by name. */
export function records() {
  /** @type {[string, string][]} */
  let stored = [];
  try {
    stored = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  } catch {
    // Storage is turned off, and all that there is is in `unsaved`.
  }
  const named = stored.map(([key, text]) => [key.slice(PREFIX.length), text]);
  return Object.fromEntries([...named, ...unsaved]);
}

/**
 * Remember a click on a question. This needs no Python, so that reading never waits for it.
 * @param {string} id
 * @param {boolean} right
 */
export function recordQuestion(id, right) {
  attempts.push({ time: new Date().toISOString(), kind: "questions", id, right });
  const text = JSON.stringify({ format: "mlpkit-progress", version: 1, attempts });
  document.dispatchEvent(new CustomEvent("progress", { detail: [NAME, text] }));
}
