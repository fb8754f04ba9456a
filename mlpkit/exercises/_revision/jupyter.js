import { listen } from "./view.js";

// JupyterLab's side of the revision pages. This widget has no view: see jupyter.py.

/**
 * @typedef {{ number: string, text: string, error?: string }} Reply
 * @typedef {object} Model
 * @property {(name: string) => string} get
 * @property {(message: object) => void} send
 * @property {(event: string, handle: (reply: Reply) => void) => void} on
 */

/**
 * JupyterLab opens a link in place only if it saw the link when the output first appeared. So
 * later links copy what it did to the hidden one, and open a new tab if it did nothing.
 * @param {Element} panel
 */
function connectLinks(panel) {
  const beside = panel.querySelector(".mlpkit-beside");
  const command = beside?.getAttribute("data-commandlinker-command");
  const known = JSON.parse(beside?.getAttribute("data-commandlinker-args") ?? "{}");
  for (const link of panel.querySelectorAll(".mlpkit-page a")) {
    const [file, anchor] = (link.getAttribute("href") ?? "").split("#");
    link.setAttribute("target", "_blank");
    if (!command || !known.path) continue;
    const path = known.path.replace(/[^/]*$/, file);
    link.setAttribute("data-commandlinker-command", command);
    link.setAttribute("data-commandlinker-args", JSON.stringify({ ...known, path, id: anchor && `#${anchor}` }));
  }
}

export default {
  initialize(/** @type {{ model: Model }} */ { model }) {
    const panels = `.mlpkit-revision[data-kernel="${model.get("kernel")}"]`;
    /** @type {Map<string, (reply: Reply) => void>} */
    const waiting = new Map();
    model.on("msg:custom", (reply) => {
      waiting.get(reply.number)?.(reply);
      waiting.delete(reply.number);
    });

    /** @param {object} request @returns {Promise<string>} */
    const ask = (request) =>
      new Promise((resolve, reject) => {
        const number = String(Math.random()); // another tab on this kernel hears the replies too
        waiting.set(number, ({ text, error }) => (error ? reject(error) : resolve(text)));
        setTimeout(reject, 30_000, "Python did not answer. Run this cell again.");
        model.send({ number, request });
      });

    const { stop } = listen({
      panels,
      ask,
      answered: (id, letter) => ask({ page: "answered", id, letter }).catch(() => {}),
      shown: connectLinks,
    });
    const awake = document.head.appendChild(document.createElement("style"));
    awake.textContent = `${panels} .mlpkit-asleep { display: none !important }`;
    return () => {
      stop();
      awake.remove();
    };
  },
};
