// A whole picture on a canvas: panels with their axes, titles and marks, and the legend.

import { LINE, TICK, arrange, tickHeight } from "./layout.js";
import { drawMark, font, inPixels } from "./marks.js";

/** @import { Mark, Palette, Panel, Placed } from "./types.js" */

const KEY = { width: 24, height: 22, gap: 18 }; // of one entry in the legend

export class Painter {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    /** @type {Placed[]} Where the panels went, in pixels before any enlargement. */
    this.places = [];
    this.width = 0;
    /** @type {Map<string, number>} A margin never shrinks, so that a panel does not jump about. */
    this.margins = new Map();
  }

  /**
   * @param {Panel[][]} columns
   * @param {[number, number]} size The picture's size where there is room.
   * @param {number} width Its width now, before it is enlarged by `scale`.
   * @param {number} scale
   * @param {Palette} palette
   */
  paint(columns, size, width, scale, palette) {
    const { canvas, pen } = this;
    pen.font = font(12);
    const { places, height } = arrange(columns, size, width, (panel) => this.tickWidth(panel));
    const keys = this.legend(columns.flat(), width, height + 4);
    const whole = Math.max(height, ...keys.map(({ top }) => top + KEY.height));
    const dots = scale * devicePixelRatio;
    const [across, down] = [Math.round(width * dots), Math.round(whole * dots)];
    if (canvas.width !== across || canvas.height !== down || this.width !== width) {
      Object.assign(canvas, { width: across, height: down }); // slow, even if the size is the same
      canvas.style.width = `${across / devicePixelRatio}px`;
    }
    Object.assign(this, { places, width });
    pen.setTransform(dots, 0, 0, dots, 0, 0);
    pen.fillStyle = palette.paper;
    pen.fillRect(0, 0, width + 1, whole + 1);
    for (const place of places) this.drawPanel(place, palette);
    for (const key of keys) this.drawKey(key, palette);
  }

  /** @param {string} text */
  measure(text) {
    return Math.max(...text.split("\n").map((line) => this.pen.measureText(line).width));
  }

  /** @param {Panel} panel */
  tickWidth({ name, yticks }) {
    if (!yticks.length) return 6;
    const widest = Math.max(...yticks.map(([, text]) => this.measure(text)));
    this.margins.set(name, Math.max(this.margins.get(name) ?? 0, Math.ceil(widest) + TICK + 7));
    return Number(this.margins.get(name));
  }

  /** @type {(place: Placed, palette: Palette) => void} */
  drawPanel(place, palette) {
    const { pen } = this;
    const { panel, left, top, width, height } = place;
    if (panel.grid) {
      pen.fillStyle = palette.wash;
      for (const [at] of panel.xticks) pen.fillRect(Math.round(left + at * width), top, 1, height);
      for (const [at] of panel.yticks) {
        pen.fillRect(left, Math.round(top + (1 - at) * height), width, 1);
      }
    }
    for (const mark of panel.marks) {
      pen.save();
      if (mark.kind !== "text") {
        const spare = panel.axes ? 0 : 6; // a squeezed diagram's units may reach past its limits
        pen.beginPath();
        pen.rect(left - spare, top - spare, width + 2 * spare, height + 2 * spare);
        pen.clip();
      }
      drawMark(pen, mark, inPixels(mark, place), palette);
      pen.restore();
    }
    Object.assign(pen, { fillStyle: palette.ink, strokeStyle: palette.grey, lineWidth: 1 });
    if (panel.axes) pen.strokeRect(left - 0.5, top - 0.5, width + 1, height + 1);
    this.drawTicks(place);
    this.drawLabels(place);
    this.drawTitle(place);
  }

  /** @param {Placed} place Where texts would run together, only every second or third is shown. */
  drawTicks({ panel: { xticks, yticks }, left, top, width, height }) {
    const { pen } = this;
    /** @type {(ticks: [number, string][], length: number, need: number) => number} */
    const every = (ticks, length, need) => {
      const gaps = ticks.slice(1).map(([at], k) => length * Math.abs(at - ticks[k][0]));
      return Math.max(1, Math.ceil(need / Math.min(...gaps)));
    };
    Object.assign(pen, { font: font(12), textAlign: "center", textBaseline: "middle" });
    const sizes = xticks.map(([, text]) => this.measure(text));
    const need = Math.max(0, ...sizes.slice(1).map((size, k) => (size + sizes[k]) / 2));
    const [across, up] = [every(xticks, width, need + 4), every(yticks, height, 10)];
    pen.beginPath();
    xticks.forEach(([at, text], k) => {
      const x = Math.round(left + at * width) + 0.5;
      pen.moveTo(x, top + height);
      pen.lineTo(x, top + height + TICK + 1);
      if (k % across) return;
      const centre = Math.min(x, this.width - sizes[k] / 2);
      text.split("\n").forEach((line, n) => {
        pen.fillText(line, centre, top + height + TICK + 10 + n * LINE);
      });
    });
    pen.textAlign = "right";
    yticks.forEach(([at, text], k) => {
      const y = Math.round(top + (1 - at) * height) - 0.5;
      pen.moveTo(left, y);
      pen.lineTo(left - TICK - 1, y);
      if (k % up) return;
      text.split("\n").forEach((line, n, lines) => {
        pen.fillText(line, left - TICK - 4, y + 1 + LINE * (n - (lines.length - 1) / 2));
      });
    });
    pen.stroke();
  }

  /** @param {Placed} place */
  drawLabels({ panel, left, top, width, height, room }) {
    const { pen } = this;
    Object.assign(pen, { font: font(13), textAlign: "center" });
    this.write(panel.xlabel, left + width / 2, top + height + tickHeight(panel) + 9, room);
    pen.save();
    const margin = panel.yticks.length ? Number(this.margins.get(panel.name)) : 6;
    pen.translate(left - margin - 8, top + height / 2);
    pen.rotate(-Math.PI / 2);
    pen.fillText(panel.ylabel, 0, 0, height + 30);
    pen.restore();
  }

  /** @param {Placed} place A long title gets smaller, and then takes two lines. */
  drawTitle({ panel: { title }, left, top, width, room }) {
    const { pen } = this;
    const centre = left + width / 2;
    for (const size of title.includes("\n") ? [] : [15, 14, 13]) {
      pen.font = font(size);
      if (this.measure(title) <= room.width - 6) return this.write(title, centre, top - 12, room);
    }
    pen.font = font(12);
    const breaks = [...title.matchAll(title.includes("\n") ? /\n/g : / /g)].map((m) => m.index);
    const [cut = title.length] = breaks.sort(
      (a, b) => Math.abs(2 * a - title.length) - Math.abs(2 * b - title.length),
    );
    this.write(title.slice(0, cut), centre, top - 24, room);
    this.write(title.slice(cut + 1), centre, top - 10, room);
  }

  /**
   * Text as near to `centre` as its room allows.
   * @type {(text: string, centre: number, y: number, room: Placed["room"]) => void}
   */
  write(text, centre, y, room) {
    const half = Math.min(this.measure(text), room.width - 4) / 2;
    const x = Math.max(room.left + 2 + half, Math.min(centre, room.left + room.width - 2 - half));
    this.pen.fillText(text, x, y, room.width - 4);
  }

  /**
   * An entry for each label, in centred rows. Marks with the same label share one.
   * @param {Panel[]} panels
   * @param {number} width
   * @param {number} top
   */
  legend(panels, width, top) {
    /** @type {Map<string, Mark[]>} */
    const labelled = new Map();
    for (const mark of panels.flatMap((panel) => panel.marks)) {
      if (mark.label) labelled.set(mark.label, [...(labelled.get(mark.label) ?? []), mark]);
    }
    this.pen.font = font(13);
    /** @type {{ label: string, marks: Mark[], left: number, top: number }[]} */
    const keys = [];
    const ends = new Map();
    for (const [label, marks] of labelled) {
      const length = KEY.width + 5 + this.measure(label);
      if (ends.has(top) && ends.get(top) + KEY.gap + length > width) top += KEY.height;
      const left = ends.has(top) ? ends.get(top) + KEY.gap : 0;
      keys.push({ label, marks, left, top });
      ends.set(top, left + length);
    }
    return keys.map((key) => ({ ...key, left: key.left + (width - ends.get(key.top)) / 2 }));
  }

  /** @type {(key: ReturnType<Painter["legend"]>[0], palette: Palette) => void} */
  drawKey({ label, marks, left, top }, palette) {
    const { pen } = this;
    const [right, y] = [left + KEY.width, top + KEY.height / 2];
    for (const mark of marks) {
      if (mark.kind === "line") {
        const width = typeof mark.width === "string" ? 2 : mark.width;
        const at = { x: [left, right], y: [y, y], zoom: 1 };
        drawMark(pen, { ...mark, points: 2, trim: 0, width }, at, palette);
      } else if (mark.kind === "markers") {
        const size = typeof mark.size === "string" ? 9 : Math.max(8, Math.min(mark.size, 15));
        drawMark(pen, { ...mark, size }, { x: [right - KEY.width / 2], y: [y], zoom: 1 }, palette);
      } else {
        const at = { x: [left, right, right, left], y: [y - 6, y - 6, y + 6, y + 6], zoom: 1 };
        drawMark(pen, { ...mark, points: 4 }, at, palette);
      }
    }
    Object.assign(pen, { font: font(13), fillStyle: palette.ink, textAlign: "left" });
    pen.fillText(label, right + 5, y + 1);
  }
}
