// The list of a page's sections: open beside the text if there is room, and marking where you are.

import { find } from "../dom.js";

/** @param {HTMLElement} root */
export default function contents(root) {
  const list = /** @type {HTMLDetailsElement} */ (find(root, "details"));
  const wide = matchMedia("(min-width: 72rem)");
  list.open = wide.matches;
  wide.onchange = () => (list.open = wide.matches);

  const links = [...root.querySelectorAll("a")];
  const isPassed = (/** @type {HTMLAnchorElement} */ link) => {
    const heading = document.getElementById(decodeURIComponent(link.hash.slice(1)));
    return heading && heading.getBoundingClientRect().top < innerHeight / 3;
  };
  addEventListener("scroll", () => {
    if (!wide.matches) return;
    const current = links.filter(isPassed).at(-1);
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  });
}
