// The fields that change the state.
import { Channel, addMarked, showRefusal } from "./api.js";
import { add, byId } from "./legend.js";
import { FOLD } from "./state.js";

/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */

/** @type {Record<string, Record<string, string>>} */
export const EXAMPLES = {
  "Take 1, 2 or k": { game: "1,2,k", "from.k": "3" },
  "Take a power of k": { game: "powers(k)" },
  "Take 4, 6, 11 or 14": { game: "4,6,11,14", width: "17" },
  "Take a square": { game: "squares", width: "65" },
  "Take up to half": { game: "1..n/2", colour: "grundy", width: "32" },
  "Periods of a, b, a+b": { game: "a,b,a+b", colour: "period" },
  Kayles: { game: "kayles", colour: "grundy", width: "12" },
  "Wythoff's game": { game: "(x,y) -> {(x-i,y), (x,y-i), (x-i,y-i)} for i in 1.." },
  "Fibonacci Nim": { game: "(n,m) -> (n-i,2i) for i in 1..m" },
  "Vector moves": { game: "(2,6),(3,3),(6,1),(19,6)", view: "0_0_0_0_4" },
  "Two sides": { game: "left: 1,k; right: 2,3" },
  "For points": { game: "1,4,k", flags: "score" },
};

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/** Leaves the caret alone where nothing changes. @param {HTMLInputElement} input @param {string} value */
function fill(input, value) {
  if (input.value !== value) input.value = value;
}

export class Controls {
  #numbers = new Channel("number");
  #flags = [...byId("flags").querySelectorAll("input")];
  /** The variables' fields are made anew only when they are other ones, so that a slider survives its own drag. */
  #layout = "";
  /** @type {((scene: Scene) => void)[]} */
  #updates = [];

  /** @param {State} state @param {(value: string) => void} goTo */
  constructor(state, goTo) {
    this.state = state;
    for (const id of ["game", "colour", "claim"]) field(id).oninput = () => state.set({ [id]: field(id).value, ...(id === "game" && { play: "" }) }, id);
    for (const id of ["x", "y"]) field(id).onchange = () => state.set({ [id]: field(id).value, view: "" });
    field("game").onscroll = () => (byId("marks").scrollLeft = field("game").scrollLeft);
    byId("flags").onchange = () => state.set({ flags: this.#flags.filter((box) => box.checked).map((box) => box.value).join(), play: "" });
    for (const textContent of Object.keys(EXAMPLES)) add(byId("examples"), "option", { textContent });
    field("examples").onchange = () => {
      const example = EXAMPLES[field("examples").value];
      if (example) state.set({ ...Object.fromEntries(state.keys.map((key) => [key, ""])), ...example }, "example");
    };
    field("go").onkeydown = (event) => {
      if (event.key === "Enter") this.#read(field("go"), goTo);
    };
  }

  /** A number may be written as in a rule: 10^18. @param {HTMLInputElement} input @param {(value: string) => void} use */
  #read(input, use) {
    this.#numbers.ask({ claim: input.value }).then(use, (error) => showRefusal(byId("problem"), error));
  }

  /** What needs no answer from the server. */
  showTexts() {
    for (const id of ["game", "colour", "claim"]) fill(field(id), this.state.get(id));
    for (const box of this.#flags) box.checked = this.state.get("flags").split(",").includes(box.value);
    field("examples").value = Object.keys(EXAMPLES).find((name) => EXAMPLES[name].game === this.state.get("game")) ?? "";
    byId("marks").replaceChildren();
  }

  /** @param {unknown} error */
  showError(error) {
    const failure = showRefusal(byId("problem"), error, this.state.get("game"));
    if (!failure) return false;
    const text = failure.marked?.join("");
    if (failure.marked && text === this.state.get("game")) addMarked(byId("marks"), failure.marked);
    for (const id of ["game", "colour"]) field(id).ariaInvalid = `${text === field(id).value}`;
    byId("marks").scrollLeft = field("game").scrollLeft;
    return true;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { outline, variables, x, y } = scene;
    byId("problem").replaceChildren();
    for (const id of ["game", "colour"]) field(id).ariaInvalid = "false";
    for (const textContent of outline.notes) add(byId("problem"), "p", { className: "faint", textContent });
    field("colour").placeholder = outline.colour;
    const layout = JSON.stringify([variables.map((own) => own.name), x?.name, y?.name, outline.readings]);
    if (layout !== this.#layout) this.#build(scene);
    this.#layout = layout;
    for (const update of this.#updates) update(scene);
  }

  /** @param {Scene} scene */
  #build({ outline, variables, sliders, x, y, width, canFold }) {
    const options = variables.map((own) => new Option(own.name));
    byId("x").replaceChildren(...options);
    byId("y").replaceChildren(...variables.filter((own) => own !== x).map((own) => new Option(own.name)), ...(canFold ? [new Option("fold one game", FOLD)] : []));
    [field("x").value, field("y").value] = [x?.name ?? "", y?.name ?? FOLD];
    byId("colours").replaceChildren(...outline.readings.map((name) => new Option(name)));
    byId("variables").replaceChildren();
    this.#updates = [];
    /** @type {(scene: Scene, name: string) => {from: bigint, value: bigint}} */
    const find = (scene, name) => scene.variables.filter((own) => own.name === name)[0];
    if (width) this.#addNumber("width", "width", (scene) => [scene.width, 1n]);
    for (const { name } of sliders) this.#addNumber(name, `v.${name}`, (scene) => [find(scene, name).value, find(scene, name).from]);
    for (const own of [y, x]) if (own) this.#addNumber(`${own.name} from`, `from.${own.name}`, (scene) => [find(scene, own.name).from]);
  }

  /**
   * A field for any number, with a slider if it has a least value.
   * @param {string} label @param {string} key @param {(scene: Scene) => [value: bigint, least?: bigint]} read
   */
  #addNumber(label, key, read) {
    const parent = add(byId("variables"), "label", { textContent: label });
    const text = add(parent, "input", { id: key, className: "number", autocomplete: "off" });
    const slider = add(parent, "input", { id: `${key}.slider`, type: "range", min: "0", max: "100", ariaLabel: label });
    /** The value at its left end. */
    let base = 0n;
    const set = (/** @type {string} */ value) => this.state.set({ [key]: value, play: "" }, key);
    text.onchange = () => this.#read(text, set);
    slider.oninput = () => set(`${base + BigInt(slider.value)}`);
    this.#updates.push((scene) => {
      const [value, least] = read(scene);
      if (value < base || value > base + 100n || base === 0n) base = least !== undefined && value >= least && value <= least + 100n ? least : value - 50n;
      Object.assign(slider, { hidden: least === undefined, value: `${value - base}`, ariaValueText: `${value}` });
      fill(text, `${value}`);
    });
  }
}
