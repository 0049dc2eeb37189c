// The results beside the picture: the formula, the period, and the verdict on the user's claim.
import { showFailure } from "./api.js";
import { add, byId } from "./legend.js";
import { Panel, addDetails, addFinding } from "./panel.js";
import { WIDEST_FOLD, valuesText } from "./scene.js";
import { FOLD } from "./state.js";

/** @import { Failure } from "./api.js" */
/** @import { GameMap } from "./map.js" */
/** @import { Cases, Entry } from "./pattern.js" */
/** @import { Scene, Values } from "./scene.js" */
/** @import { State } from "./state.js" */

/** @typedef {{evidence: string, claim: string, text: string, cases: Cases | null, strategies: Entry[][]}} Formula */
/** @typedef {{standing: string, summary: string, place: Values, text: string, obstacle: Failure | null}} Verdict */
/** @typedef {Record<string, string>} PeriodRow A row of `nimscope periods`, by the names of its columns. */

/** A repeated word with more characters than this is not shown. */
const LONGEST_PATTERN = 200;

/**
 * Returns the widths at which a period lines up in columns, or in every few rows: itself and its divisors, longest first.
 * @param {string} period
 */
function widthsFor(period) {
  const widths = [];
  for (let width = WIDEST_FOLD; period && width > 1n; width--) {
    if (BigInt(period) % width === 0n) widths.push(Number(width));
  }
  return widths;
}

export class Facts {
  #formula = new Panel("formula", "Searching…");
  #period = new Panel("period", "Searching…");
  #proof = new Panel("proof", "Trying to prove it…");
  /** @type {Scene | null} */
  #scene = null;

  /**
   * @param {State} state
   * @param {GameMap} map
   * @param {object} hooks
   * @param {(widths: number[]) => void} hooks.onWidths Is told the widths that suit the period.
   * @param {(formula: Formula | null) => void} hooks.onFormula Is told of each formula, and when it no longer holds.
   */
  constructor(state, map, { onWidths, onFormula }) {
    this.state = state;
    this.map = map;
    this.onWidths = onWidths;
    this.onFormula = onFormula;
  }

  clear() {
    this.#scene = null;
    for (const panel of [this.#formula, this.#period, this.#proof]) panel.clear();
    byId("period-title").textContent = "Period";
    this.onWidths([]);
    this.onFormula(null);
  }

  clearVerdict() {
    this.#proof.clear();
  }

  /** @param {Scene} scene */
  show(scene) {
    const { family, line, claim, grundy } = scene;
    this.#scene = scene;
    const isNewFamily = this.#formula.ask({ question: { ...family, grundy } }, (/** @type {Formula} */ formula, element) => {
      this.#showFormula(formula, element, scene);
      this.onFormula(formula);
    });
    if (isNewFamily) this.onFormula(null);
    byId("period-title").textContent = line.question.values.length ? `Period at ${valuesText(line.question.values)}` : "Period";
    const isNewLine = this.#period.ask({ question: line.question }, (/** @type {PeriodRow} */ row, element) => {
      this.#showPeriod(row, element, line.along);
    });
    if (isNewLine) this.onWidths([]);
    if (!claim) {
      this.clearVerdict();
      return;
    }
    this.#proof.ask({ question: { ...family, claims: [claim] } }, (/** @type {Verdict} */ verdict, element) => {
      this.#showVerdict(verdict, element, scene);
    });
  }

  /**
   * @param {Formula} formula
   * @param {HTMLElement} element
   * @param {Scene} scene
   */
  #showFormula({ evidence, claim, text }, element, scene) {
    const isFound = evidence !== "none";
    if (claim) addFinding(element, evidence, claim, "code");
    else addFinding(element, evidence, isFound ? "it is long: see below" : "no formula was found");
    const caveat = evidence === "fitted" ? " True in a large table, but not proved." : "";
    add(element, "p", { className: "faint", textContent: `For ${scene.familyText}.${caveat}` });
    addDetails(element, isFound ? "Cases and evidence" : "What was tried", text);
  }

  /**
   * @param {Verdict} verdict
   * @param {HTMLElement} element
   * @param {Scene} scene
   */
  #showVerdict({ standing, summary, place, text, obstacle }, element, scene) {
    addFinding(element, standing, summary);
    add(element, "p", { className: "faint", textContent: `This verdict covers all of ${scene.familyText}, in view or not.` });
    if (place.length) add(element, "button", { textContent: "Show the counterexample", onclick: () => this.#pin(place) });
    if (obstacle) showFailure(add(element, "div"), obstacle);
    else addDetails(element, standing === "proved" ? "The argument" : "Details", text);
  }

  /** @param {Values} place */
  #pin(place) {
    const scene = this.#scene;
    const onAxes = place.filter(([name]) => !scene?.sliders.some((slider) => slider.name === name));
    this.state.set({ ...Object.fromEntries(place.map(([name, value]) => [`v.${name}`, value])), pin: "1", play: "" });
    this.map.jump(scene?.cellOf(onAxes));
  }

  /**
   * @param {PeriodRow} row
   * @param {HTMLElement} element
   * @param {string} along
   */
  #showPeriod(row, element, along) {
    const searched = `${Number(row.searched).toLocaleString("en")} values of ${along}`;
    for (const [prefix, name] of Object.entries({ "": "period", grundy_: "Grundy period" })) {
      const [evidence, period, preperiod] = ["evidence", "period", "preperiod"].map((column) => row[prefix + column]);
      const caveat = evidence === "observed" ? `, in ${searched}; not proved` : "";
      if (period) addFinding(element, evidence, `${name} ${period} from ${along} = ${preperiod}${caveat}`);
      else if (evidence === "aperiodic") addFinding(element, evidence, `proved to have no ${name}`);
      else if (evidence) addFinding(element, evidence, `no ${name} was found in ${searched}`);
    }
    if (row.pattern && row.pattern.length < LONGEST_PATTERN) add(add(element, "p"), "code", { textContent: row.pattern });
    const widths = widthsFor(row.grundy_period || row.period);
    this.onWidths(widths);
    const buttons = add(element, "p", { className: "buttons", id: "folds" });
    for (const [index, width] of widths.entries()) {
      const label = `Fold at ${width}`;
      const button = add(buttons, "button", { textContent: index ? `${width}` : label, ariaLabel: label });
      button.onclick = () => this.#fold(along, width);
      if (!index) button.id = "fold";
    }
  }

  /**
   * @param {string} along
   * @param {number} width
   */
  #fold(along, width) {
    // A colour such as `period` has no value for a heap, so the usual one replaces it.
    const colour = this.#scene?.outline.readsPosition ? this.state.get("colour") : "";
    this.state.set({ x: along, y: FOLD, width: `${width}`, view: "", colour });
  }
}
