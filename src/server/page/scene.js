// The state, made whole for one game: which variables lie along the sides, and the questions that follow from that.
import { Camera, both } from "./camera.js";
import { Side } from "./side.js";
import { FOLD } from "./state.js";

/** @import { Xy } from "./camera.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Outline
 * @property {[string, string][]} parameters Each with its least value.
 * @property {string[]} coordinates
 * @property {string[]} readings
 * @property {boolean} hasSides
 * @property {string} colour
 * @property {boolean} readsPosition
 * @property {string[]} notes
 */

/** @typedef {{name: string, from: bigint, value: bigint, isCoordinate: boolean}} Variable */

const FARTHEST = 10n ** 18n;
export const WIDEST_FOLD = 2000n;
const HOME_ZOOM = 20;

/** The game and its convention. @param {State} state */
export function ruleOf(state) {
  return { game: state.get("game"), flags: state.get("flags").split(",").filter(Boolean) };
}

export class Scene {
  /** @param {State} state @param {Outline} outline */
  constructor(state, outline) {
    this.outline = outline;
    this.rule = ruleOf(state);
    this.claim = state.get("claim").trim();
    /** @type {(name: string, least: bigint, offset: number, isCoordinate: boolean) => Variable} */
    const variable = (name, least, offset, isCoordinate) => {
      const from = state.number(`from.${name}`, least);
      return { name, from, value: state.number(`v.${name}`, from + BigInt(offset)), isCoordinate };
    };
    this.parameters = outline.parameters.map(([name, least], at) => variable(name, BigInt(least), 2 + 2 * at, false));
    this.coordinates = outline.coordinates.map((name) => variable(name, 0n, 5, true));
    // A colour such as `period` speaks of a whole line, which runs along the first coordinate.
    this.variables = [...this.coordinates.slice(outline.readsPosition ? 0 : 1), ...this.parameters];
    const chosen = (/** @type {string} */ side) => this.variables.find((own) => own.name === state.get(side));
    /** @type {Variable | undefined} */
    this.x = chosen("x") ?? this.variables[0];
    this.canFold = outline.readsPosition && Boolean(this.x?.isCoordinate);
    const others = this.variables.filter((own) => own !== this.x);
    this.y = state.get("y") === FOLD && this.canFold ? undefined : (others.find((own) => own === chosen("y")) ?? others.at(0));
    const width = state.number("width", 24n);
    this.width = this.canFold && !this.y ? (width < 1n ? 1n : width > WIDEST_FOLD ? WIDEST_FOLD : width) : 0n;
    this.sliders = others.filter((own) => own !== this.y);
    this.grundy = /\bgrundy/i.test(outline.colour) && outline.readings.includes("grundy");
    this.isPinned = Boolean(state.get("pin"));
    /** Scenes with the same frame share a camera. */
    this.frame = [this.x?.name, this.x?.from, this.y?.name, this.y?.from, this.width].join();
    /** And those with the same key, their pictures. */
    this.key = JSON.stringify([this.rule, this.frame, outline.colour, this.claim, fixed(this.sliders)]);
  }

  /** @param {number} room The canvas's width. */
  camera(room) {
    const { x, y, width } = this;
    /** @type {(own: Variable | undefined, first: bigint, step: bigint, cells: bigint) => Side} */
    const side = (own, first, step, cells) =>
      new Side({ name: own?.name ?? "", title: "", cells: `${own ? cells : 1n}`, steps: { first: `${first}`, step: `${step}` } }, Boolean(own) && cells > WIDEST_FOLD);
    const [across, down] = [x, y].map((own) => side(own, own?.from ?? 0n, 1n, FARTHEST + 1n));
    const sides = width ? { x: side(x, 0n, 1n, width), y: side(x, x?.from ?? 0n, width, FARTHEST / width + 1n) } : { x: across, y: down };
    // Only a heap zooms out without end. Each row of another variable is a game or a line of its own.
    const heap = width ? "y" : !this.outline.readsPosition ? "" : x?.isCoordinate ? "x" : y?.isCoordinate ? "y" : "";
    /** @param {Camera} camera */
    const leastScales = (camera) =>
      both((name) => {
        const whole = camera[name].length / Number(camera[name].cells);
        return !camera[name].isEndless ? Math.min(whole, 28) : name === heap ? whole : 1;
      });
    return new Camera(sides, leastScales, width ? Math.min(28, (room - 100) / Number(width)) : HOME_ZOOM);
  }

