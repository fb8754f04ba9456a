// A lab's controls, as HTML. Python says what each is and what it holds, after every change.

import { make } from "./dom.js";

/**
 * @typedef {object} Control  as `Session.plain_controls` gives it
 * @property {string} kind
 * @property {string} label
 * @property {number} low
 * @property {number} high
 * @property {number} step
 * @property {[text: string, value: unknown][]} options
 * @property {boolean} counts_steps
 * @property {string} enter
 * @property {string} hint
 * @property {boolean} enabled
 * @property {boolean} shown
 * @property {any} value
 *
 * @typedef {{set: (value: unknown) => void, press: (name?: string) => void}} Actions
 * @typedef {{element: HTMLElement, update: (control: Control) => void}} Widget
 * @typedef {(control: Control, actions: Actions, name: string) => Widget} Maker
 */

/**
 * An input behind its label, or with `after` before it.
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @param {(control: Control) => void} show
 * @returns {Widget}
 */
function labelled(input, show, after = false) {
  const words = make("span");
  return {
    element: make("label", {}, ...(after ? [input, words] : [words, input])),
    update(control) {
      words.textContent = input.ariaLabel = control.label;
      input.disabled = !control.enabled;
      show(control);
    },
  };
}

/** @param {Control} control */
function readout({ kind, value, step, counts_steps }) {
  let text = value.toFixed(String(step).split(".")[1]?.length ?? 0);
  if (kind === "log_slider") {
    text = value < 1e-4 ? value.toExponential(1) : String(Number(value.toPrecision(2)));
    if (counts_steps) text = String(Math.round(value));
  }
  return text.replace(/^-(?=[0.]*$)/, "").replaceAll("-", "−");
}

/** @type {Maker} */
function slider(control, { set }) {
  const log = control.kind === "log_slider";
  const place = log
    ? (/** @type {number} */ value) => Number(Math.log10(value).toFixed(12))
    : Number;
  const [input, number] = [make("input", { type: "range" }), make("span", { ariaHidden: "true" })];
  input.oninput = () => {
    const value = log ? 10 ** input.valueAsNumber : input.valueAsNumber;
    number.textContent = readout({ ...control, value });
    set(value);
  };
  const widget = labelled(input, (now) => {
    control = now;
    Object.assign(input, { min: place(now.low), max: place(now.high), step: now.step });
    input.valueAsNumber = place(now.value);
    number.textContent = input.ariaValueText = readout(now);
  });
  widget.element.append(number);
  widget.element.className = "slider";
  return widget;
}

/** @type {Maker} */
function number(_, { set }) {
  const input = make("input", { type: "number", inputMode: "numeric" });
  input.onchange = () => set(input.value);
  return labelled(input, ({ low, high, value }) => {
    Object.assign(input, { min: low, max: high, value });
    input.style.width = `${String(high).length + 5}ch`;
  });
}

/** @type {Maker} */
function choice(control, { set }) {
  const list = make("select");
  list.onchange = () => set(control.options[list.selectedIndex][1]);
  return labelled(list, (now) => {
    control = now;
    const texts = now.options.map(([text]) => text);
    if (String(texts) !== String(Array.from(list.options, ({ text }) => text))) {
      list.replaceChildren(...texts.map((text) => new Option(text)));
    }
    list.selectedIndex = now.options.findIndex(([, value]) => value === now.value);
  });
}

/** @type {Maker} */
function toggle(_, { set }) {
  const box = make("input", { type: "checkbox" });
  box.onchange = () => set(box.checked);
  return labelled(box, ({ value }) => (box.checked = value), true);
}

/** @type {Maker} */
function text({ enter, hint }, { set, press }) {
  const box = make("input", {
    type: "text",
    placeholder: hint,
    autocapitalize: "off",
    spellcheck: false,
  });
  box.addEventListener(enter ? "input" : "change", () => set(box.value));
  box.onkeydown = ({ key }) => void (key === "Enter" && enter && press(enter));
  const widget = labelled(box, ({ value }) => box.value !== value && (box.value = value));
  widget.element.className = "text";
  return widget;
}

/**
 * Several inputs under one label.
 * @param {string} label
 * @param {HTMLElement[]} parts
 */
const group = (label, parts) =>
  make("div", { role: "group", ariaLabel: label }, make("span", {}, label), ...parts);

/** @type {Maker} */
function ticks({ label, options }, { set }) {
  const boxes = options.map(([value]) => make("input", { type: "checkbox", value }));
  const element = group(
    label,
    boxes.map((box) => make("label", {}, box, box.value)),
  );
  element.onchange = () => set(boxes.filter((box) => box.checked).map((box) => box.value));
  return {
    element,
    update({ value, enabled }) {
      for (const box of boxes) [box.checked, box.disabled] = [value.includes(box.value), !enabled];
    },
  };
}

/** @type {Maker} A list for each hidden layer, and one more for adding a layer. */
function layers({ label, low: most, high: units }, { set }) {
  const sizes = () => Array.from({ length: units + 1 }, (_, n) => new Option(String(n || "–")));
  const lists = Array.from({ length: most }, (_, n) =>
    make("select", { ariaLabel: `hidden layer ${n + 1}` }, ...sizes()),
  );
  const element = group(label, lists);
  element.onchange = () => set(lists.map((list) => list.selectedIndex).filter(Boolean));
  return {
    element,
    update({ value, enabled }) {
      lists.forEach((list, n) => {
        Object.assign(list, {
          selectedIndex: value[n] ?? 0,
          hidden: n > value.length,
          disabled: !enabled,
        });
      });
    },
  };
}

/** @type {Maker} */
function button(_, { press }, name) {
  const element = make("button", { className: `mlpkit-${name}-button`, onclick: () => press() });
  return {
    element,
    update: ({ label, enabled }) =>
      Object.assign(element, { textContent: label, disabled: !enabled }),
  };
}

/** @type {Maker} Reading a table needs pandas, which the browser's Python does not have. */
function upload() {
  return { element: make("small", {}, "To upload a table, use JupyterLab."), update() {} };
}

/** @type {Record<string, Maker>} */
const MAKERS = {
  slider,
  log_slider: slider,
  number,
  choice,
  toggle,
  text,
  ticks,
  layers,
  button,
  upload,
};

/**
 * @param {string} name
 * @param {Control} control
 * @param {Actions} actions
 * @returns {Widget}
 */
export function widget(name, control, actions) {
  const { element, update } = MAKERS[control.kind](control, actions, name);
  element.dataset.control = name;
  let shown = "";
  // What the student has entered may be refused, so the next update must not be skipped.
  element.addEventListener("change", () => (shown = ""));
  return {
    element,
    update(now) {
      if (shown === (shown = JSON.stringify(now))) return;
      Object.assign(element, { hidden: !now.shown, title: now.hint });
      update(now);
    },
  };
}
