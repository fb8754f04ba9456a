// "Download this lesson": the notebook, with the student's answers in its cells.

import { answer, exercises } from "../answers.js";
import { download } from "../dom.js";

/** @param {HTMLAnchorElement} link */
export default function lesson(link) {
  const fetchNotebook = async () => (await fetch(link.href, { cache: "no-cache" })).json();
  let notebook = fetchNotebook().catch(() => undefined); // now, so that it works with no connection

  link.onclick = async (event) => {
    event.preventDefault();
    if (!(await notebook)) notebook = fetchNotebook().catch(() => undefined);
    const content = await notebook;
    if (!content) return alert("The lesson could not be downloaded. Check your connection.");
    for (const exercise of exercises()) {
      const { cell, check } = exercise.dataset;
      content.cells[Number(cell)].source = answer(exercise).trimEnd() + check;
    }
    download(link.getAttribute("href") ?? "", JSON.stringify(content, null, 1));
  };
}