  /** The question for the cells from `first` to `last`. @param {Xy<bigint>} first @param {Xy<bigint>} last */
  region(first, last) {
    const { x, y, width } = this;
    /** @type {(own: Variable | undefined, low: bigint, high: bigint) => string[][]} */
    const range = (own, low, high) => (own ? [[own.name, `${own.from + low}..${own.from + high}`]] : []);
    const ranges = width ? range(x, first.y * width, (last.y + 1n) * width - 1n) : [...range(y, first.y, last.y), ...range(x, first.x, last.x)];
    return { ...this.rule, values: [...fixed(this.sliders), ...ranges], colour: this.outline.colour, claim: this.claim, grundy: this.grundy, fold: width ? Number(width) : null };
  }

  /** Whether the server draws it the other way round, as it does to have the heap across. */
  get isTurned() {
    return this.outline.readsPosition && Boolean(this.y?.isCoordinate && !this.x?.isCoordinate);
  }

  /** The values at a cell, as the state holds them. @param {Xy<bigint>} cell @returns {Record<string, string>} */
  valuesAt(cell) {
    const { x, y, width } = this;
    return { ...(x && { [`v.${x.name}`]: `${x.from + cell.x + cell.y * width}` }), ...(y && { [`v.${y.name}`]: `${y.from + cell.y}` }) };
  }

  /** The cell with these values, and the present ones of other variables, if it is in the picture. @param {string[][]} values */
  cellOf(values) {
    const { x, y, width } = this;
    const value = (/** @type {Variable} */ own) => BigInt(values.find(([name]) => name === own.name)?.[1] ?? own.value);
    const [across, down] = [x, y].map((own) => (own ? value(own) - own.from : 0n));
    if (across < 0n || down < 0n || across > FARTHEST || down > FARTHEST || this.sliders.some((own) => value(own) !== own.value)) return null;
    return width ? { x: across % width, y: across / width } : { x: across, y: down };
  }

  /** A part of a position, with the name of each coordinate. @param {string[]} part */
  named(part) {
    return this.coordinates.map((own, at) => [own.name, part[at]]);
  }

  /** The question about a position of the game that the parameters' values give. @param {string[][]} parts */
  position(parts) {
    const heaps = parts.length > 1 ? parts.map(spelt).join(",") : null;
    return { ...this.rule, values: [...fixed(this.parameters), ...(heaps ? [] : this.named(parts[0]))], heaps };
  }

  /** The question about one line of that game, and the coordinate that it runs along. */
  get line() {
    const along = (this.outline.readsPosition && [this.x, this.y].find((own) => own?.isCoordinate)) || this.coordinates[0];
    const values = fixed([...this.parameters, ...this.coordinates].filter((own) => own !== along));
    return { along: along.name, question: { ...this.rule, values, grundy: this.grundy } };
  }

  /** The question about every game and position that the sides run through, and every value of the other coordinates. */
  get family() {
    const open = [this.y, this.x].flatMap((own) => (own && (!own.isCoordinate || own.from) ? [[own.name, `${own.from}..`]] : []));
    return { ...this.rule, values: [...fixed(this.sliders.filter((own) => !own.isCoordinate)), ...open] };
  }
}

/** @param {Variable[]} variables */
function fixed(variables) {
  return variables.map((own) => [own.name, `${own.value}`]);
}

/** A part of a position, as a rule writes it. @param {string[]} part */
export function spelt(part) {
  return part.length > 1 ? `(${part})` : part[0];
}
