// A figure that a narrow screen has shrunk can be shown at full size, and moved sideways.

import { find, make } from "../dom.js";

const READABLE = 0.75; // of its full width

/** @param {HTMLElement} root */
export default function figure(root) {
  const image = find(root, "img");
  const button = make("button", { className: "quiet", hidden: true }, "Larger");
  button.onclick = image.onclick = () => {
    if (button.hidden) return;
    button.textContent = root.classList.toggle("larger") ? "Smaller" : "Larger";
  };
  root.append(button);
  new ResizeObserver(() => {
    const fits = root.clientWidth >= READABLE * Number(image.getAttribute("width"));
    button.hidden = fits && !root.classList.contains("larger");
  }).observe(document.body);
}
