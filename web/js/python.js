// Python, in a worker of its own, so that the page never waits for it.

import { find, make } from "./dom.js";

/** The reason that a call ends when Python could not be loaded. */
export class Unavailable extends Error {}

/** The reason that a call ends after `stop`. */
export class Stopped extends Error {}

const CANNOT_LOAD =
  "Python could not be loaded, so labs are pictures and answers cannot be checked. " +
  "You can still read everything. Check your connection, or try a newer browser.";

export class Python {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (reason: Error) => void}>} */
  #calls = new Map();
  #count = 0;
  #quiet;

  /** Whether Python has started, so that a call runs at once. */
  ready = false;

  /** @param {{quiet?: boolean}} options  `quiet` shows no progress at the foot of the page */
  constructor({ quiet = false } = {}) {
    this.#quiet = quiet;
  }

  /**
   * Call a Python function, such as "browser.answers.check". The first call starts Python.
   * @param {string} name
   * @param {...unknown} values  these, and the result, are anything that JSON can hold
   * @returns {Promise<any>}
   */
  call(name, ...values) {
    return new Promise((resolve, reject) => {
      this.#calls.set(++this.#count, { resolve, reject });
      this.start();
      this.#worker?.postMessage({ id: this.#count, name, values: JSON.stringify(values) });
    });
  }

  /** Begin to load Python, if that has not begun. */
  start() {
    if (this.#worker) return;
    const { src } = /** @type {HTMLScriptElement} */ (find(document, "script[src*='site.js']"));
    this.#worker = new Worker(src.replace(/site\.js(?=\?)/, "worker.js"), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.#receive({ failed: true });
    this.#progress(0);
  }

  /** End whatever is running. Python forgets everything, and the next call starts it again. */
  stop(reason = new Stopped()) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.ready = false;
    for (const { reject } of this.#calls.values()) reject(reason);
    this.#calls.clear();
  }

  /** @param {Record<string, any>} message */
  #receive(message) {
    if ("id" in message) {
      const call = this.#calls.get(message.id);
      this.#calls.delete(message.id);
      if ("error" in message) call?.reject(new Error(message.error));
      else call?.resolve(JSON.parse(message.result));
    } else if ("event" in message) {
      document.dispatchEvent(
        new CustomEvent(message.event, { detail: JSON.parse(message.detail) }),
      );
    } else if ("loaded" in message) {
      this.#progress(message.loaded);
    } else if ("ready" in message) {
      this.ready = true;
      this.#say();
      performance.mark("python-ready");
    } else {
      this.stop(new Unavailable(CANNOT_LOAD));
      const again = make("button", { onclick: () => location.reload() }, "Try again");
      this.#say(
        make("p", {}, CANNOT_LOAD),
        again,
        make("button", { onclick: () => this.#say() }, "Close"),
      );
    }
  }

  /** @param {number} share  of the download, from 0 to 1 */
  #progress(share) {
    if (this.#quiet) return;
    if (share === 0)
      this.#say(make("label", {}, "Loading Python. You can read on.", make("progress")));
    const bar = document.querySelector("#python progress");
    if (share < 1) bar?.setAttribute("value", String(share));
    else bar?.removeAttribute("value");
  }

  /** @param {...Node} nodes */
  #say(...nodes) {
    if (!this.#quiet) find(document, "#python").replaceChildren(...nodes);
  }
}

/** The Python that labs and questions share. A student's own code never runs in it. */
export const python = new Python();
