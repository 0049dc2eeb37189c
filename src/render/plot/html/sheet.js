// A picture as nimscope computed it. A tile is one cell, or a block of cells that it has pooled.
import { both } from "./camera.js";
import { valueAt, within } from "./side.js";

/** @import { Xy } from "./camera.js" */
/** @import { Axis } from "./side.js" */

/**
 * Arrays with an entry for each tile are deflated, and in base 64.
 * @typedef {object} SheetData
 * @property {Axis & {pool: string, tiles: number}} x
 * @property {Axis & {pool: string, tiles: number}} y
 * @property {string} title
 * @property {string} subtitle
 * @property {string | null} game If the title does not name it.
 * @property {string[]} fixed The variables that are the same in every cell.
 * @property {boolean} folded Whether a cell's heap is the sum of its two values.
 * @property {string} heading
 * @property {[string, string][]} swatches
 * @property {{colours: string[], ticks: [number, string][]} | null} bar
 * @property {{lines: number[][][], colour: string, label: string} | null} guide
 * @property {string | null} note
 * @property {string} texts The distinct values and moves.
 * @property {string} codes Each tile's place among the values.
 * @property {string | null} moveCodes
 * @property {string | null} failures In how many cells of each tile a claim is false.
 * @property {number | null} largest The tile with the largest number.
 */

/** @typedef {[letter: string, readout: string, colour: [number, number, number]]} Value */

/** @param {string} text */
function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

export class Sheet {
  /** @type {Value[]} */
  values = [];
  /** @type {string[] | null} */
  moves = null;
  codes = new Uint32Array();
  moveCodes = new Uint32Array();
  /** The tiles in which the claim is false, and the cells in all; `null` if no claim was evaluated. @type {number[] | null} */
  failures = null;
  failing = 0;

  /**
   * @param {SheetData} data
   * @param {Xy<bigint>} [corner] The cell of the view at which it begins.
   * @param {boolean} [isTurned] Whether the view has its sides the other way round.
   */
  constructor(data, corner = { x: 0n, y: 0n }, isTurned = false) {
    const axes = isTurned ? { x: data.y, y: data.x } : data;
    this.data = data;
    this.sides = both((name) => {
      const [first, cells] = [corner[name], BigInt(axes[name].cells)];
      // `stride` is the distance in `codes` from a tile to the next.
      const stride = axes[name] === data.x ? 1 : data.x.tiles;
      return { ...axes[name], first, last: first + cells - 1n, pool: BigInt(axes[name].pool), stride };
    });
  }

  async load() {
    const { texts, codes, moveCodes, failures } = this.data;
    const [spelt, tiles, moves, counts] = await Promise.all([texts, codes, moveCodes, failures].map((text) => (text ? unpack(text) : new ArrayBuffer(0))));
    [this.values, this.moves] = JSON.parse(new TextDecoder().decode(spelt));
    [this.codes, this.moveCodes] = [new Uint32Array(tiles), new Uint32Array(moves)];
    this.failures = failures ? [] : null;
    new Float64Array(counts).forEach((count, tile) => {
      if (count > 0) this.failures?.push(tile);
      this.failing += count;
    });
    return this;
  }

  get isPooled() {
    return this.sides.x.pool * this.sides.y.pool > 1n;
  }

  /** `null` for a cell that it does not hold. @param {Xy<bigint>} cell */
  tileOf(cell) {
    const { x, y } = both((name) => {
      const { first, last, pool, stride } = this.sides[name];
      return cell[name] < first || cell[name] > last ? NaN : Number((cell[name] - first) / pool) * stride;
    });
    return Number.isNaN(x + y) ? null : x + y;
  }

  /** The first cell of a tile. @param {number} tile */
  cellOf(tile) {
    return both((name) => {
      const { first, pool, stride, tiles } = this.sides[name];
      return first + BigInt(Math.floor(tile / stride) % tiles) * pool;
    });
  }

  /** The variables, value and move of a tile. @param {number} tile */
  describe(tile) {
    const corner = this.cellOf(tile);
    const { x, y } = both((name) => {
      const { first, last, pool, steps, name: variable, title } = this.sides[name];
      const [from, to] = [corner[name], within(corner[name] + pool - 1n, first, last)].map((cell) => valueAt(steps, cell - first));
      return { variable, from, text: `${this.data.folded ? title : variable} = ${from === to ? from : `${from}..${to}`}` };
    });
    const isOneHeap = this.data.folded && !this.isPooled;
    const place = isOneHeap ? [`${x.variable} = ${x.from + y.from}`] : [y, x].filter((own) => own.variable).map((own) => own.text);
    const parts = [[...this.data.fixed, ...place].join(", "), this.values[this.codes[tile]][1], this.moves?.[this.moveCodes[tile]]];
    return parts.filter(Boolean).join(" · ");
  }

  /** The failing tile that comes after `cell`, or before it, going round. @param {Xy<bigint> | null} cell @param {1 | -1} direction */
  nextFailure(cell, direction) {
    const [all, here] = [this.failures ?? [], (cell && this.tileOf(cell)) ?? -1];
    return direction > 0 ? (all.find((tile) => tile > here) ?? all.at(0)) : (all.findLast((tile) => tile < here) ?? all.at(-1));
  }
}
