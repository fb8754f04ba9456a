// Search: the sections that hold every word, best first.

import { find, make } from "../dom.js";

const MOST = 40;

/** @param {string} text */
const plain = (text) => text.toLowerCase().replace(/is(ation|e|ing)/g, "iz$1");

/**
 * The part of the text around the first of the words, with that word marked.
 * @param {string} text
 * @param {string[]} words
 */
function excerpt(text, words) {
  const word = [words.join(" "), ...words].find((word) => plain(text).includes(word)) ?? "";
  const at = plain(text).indexOf(word);
  const end = at + word.length;
  const before = at > 80 ? text.slice(at - 80, at).replace(/^\S*/, "…") : text.slice(0, at);
  const after =
    text.length > end + 140 ? text.slice(end, end + 140).replace(/\S*$/, "…") : text.slice(end);
  return make("p", {}, before, make("mark", {}, text.slice(at, end)), after);
}

/** @param {HTMLElement} root */
export default async function search(root) {
  const box = /** @type {HTMLInputElement} */ (find(root, "input"));
  const status = find(root, "[role=status]");
  /** @type {[address: string, page: string, heading: string, text: string][]} */
  let sections;
  try {
    sections = await (await fetch("search.json")).json();
  } catch {
    status.textContent = "The search could not be loaded. Check your connection.";
    return;
  }
  const texts = sections.map(([, page, heading, text]) => [heading, page, text].map(plain));

  box.oninput = () => {
    const words = plain(box.value).split(/\s+/).filter(Boolean);
    const phrase = words.join(" ");
    const found = texts
      .flatMap(([heading, page, text], index) => {
        if (!phrase || !words.every((word) => `${heading} ${text}`.includes(word))) return [];
        const score =
          10 * Number(heading.includes(phrase)) +
          5 * Number(sections[index][0].startsWith("notebooks/")) +
          2 * Number(page.includes(phrase)) +
          Math.min(4, text.split(phrase).length - 1);
        return [{ score, section: sections[index] }];
      })
      .sort((a, b) => b.score - a.score);
    const count = found.length > MOST ? `The best ${MOST} of ${found.length}` : found.length;
    status.textContent = phrase && `${count} ${found.length === 1 ? "section" : "sections"}`;
    find(root, "ol").replaceChildren(
      ...found
        .slice(0, MOST)
        .map(({ section: [href, page, heading, text] }) =>
          make(
            "li",
            {},
            make("a", { href }, heading),
            make("small", {}, page),
            excerpt(text, words),
          ),
        ),
    );
    history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
  };
  box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  box.dispatchEvent(new Event("input"));
}
