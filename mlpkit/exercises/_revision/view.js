// Carries clicks from the revision pages to Python, and shows the HTML that comes back.

/**
 * @typedef {object} Host
 * @property {string} panels A selector for the panels that this host serves.
 * @property {(request: object) => Promise<string>} ask Calls `pages.respond`.
 * @property {(id: string, letter: string, right: boolean) => unknown} answered
 * @property {(panel: Element) => void} shown Called after a panel has changed its page.
 */

/**
 * Listen on the whole document, since panels come and go.
 * @param {Host} host
 */
export function listen(host) {
  const stop = new AbortController();
  /** @type {WeakMap<Element, string>} */
  const showing = new WeakMap();

  /**
   * @param {string} type
   * @param {string} selector
   * @param {(element: HTMLElement, panel: Element, event: Event) => unknown} handle
   */
  function on(type, selector, handle) {
    const listener = (/** @type {Event} */ event) => {
      const element = event.target instanceof Element && event.target.closest(selector);
      const panel = element && element.closest(host.panels);
      if (panel && element instanceof HTMLElement) handle(element, panel, event);
    };
    document.addEventListener(type, listener, { capture: true, signal: stop.signal });
  }

  /** @param {Element} panel @param {string} html */
  function show(panel, html) {
    const page = /** @type {Element} */ (panel.querySelector(".mlpkit-page"));
    page.innerHTML = html;
    showing.set(panel, html);
    host.shown(panel);
  }

  /**
   * Do one thing at a time in a panel, and say so if it fails.
   * @param {Element} panel @param {() => Promise<void>} work
   */
  async function busy(panel, work) {
    if (panel.hasAttribute("aria-busy")) return;
    panel.setAttribute("aria-busy", "true");
    panel.querySelector(":scope > [role=alert]")?.remove();
    try {
      await work();
    } catch (error) {
      const alert = panel.appendChild(document.createElement("p"));
      alert.setAttribute("role", "alert");
      alert.textContent = `That did not work. ${error instanceof Error ? error.message : error}`;
    } finally {
      panel.removeAttribute("aria-busy");
    }
  }

  /** @param {Element} panel @param {string | undefined} request @param {object} more */
  function go(panel, request, more = {}) {
    return busy(panel, async () => {
      show(panel, await host.ask({ ...JSON.parse(request ?? ""), ...more }));
      const next = panel.querySelector("text" in more ? "input, [data-open]" : ".mlpkit-title");
      if (next instanceof HTMLElement) {
        next.focus({ preventScroll: true });
        next.scrollIntoView({ block: "nearest" });
      }
    });
  }

  let timer = 0;
  /** Bring the overviews up to date, once for many calls close together. */
  function refresh() {
    window.clearTimeout(timer);
    timer = window.setTimeout(refreshNow, 50);
  }

  async function refreshNow() {
    for (const panel of document.querySelectorAll(host.panels)) {
      const page = panel.querySelector("[data-refresh]");
      if (!page) continue;
      const request = JSON.parse(page.getAttribute("data-refresh") ?? "");
      const html = await host.ask(request).catch(() => "");
      // Never take a button away from under a finger, or from a click that is being answered.
      const free = page.isConnected && !panel.matches("[aria-busy], :active");
      if (html && free && html !== showing.get(panel)) show(panel, html);
    }
  }

  on("click", "[data-ask]", (button, panel, event) => {
    // The second half of a double click would answer the next question too.
    const repeat = event instanceof MouseEvent && event.detail > 1;
    if (!repeat) go(panel, button.dataset.ask);
  });
  // Not a form, because in JupyterLab the Enter key does not submit one.
  on("keydown", "[data-send] input", (box, _, event) => {
    const enter = event instanceof KeyboardEvent && event.key === "Enter" && !event.isComposing;
    if (enter) box.parentElement?.querySelector("button")?.click();
  });
  on("click", "[data-send] button", ({ parentElement: row }, panel) => {
    go(panel, row?.dataset.send, { text: row?.querySelector("input")?.value });
  });
  on("click", ".mlpkit-question:not([data-answered]) [data-letter]", (option) => {
    const { dataset } = /** @type {HTMLElement} */ (option.closest(".mlpkit-question"));
    const letter = (dataset.answered = option.dataset.letter ?? "");
    host.answered(dataset.id ?? "", letter, letter === dataset.answer);
  });
  on("click", "[data-save]", (button, panel) =>
    busy(panel, async () => {
      const text = await host.ask(JSON.parse(button.dataset.save ?? ""));
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
      link.download = "mlpkit-progress.json";
      link.click();
    }),
  );
  // The file box is kept out of the page, which a refresh may replace while the student chooses.
  const chooser = Object.assign(document.createElement("input"), { type: "file" });
  on("click", "[data-open]", (button, panel) => {
    chooser.value = "";
    chooser.onchange = async () => {
      const text = await chooser.files?.[0]?.slice(0, 20e6).text();
      if (text !== undefined) go(panel, button.dataset.open, { text });
    };
    chooser.click();
  });
  on("pointerenter", host.panels, (panel, _, event) => {
    if (event.target === panel && panel.querySelector("[data-refresh]")) refresh();
  });

  return { refresh, stop: () => stop.abort() };
}
