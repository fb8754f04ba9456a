// Joins a lab's view to its session in the kernel.

import { mount } from "../_browser/view.js";

/** @param {Element | null} lab ipywidgets gives a screen reader no name for these. */
function nameControls(lab) {
  for (const slider of lab?.querySelectorAll(".widget-slider") ?? []) {
    const [label, handle, number] = ["label", ".noUi-handle", ".widget-readout"].map((part) =>
      slider.querySelector(part),
    );
    if (!label || !handle || !number) continue;
    label.id ||= `mlpkit-${Math.random().toString(36).slice(2)}`;
    label.removeAttribute("title"); // it reads "null"
    number.role = "textbox";
    for (const each of [handle, number]) each.setAttribute("aria-labelledby", label.id);
  }
  for (const list of lab?.querySelectorAll("select") ?? []) list.ariaLabel = list.title || null;
}

/** @type {import("@anywidget/types").Render} */
function render({ model, el }) {
  el.style.color = "var(--jp-content-font-color1)";
  const view = mount(el, model.get("about"), (message) => model.send(message));
  model.on("msg:custom", view.receive);
  const sight = new IntersectionObserver(() => nameControls(el.closest(".mlpkit-lab")));
  sight.observe(el.querySelector("canvas") ?? el);

  // The box has sent its text by the time that Enter comes up, so the button never overtakes it.
  /** @param {KeyboardEvent} event */
  function enter({ key, target }) {
    const box = target instanceof Element && target.closest("[class*=mlpkit-enter-]");
    const lab = el.closest(".mlpkit-lab");
    if (key !== "Enter" || !box || !lab?.contains(box)) return;
    const name = box.className.match(/mlpkit-enter-(\w+)/)?.[1];
    /** @type {HTMLElement} */ (lab.querySelector(`.mlpkit-${name}-button`)).click();
  }

  // JupyterLab would take the arrow keys and the letters. It keeps those that save or run.
  /** @param {KeyboardEvent} event */
  function keepKey({ key, ctrlKey, metaKey, shiftKey, target }) {
    if (!(target instanceof Element && el.closest(".mlpkit-lab")?.contains(target))) return;
    const theirs = ctrlKey || metaKey || key === "Escape" || (shiftKey && key === "Enter");
    target.toggleAttribute("data-lm-suppress-shortcuts", !theirs);
  }

  const closing = new AbortController();
  addEventListener("keyup", enter, { signal: closing.signal });
  addEventListener("keydown", keepKey, { signal: closing.signal, capture: true });
  return () => {
    closing.abort();
    sight.disconnect();
    view.close();
  };
}

export default { render };
