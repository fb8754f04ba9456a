// Where each panel goes. Columns that do not fit side by side move to the next row.

/** @import { Panel, Placed } from "./types.js" */

export const TITLE = 34; // the height kept for a title, which may need two small lines
export const TICK = 4;
export const LINE = 15; // from one line of a tick's text to the next
const LABEL = 19; // the room for an axis's label
const GAP = 12; // on the right of each panel
const SQUEEZE = 0.72; // of its usual width, before a picture breaks into rows
const SQUEEZE_IN_ROWS = 0.85;

/** @param {number[]} numbers */
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/** @param {Panel} panel The room that its ticks' texts take below it. */
export function tickHeight({ xticks }) {
  const lines = Math.max(0, ...xticks.map(([, text]) => text.split("\n").length));
  return lines ? TICK + 3 + LINE * lines : 3;
}

/** @param {Panel} panel */
const marginBelow = (panel) => tickHeight(panel) + (panel.xlabel ? LABEL : 0);

/**
 * @param {Panel[][]} columns
 * @param {number[]} usual Each column's width where there is room.
 * @param {number} width
 * @returns {number[][]} The columns in each row, by number.
 */
function wrapped(columns, usual, width) {
  /** @type {number[][]} */
  const rows = [];
  const squeeze = SQUEEZE * total(usual) <= width ? SQUEEZE : SQUEEZE_IN_ROWS;
  columns.forEach((_, k) => {
    const row = rows.at(-1);
    if (row && squeeze * total([...row, k].map((j) => usual[j])) <= width) row.push(k);
    else rows.push([k]);
  });
  return rows;
}

/**
 * @param {Panel[][]} columns
 * @param {[number, number]} size The picture's size where there is room.
 * @param {number} width The room that there is.
 * @param {(panel: Panel) => number} tickWidth The room that a panel's ticks take on its left.
 * @returns {{ places: Placed[], height: number }}
 */
export function arrange(columns, size, width, tickWidth) {
  const shares = columns.map(([first]) => first.width);
  const usual = shares.map((share) => (size[0] * share) / total(shares));
  /** @type {Placed[]} */
  const places = [];
  let top = 0;
  for (const row of wrapped(columns, usual, width)) {
    const stretch = width / total(row.map((k) => usual[k]));
    const zoom = Math.max(0.75, Math.min(1, 1.15 * stretch));
    const lefts = row.map((k) =>
      Math.max(...columns[k].map((panel) => tickWidth(panel) + (panel.ylabel ? LABEL : 0))),
    );
    const inside = Math.max(width - total(lefts) - GAP * row.length, 20);
    const widths = row.map((k) => (inside * shares[k]) / total(row.map((j) => shares[j])));
    const foot = Math.max(...row.map((k) => marginBelow(columns[k][columns[k].length - 1])));

    // The row is as tall as the scene asks, unless all its panels have a shape that needs less.
    const margins = row.map((k) => {
      const heads = columns[k].map((panel, i) => (panel.title || !i ? TITLE : 4));
      return total(heads) + total(columns[k].slice(0, -1).map(marginBelow)) + foot;
    });
    const needs = row.map((k, c) => {
      const heights = columns[k].map(({ aspect }) => (aspect ?? Infinity) * widths[c]);
      return margins[c] + total(heights);
    });
    const height = Math.min(size[1], Math.max(...needs));

    let left = 0;
    row.forEach((k, c) => {
      const room = { left, width: lefts[c] + widths[c] + GAP };
      const each = (height - margins[c]) / total(columns[k].map((panel) => panel.height));
      let y = top;
      columns[k].forEach((panel, i) => {
        const tall = each * panel.height;
        const w = Math.min(widths[c], panel.aspect ? tall / panel.aspect : Infinity);
        const h = panel.aspect ? w * panel.aspect : tall;
        y += panel.title || !i ? TITLE : 4;
        const box = { left: left + lefts[c] + (widths[c] - w) / 2, top: y + (tall - h) / 2 };
        places.push({
          left: Math.round(box.left),
          top: Math.round(box.top),
          width: Math.round(w),
          height: Math.round(h),
          panel,
          room,
          zoom,
        });
        y += tall + marginBelow(panel);
      });
      left += room.width;
    });
    top += height;
  }
  return { places, height: Math.ceil(top) };
}
