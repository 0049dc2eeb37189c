// All that the page shows, kept in its address.
//
// game, flags, colour, claim   as typed
// x, y                         the variables along the sides; y is FOLD for one game wrapped at `width`
// v.NAME, from.NAME            a variable's value, and where its axis starts
// view                         the camera
// pin, play                    whether the values are a pinned cell, and who began and the moves chosen from there

export const FOLD = "-fold";

/** Changes of one kind that come quicker than this are one step for Back. */
const BURST = 1200;

export class State {
  #entries = new URLSearchParams(location.hash.slice(1));
  #last = { kind: "", time: 0 };
  #timer = 0;

  /** @param {(isRestored: boolean) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    addEventListener("popstate", () => {
      clearTimeout(this.#timer);
      [this.#entries, this.#last.kind] = [new URLSearchParams(location.hash.slice(1)), ""];
      onChange(true);
    });
  }

  get keys() {
    return [...this.#entries.keys()];
  }

  /** @param {string} key */
  get(key) {
    return this.#entries.get(key) ?? "";
  }

  /** @param {string} key @param {bigint} otherwise */
  number(key, otherwise) {
    return /^-?\d{1,38}$/.test(this.get(key)) ? BigInt(this.get(key)) : otherwise;
  }

  /** Changes the address alone. An empty value removes its key. @param {Record<string, string>} changes */
  note(changes) {
    for (const [key, value] of Object.entries(changes)) {
      if (value || key === "game") this.#entries.set(key, value);
      else this.#entries.delete(key);
    }
    clearTimeout(this.#timer);
    // Browsers limit how often the address may change.
    this.#timer = setTimeout(() => this.#save(), 150);
  }

  /** @param {Record<string, string>} changes @param {string} [kind] For typing and dragging. */
  set(changes, kind = "") {
    const isBurst = kind && kind === this.#last.kind && performance.now() - this.#last.time < BURST;
    this.#last = { kind, time: performance.now() };
    if (!isBurst) this.#save();
    this.note(changes);
    if (!isBurst) history.pushState(null, "", `#${this.#entries}`);
    this.onChange(false);
  }

  #save() {
    history.replaceState(null, "", `#${this.#entries}`);
  }
}
