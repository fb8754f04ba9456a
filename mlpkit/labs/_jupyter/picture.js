// Joins a lab's view to its session in the kernel.

import { mount } from "../_browser/view.js";

/** @type {import("@anywidget/types").Render} */
function render({ model, el }) {
  el.style.color = "var(--jp-content-font-color1)";
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the arrow keys
  const view = mount(el, model.get("about"), (message) => model.send(message));
  model.on("msg:custom", view.receive);

  // The box has sent its text by the time that Enter comes up, so the button never overtakes it.
  /** @param {KeyboardEvent} event */
  function enter({ key, target }) {
    const box = target instanceof Element && target.closest("[class*=mlpkit-enter-]");
    const lab = el.closest(".mlpkit-lab");
    if (key !== "Enter" || !box || !lab?.contains(box)) return;
    const name = box.className.match(/mlpkit-enter-(\w+)/)?.[1];
    /** @type {HTMLElement} */ (lab.querySelector(`.mlpkit-${name}-button`)).click();
  }
  document.addEventListener("keyup", enter);
  return () => {
    document.removeEventListener("keyup", enter);
    view.close();
  };
}

export default { render };
