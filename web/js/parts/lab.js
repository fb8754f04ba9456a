// A live lab: HTML controls and the notebook's own view, joined to a session in the worker.

import { mount } from "../../../mlpkit/labs/_browser/view.js";
import { query, settingsInAddress } from "../address.js";
import { widget } from "../controls.js";
import { find, make } from "../dom.js";
import { python, Unavailable } from "../python.js";

/** @import { Control, Widget } from "../controls.js" */
/** @import { Message } from "../../../mlpkit/labs/_browser/types.js" */

/** @param {HTMLElement} root */
export default async function lab(root) {
  const [still, share] = [find(root, ".still"), find(root, ".share > *")];
  /** @type {{about: {rows: Record<string, string[][]>}, controls: Record<string, Control>}} */
  const opening = JSON.parse(find(root, "script").textContent ?? "");
  const alone = "alone" in root.dataset;

  /** @type {Message[]} The controls' messages. The first is with Python, and the rest wait. */
  const queue = [];
  /** @param {Message} message */
  async function act(message) {
    const last = queue.length > 1 ? queue.at(-1) : undefined;
    if (message.type === "set" && last?.type === "set" && last.name === message.name) queue.pop();
    if (queue.push(message) > 1) return;
    while (queue.length) await send(queue[0], () => queue.shift());
  }

  /** @type {Record<string, Widget>} */
  const widgets = {};
  for (const [name, control] of Object.entries(opening.controls)) {
    widgets[name] = widget(name, control, {
      set: (value) => act({ type: "set", name, value }),
      press: (button = name) => act({ type: "press", name: button }),
    });
    widgets[name].update({ ...control, enabled: false });
  }
  /** @type {(className: string) => (names: string[]) => HTMLElement} */
  const row = (className) => (names) =>
    make("div", { className }, ...names.map((n) => widgets[n].element));
  const stage = make("div");
  still.before(...opening.about.rows.above.map(row("controls")));
  still.after(stage, ...opening.about.rows.below.map(row("controls mlpkit-below")));

  const usual = query(opening.controls);
  let [latest, timer] = [usual, 0];
  function showAddress() {
    const search = latest === usual ? "" : latest;
    timer = 0;
    if (share instanceof HTMLAnchorElement) share.search = search;
    else history.replaceState(null, "", search || location.pathname);
  }

  /** @param {unknown} error */
  function fail(error) {
    const reason = error instanceof Unavailable ? "Python could not be loaded" : "it could not run";
    find(still, "p").textContent =
      `This is only a picture of the lab, because ${reason}. Reload the page to try again.`;
    if (!(error instanceof Unavailable)) console.error(error);
    view?.close();
    stage.remove();
    still.hidden = false;
    for (const [name, control] of Object.entries(opening.controls)) {
      widgets[name].update({ ...control, enabled: false });
    }
  }

  /** @param {Message} message */
  async function send(message, answered = () => {}) {
    const reply = await python.call("browser.labs.receive", session, message).catch(fail);
    answered();
    if (!reply) return;
    still.hidden = true;
    view?.receive(reply);
    for (const [name, control] of Object.entries(reply.controls)) {
      if (!queue.some((waiting) => waiting.name === name)) widgets[name].update(control);
    }
    latest = query(reply.controls);
    timer ||= setTimeout(showAddress, 350); // browsers limit how often the address may change
  }

  /** @type {ReturnType<typeof mount> | undefined} */
  let view;
  let session = 0;
  try {
    const begun = await python.call(
      "browser.labs.begin",
      root.dataset.name,
      alone ? settingsInAddress() : {},
    );
    session = begun.number;
    view = mount(stage, begun.about, send);
  } catch (error) {
    return fail(error);
  }
  if (alone && navigator.clipboard) offerLink(share);
}

/** @param {HTMLElement} button */
function offerLink(button) {
  const label = button.textContent;
  button.hidden = false;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 2000);
    } catch {
      prompt("Copy this link:", location.href);
    }
  };
}
