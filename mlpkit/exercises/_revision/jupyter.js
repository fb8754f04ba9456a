import { listen } from "./view.js";

// JupyterLab's side of the revision pages. This widget has no view: see jupyter.py.

/**
 * @typedef {{ number: string, text: string, error?: string, news: boolean }} Reply
 * @typedef {object} Model
 * @property {(name: string) => string} get
 * @property {(message: object) => void} send
 * @property {(event: string, handle: (reply: Reply) => void) => void} on
 */

/**
 * JupyterLab opens a link in place only if it was there when the output first appeared. So a link
 * that came later passes its click to a hidden twin that was.
 * @param {Element} panel
 */
function connectLinks(panel) {
  for (const link of panel.querySelectorAll(".mlpkit-page a")) {
    const twin = panel.querySelector(`[data-twin="${link.getAttribute("href")}"]`);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      if (twin instanceof HTMLElement) twin.click();
    });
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
      if (reply.news) refresh();
    });

    /** @param {object} request @returns {Promise<string>} */
    const ask = (request) =>
      new Promise((resolve, reject) => {
        const number = String(Math.random()); // another tab on this kernel hears the replies too
        waiting.set(number, ({ text, error }) => (error ? reject(error) : resolve(text)));
        setTimeout(reject, 30_000, "Python did not answer. Run this cell again.");
        model.send({ number, request });
      });

    const { refresh, stop } = listen({
      panels,
      ask,
      answered: (id, letter) => ask({ page: "answered", id, letter }).catch(() => {}),
      shown: connectLinks,
    });
    const awake = document.head.appendChild(document.createElement("style"));
    awake.textContent = `${panels} .mlpkit-asleep { display: none }`;
    return () => {
      stop();
      awake.remove();
    };
  },
};
