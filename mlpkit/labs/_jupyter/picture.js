// Joins a lab's view to its session in the kernel.

import { mount } from "../_browser/view.js";

/** @type {import("@anywidget/types").Render} */
function render({ model, el }) {
  el.style.color = "var(--jp-content-font-color1)";
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the arrow keys
  const view = mount(el, model.get("about"), (message) => model.send(message));
  model.on("msg:custom", view.receive);
  return view.close;
}

export default { render };
