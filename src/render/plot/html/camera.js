// Which part of a map is in view, and how large.

/** @import { Side } from "./side.js" */

/**
 * @template T
 * @typedef {{x: T, y: T}} Xy
 */

/** @type {readonly ["x", "y"]} */
export const SIDES = ["x", "y"];

/** @template T @param {(side: "x" | "y") => T} make @returns {Xy<T>} */
export const both = (make) => ({ x: make("x"), y: make("y") });

const LARGEST_CELL = 96;

/** The width of a digit of a tick's label. */
const DIGIT = 8;

export class Camera {
  /** Pixels to a cell. A side with a larger least scale keeps that until this has caught up, and cells are square. */
  zoom = 0;

  /**
   * @param {Xy<Side>} sides
   * @param {(camera: Camera) => Xy<number>} leastScales
   * @param {number} [homeZoom] By default, it shows the whole map.
   */
  constructor({ x, y }, leastScales, homeZoom = 0) {
    this.x = x;
    this.y = y;
    this.leastScales = leastScales;
    this.homeZoom = homeZoom;
    this.zoom = homeZoom;
  }

  /** Makes room for the labels in a canvas of this size. @param {number} width @param {number} height */
  layOut(width, height) {
    const { x, y } = this;
    for (const side of [x, y]) {
      const ends = side.isEndless ? [side.last] : [0n, side.cells - 1n];
      const labels = "list" in side.steps ? side.steps.list : ends.map((cell) => `${side.value(cell)}`);
      // An endless side's margin grows in steps, so that the map seldom moves.
      const digits = labels.reduce((most, label) => Math.max(most, label.length), 0);
      side.labelWidth = side.name ? DIGIT * (side.isEndless ? 4 * Math.ceil(digits / 4) : digits) : 0;
    }
    x.start = y.labelWidth + 36;
    x.length = Math.max(20, width - x.start - 12);
    y.start = 8;
    y.length = Math.max(20, height - y.start - 46);
    const least = this.leastScales(this);
    for (const name of SIDES) {
      this[name].least = least[name];
      this[name].rescale(Math.max(this.zoom, least[name]), this[name].start);
    }
  }

  /** Zooms by `factor`, and keeps what is at `point` there. @param {Xy<number>} point @param {number} factor */
  zoomAt(point, factor) {
    const least = Math.min(this.x.least, this.y.least);
    this.zoom = Math.min(LARGEST_CELL, Math.max(least, this.zoom) * factor);
    for (const name of SIDES) this[name].rescale(Math.max(this.zoom, this[name].least), point[name]);
    if (factor < 1 && this.zoom <= least) for (const side of [this.x, this.y]) side.place(0n, 0, side.start);
  }

  get middle() {
    return both((name) => (this[name].near + this[name].far) / 2);
  }

  home() {
    this.#show(this.homeZoom, (side) => side.place(0n, 0, side.start));
  }

  /** Brings `cell` to the middle, at no less than `zoom`. @param {Xy<bigint>} cell @param {number} zoom */
  centre(cell, zoom) {
    this.#show(Math.max(this.zoom, zoom), (side, name) => {
      if (Number(side.cells) * side.scale <= side.length) side.place(0n, 0, side.start);
      else side.place(cell[name], 0.5, side.start + side.length / 2);
    });
  }

  /** @param {number} zoom @param {(side: Side, name: "x" | "y") => void} place */
  #show(zoom, place) {
    this.zoom = zoom;
    for (const name of SIDES) {
      this[name].scale = Math.max(zoom, this[name].least) || 1;
      place(this[name], name);
      this[name].shift(0);
    }
  }

  /** The view, for an address. */
  get text() {
    const corner = [this.x, this.y].map((side) => `${side.origin}_${Number(side.fraction.toFixed(3))}`);
    return [...corner, Number(this.zoom.toPrecision(5))].join("_");
  }

  set text(text) {
    const parts = /^(-?\d+)_([01](?:\.\d+)?)_(-?\d+)_([01](?:\.\d+)?)_(\d+(?:\.\d+)?(?:e-\d+)?)$/.exec(text);
    if (!parts || text.length > 200) {
      this.home();
      return;
    }
    const at = { x: parts.slice(1, 3), y: parts.slice(3, 5) };
    this.#show(Math.min(LARGEST_CELL, Number(parts[5])), (side, name) => side.place(BigInt(at[name][0]), Number(at[name][1]), side.start));
  }
}
