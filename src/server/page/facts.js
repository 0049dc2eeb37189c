// What stands beside the picture: the formula, the period, the fate of a claim, and files to save.
import { Channel, showRefusal } from "./api.js";
import { add, byId, saveFile } from "./legend.js";
import { WIDEST_FOLD } from "./scene.js";
import { FOLD } from "./state.js";

/** @import { GameMap } from "./map.js" */
/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */

/** Milliseconds before a slow question is asked, so that typing starts none. */
const PAUSE = 200;

/** An element that shows the answer to its latest question, and never an older one. */
export class Panel {
  #asked = "";
  #timer = 0;

  /** @param {string} route It is also the element's id. @param {string} waiting */
  constructor(route, waiting) {
    this.channel = new Channel(route);
    this.element = byId(route);
    this.waiting = waiting;
  }

  /** @template T @param {object | null} question @param {(answer: T, element: HTMLElement) => void} [show] */
  ask(question, show) {
    const { element } = this;
    if (JSON.stringify(question) === this.#asked) return;
    this.#asked = JSON.stringify(question);
    this.channel.cancel();
    clearTimeout(this.#timer);
    element.replaceChildren();
    element.ariaBusy = `${Boolean(question)}`;
    if (!question) return;
    add(element, "span", { className: "faint", textContent: this.waiting });
    this.#timer = setTimeout(async () => {
      try {
        /** @type {T} */
        const answer = await this.channel.ask(question);
        element.replaceChildren();
        show?.(answer, element);
      } catch (error) {
        if (!showRefusal(element, error)) return;
      }
      element.ariaBusy = "false";
    }, PAUSE);
  }
}

/** @param {HTMLElement} parent @param {string} evidence @param {string} text @param {"span" | "code"} [tag] */
function addFinding(parent, evidence, text, tag = "span") {
  const line = add(parent, "p");
  add(line, "span", { className: `badge ${evidence}`, textContent: evidence });
  add(line, tag, { textContent: text });
}

/** @param {HTMLElement} parent @param {string} summary @param {string} text */
function addDetails(parent, summary, text) {
  const details = add(parent, "details");
  add(details, "summary", { textContent: summary });
  add(details, "pre", { textContent: text, tabIndex: 0 });
}

/** @type {(values: string[][]) => string} */
const spoken = (values) => values.map(([name, value]) => (value.endsWith("..") ? `${name} ≥ ${value.slice(0, -2)}` : `${name} = ${value}`)).join(", ");

export class Facts {
  #formula = new Panel("formula", "Searching…");
  #period = new Panel("period", "Searching…");
  #proof = new Panel("proof", "Trying to prove it…");
  #command = new Panel("command", "…");
  #download = new Channel("download");
  #kind = /** @type {HTMLSelectElement} */ (byId("kind"));
  /** @type {Scene | null} */
  #scene = null;

  /** @param {State} state @param {GameMap} map */
  constructor(state, map) {
    this.state = state;
    this.map = map;
    this.#kind.onchange = () => state.set({ kind: this.#kind.value });
    byId("download").onclick = () => this.#save();
    byId("copy").onclick = () =>
      navigator.clipboard.writeText(byId("command").textContent ?? "").then(
        () => (byId("saved").textContent = "Copied."),
        () => getSelection()?.selectAllChildren(byId("command")),
      );
    byId("picture").addEventListener("picture", () => this.showCommand());
  }

  /** @param {Scene | null} scene */
  show(scene) {
    this.#scene = scene;
    this.#kind.value = this.state.get("kind");
    if (!this.#kind.value) this.#kind.value = "png";
    const [family, line] = [scene?.family, scene?.line];
    this.#formula.ask(scene && { ...family, grundy: scene.grundy }, (/** @type {{evidence: string, claim: string, text: string}} */ found, element) => {
      addFinding(element, found.evidence, found.claim || (found.evidence === "none" ? "no formula was found" : "it is long: see below"), found.claim ? "code" : "span");
      const scope = [family?.values.length && `For ${spoken(family.values)}.`, found.evidence === "fitted" && "True in a large table, but not proved."];
      add(element, "p", { className: "faint", textContent: scope.filter(Boolean).join(" ") });
      addDetails(element, found.evidence === "none" ? "What was tried" : "Cases and evidence", found.text);
    });
    byId("period-title").textContent = line?.question.values.length ? `Period at ${spoken(line.question.values)}` : "Period";
    this.#period.ask(line?.question ?? null, (/** @type {Record<string, string>} */ row, element) => this.#showPeriod(row, element, line?.along ?? ""));
    this.#proof.ask(scene?.claim ? { ...family, claim: scene.claim } : null, (/** @type {{standing: string, summary: string, place: string[][], text: string}} */ verdict, element) => {
      addFinding(element, verdict.standing, verdict.summary.replace(/^\w+:? ?/, ""));
      if (verdict.place.length) add(element, "button", { textContent: "Show the counterexample", onclick: () => this.#pin(verdict.place) });
      addDetails(element, verdict.standing === "proved" ? "The argument" : "Details", verdict.text);
    });
  }

  /** @param {string[][]} place */
  #pin(place) {
    this.state.set({ ...Object.fromEntries(place.map(([name, value]) => [`v.${name}`, value])), pin: "1", play: "" });
    this.map.jump(this.#scene?.cellOf(place.filter(([name]) => !this.#scene?.sliders.some((own) => own.name === name))));
  }

  /** @param {Record<string, string>} row @param {HTMLElement} element @param {string} along */
  #showPeriod(row, element, along) {
    for (const [prefix, name] of [["", "period"], ["grundy_", "Grundy period"]]) {
      const [evidence, period, preperiod] = ["evidence", "period", "preperiod"].map((column) => row[prefix + column]);
      const heaps = `${Number(row.searched).toLocaleString("en")} values of ${along}`;
      const found = `${name} ${period} from ${along} = ${preperiod}${evidence === "observed" ? `, in ${heaps}; not proved` : ""}`;
      if (evidence) addFinding(element, evidence, period ? found : evidence === "aperiodic" ? `proved to have no ${name}` : `no ${name} was found in ${heaps}`);
    }
    if (row.pattern && row.pattern.length < 200) add(add(element, "p"), "code", { textContent: row.pattern });
    const width = row.grundy_period || row.period;
    if (!width || width === "1" || BigInt(width) > WIDEST_FOLD) return;
    const fold = () => this.state.set({ x: along, y: FOLD, width, view: "", ...(!this.#scene?.outline.readsPosition && { colour: "" }) });
    add(element, "button", { id: "fold", textContent: `Fold at ${width}`, onclick: fold });
  }

  get #file() {
    const { view } = this.map;
    return view ? { ...view, kind: this.#kind.value } : null;
  }

  showCommand() {
    this.#command.ask(this.#file, (/** @type {string} */ line, element) => {
      element.textContent = line;
      byId("saved").replaceChildren();
    });
  }

  async #save() {
    const file = this.#file;
    if (!file) return;
    byId("saved").textContent = "Making the file…";
    try {
      const blob = await this.#download.ask(file, (response) => response.blob());
      saveFile(blob, { csv: "table.csv", md: "report.md" }[file.kind] ?? `heatmap.${file.kind}`);
      byId("saved").replaceChildren();
    } catch (error) {
      showRefusal(byId("saved"), error);
    }
  }
}
