// Questions, the diagnostic and the overview: the package's own view, with Python in the worker.

import { listen } from "../../../mlpkit/exercises/_revision/view.js";
import { find } from "../dom.js";
import { recordQuestion, records, unsaved } from "../progress.js";
import { python } from "../python.js";

const DIAGNOSTIC = `mlpkit:diagnostic:${location.pathname}`;

const { refresh } = listen({
  panels: ".mlpkit-revision",
  ask: (request) => python.call("browser.revision.respond", request, records(), !unsaved.size),
  answered: (id, _, right) => recordQuestion(id, right),
  shown(panel) {
    for (const link of panel.querySelectorAll("a")) {
      link.pathname = link.pathname.replace(/\.ipynb$/, ".html");
      // The same anchor as `slug` in markup.py.
      link.hash = decodeURIComponent(link.hash)
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_-]/gu, "");
    }
    if (panel.matches("[data-shows=diagnostic]")) {
      inThisTab((storage) => storage.setItem(DIAGNOSTIC, find(panel, ".mlpkit-page").innerHTML));
    }
  },
});
document.addEventListener("progress", () => refresh());
addEventListener("storage", () => refresh());
addEventListener("pageshow", ({ persisted }) => persisted && refresh());

/** @param {(storage: Storage) => string | null | void} use */
function inThisTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** @param {HTMLElement} panel */
export default function revision(panel) {
  if (panel.dataset.shows === "question") return;
  python.start();
  if (panel.dataset.shows === "diagnostic") {
    // A student who reloads, or comes back from a section, carries on where they were.
    const page = inThisTab((storage) => storage.getItem(DIAGNOSTIC));
    if (page) find(panel, ".mlpkit-page").innerHTML = page;
  } else if (Object.keys(records()).length) {
    // The page was built with no progress in it, which would be false for this student.
    const words = "Your progress will show here when Python has loaded.";
    find(panel, "[data-refresh]").replaceChildren(words);
    refresh();
  }
}
