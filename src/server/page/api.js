// Asking the server, and showing why it could not answer.
import { add } from "./legend.js";

/** @typedef {{cause: string, place?: string, fixes: string[], marked?: [string, string, string] | null}} Failure */

export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.cause);
    this.failure = failure;
  }
}

/** Asks one thing at a time. A new question closes the connection of the last, and so stops its work. */
export class Channel {
  #controller = new AbortController();

  /** @param {string} route */
  constructor(route) {
    this.route = route;
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /**
   * A question that has been replaced fails with an `AbortError`, even if its answer came.
   * @template T @param {object} question @param {(response: Response) => Promise<T>} [read] @returns {Promise<T>}
   */
  async ask(question, read = (response) => response.json()) {
    this.cancel();
    const { signal } = this.#controller;
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question), signal };
    try {
      const response = await fetch(`api/${this.route}`, options).catch(() => {
        throw new Refusal({ cause: "the server does not answer", fixes: ["start it again with `nimscope serve`"] });
      });
      if (response.ok) return await read(response);
      if (response.headers.get("Content-Type") === "application/json") throw new Refusal(await response.json());
      throw new Refusal({ cause: response.status === 413 ? "this is too long for the explorer" : await response.text(), fixes: [] });
    } finally {
      signal.throwIfAborted();
    }
  }
}

/** Writes `text` with what it has between backticks as code. @param {HTMLElement} parent @param {string} text */
function addProse(parent, text) {
  text.split("`").forEach((textContent, at) => add(parent, at % 2 ? "code" : "span", { textContent }));
}

/**
 * Replaces what `parent` holds with a refusal, and gives that back. It ignores a question that was replaced.
 * @param {HTMLElement} parent @param {unknown} error @param {string} [shown] A text that is marked elsewhere.
 */
export function showRefusal(parent, error, shown) {
  if (error instanceof DOMException && error.name === "AbortError") return null;
  if (!(error instanceof Refusal)) throw error;
  const { cause, place, fixes, marked } = error.failure;
  parent.replaceChildren();
  addProse(add(parent, "p", { className: "error" }), place ? `At ${place}: ${cause}` : cause);
  if (marked && marked.join("") !== shown) addMarked(add(add(parent, "p"), "code"), marked);
  for (const fix of fixes) addProse(add(parent, "p", { className: "faint" }), fix);
  return error.failure;
}

/** @param {HTMLElement} parent @param {[string, string, string]} marked */
export function addMarked(parent, [before, at, after]) {
  parent.append(before);
  add(parent, "mark", { textContent: at || " " });
  parent.append(after);
}
