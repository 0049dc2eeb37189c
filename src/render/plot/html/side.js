// One direction of a view. Cells are counted in BigInts, so that a view can lie at heap 10^18.

/**
 * @typedef {{first: string, step: string} | {list: string[]}} Steps
 * @typedef {{name: string, title: string, cells: string, steps: Steps}} Axis
 */

/** @type {(value: bigint, low: bigint, high: bigint) => bigint} */
export const within = (value, low, high) => (value > high ? high : value < low ? low : value);

/** @type {(steps: Steps, cell: bigint) => bigint} */
export const valueAt = (steps, cell) =>
  "list" in steps ? BigInt(steps.list[Number(cell)]) : BigInt(steps.first) + BigInt(steps.step) * cell;

/** So many pixels of a map stay in view, however it is dragged. */
const KEPT = 60;

/** Lengths are CSS pixels. The near edge of the view lies a `fraction` of the way into the cell `origin`. */
export class Side {
  origin = 0n;
  fraction = 0;
  /** Pixels to a cell, and the fewest that it may have. */
  scale = 1;
  least = 0;
  start = 0;
  length = 1;
  labelWidth = 0;

  /** @param {Axis} axis @param {boolean} [isEndless] Whether it always fills the view. */
  constructor({ name, title, cells, steps }, isEndless = false) {
    this.name = name;
    this.title = title;
    this.cells = BigInt(cells);
    this.steps = steps;
    this.isEndless = isEndless;
  }

  /** @param {bigint} cell */
  value(cell) {
    return valueAt(this.steps, cell);
  }

  /** @param {bigint} cell @param {number} [part] How far into the cell. */
  pixelOf(cell, part = 0) {
    return this.start + (Number(cell - this.origin) + part - this.fraction) * this.scale;
  }

  /** @param {number} pixel */
  cellAt(pixel) {
    return this.origin + BigInt(Math.floor(this.fraction + (pixel - this.start) / this.scale));
  }

  /** The pixels at which the visible part of the map begins and ends. */
  get near() {
    return Math.max(this.start, this.pixelOf(0n));
  }

  get far() {
    return Math.min(this.start + this.length, this.pixelOf(this.cells));
  }

  /** The first and the last visible cell. */
  get first() {
    return within(this.origin, 0n, this.cells - 1n);
  }

  get last() {
    return within(this.cellAt(this.start + this.length - 1e-3), 0n, this.cells - 1n);
  }

  /** Puts a point `part` of the way into `cell` at `pixel`. @param {bigint} cell @param {number} part @param {number} pixel */
  place(cell, part, pixel) {
    const offset = part - (pixel - this.start) / this.scale;
    [this.origin, this.fraction] = [cell + BigInt(Math.floor(offset)), offset - Math.floor(offset)];
  }

  /** Moves the view on by so many cells, as far as the map allows. @param {number} cells */
  shift(cells) {
    this.place(this.origin, this.fraction + cells, this.start);
    const kept = this.isEndless ? this.length : Math.min(KEPT, Number(this.cells) * this.scale);
    if (this.pixelOf(this.cells) < this.start + kept) this.place(this.cells, 0, this.start + kept);
    if (this.pixelOf(0n) > this.start + this.length - kept) this.place(0n, 0, this.start + this.length - kept);
  }

  /** Changes the scale, and keeps what is at `pixel` there. @param {number} scale @param {number} pixel */
  rescale(scale, pixel) {
    const cells = (pixel - this.start) * (1 / this.scale - 1 / scale);
    this.scale = scale;
    this.shift(cells);
  }

  /** Moves no further than it must to show all of `cell`. @param {bigint} cell */
  reveal(cell) {
    if (this.pixelOf(cell) < this.start) this.place(cell, 0, this.start);
    else if (this.pixelOf(cell, 1) > this.start + this.length) this.place(cell, 1, this.start + this.length);
  }

  /** Labels on round values, at least `gap` pixels apart. @param {number} gap @returns {[number, string][]} */
  ticks(gap) {
    let stride = 1n;
    for (let turn = 0; Number(stride) * this.scale < gap; turn++) stride = turn % 3 === 1 ? (stride * 5n) / 2n : stride * 2n;
    const phase = "list" in this.steps ? 0n : (BigInt(this.steps.first) / BigInt(this.steps.step)) % stride;
    /** @type {[number, string][]} */
    const ticks = [];
    for (let cell = ((this.first + phase) / stride) * stride - phase; this.name && cell <= this.last; cell += stride) {
      const pixel = this.pixelOf(cell, 0.5);
      if (cell >= 0n && pixel >= this.near && pixel <= this.far) ticks.push([pixel, tickLabel(this.value(cell))]);
    }
    return ticks;
  }
}

/** A long round number is written as the language takes it: 25e15. @param {bigint} value */
function tickLabel(value) {
  return `${value}`.replace(/(?:000){2,}$/, (zeros) => `e${zeros.length}`);
}
