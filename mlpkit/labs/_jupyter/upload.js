// A button that uploads one file, or only its name and size if it is over the limit.
// Jupyter drops the connection without a word when a message is too large, so the browser checks.

/** @type {import("@anywidget/types").Render} */
function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-widgets jupyter-button widget-button widget-upload",
    textContent: model.get("description"),
    title: model.get("tooltip"),
    onclick: () => input.click(),
  });
  button.style.cssText = "width: 100%; margin: 0;";
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    const { name, type, size } = file;
    const content = size <= model.get("limit") ? await file.arrayBuffer() : new ArrayBuffer(1);
    input.value = ""; // so that the same file can be chosen again, once it is fixed
    model.set("value", [{ name, type, size, content, last_modified: Date.now() }]);
    model.save_changes();
  };
  el.append(button, input);
}

export default { render };
