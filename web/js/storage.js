// What this browser remembers. A browser may refuse, and the page must then still work.

/** @param {string} key */
export function kept(key) {
  try {
    return localStorage.getItem(`mlpkit:${key}`);
  } catch {
    return null;
  }
}

/**
 * Remember a text, or with null forget it. Returns whether the browser allowed that.
 * @param {string} key
 * @param {string | null} text
 */
export function keep(key, text) {
  try {
    if (text === null) localStorage.removeItem(`mlpkit:${key}`);
    else localStorage.setItem(`mlpkit:${key}`, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Hear when another tab changes what is kept.
 * @param {string} key
 * @param {(text: string | null) => void} listener
 */
export function watch(key, listener) {
  addEventListener("storage", (event) => {
    if (event.key === `mlpkit:${key}`) listener(event.newValue);
  });
}
