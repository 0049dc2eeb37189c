// The pinned cell: why it wins or loses, its moves on the picture, and a game from there against perfect play.
import { Channel, showRefusal } from "./api.js";
import { both } from "./camera.js";
import { Panel } from "./facts.js";
import { add, byId, counted } from "./legend.js";
import { outline } from "./paint.js";
import { spelt } from "./scene.js";

/** @import { Xy } from "./camera.js" */
/** @import { Pen } from "./paint.js" */
/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * @typedef {"wins" | "loses" | "draws" | "scores"} Standing
 * @typedef {{part: number, label: string, leaves: string[][], points: string, isBest: boolean, reply: Standing}} Move
 * @typedef {{standing: Standing, count: number | null, moves: Move[]}} Turn
 * @typedef {{parts: string[][], turn: Turn, isYours: boolean, lead: bigint, log: string[]}} Match
 */

const [PIN, BEST, OTHER] = ["#d6249f", "#0a9a4a", "#5c6675"];
/** How far into its cell a move ends, so that the letter stays clear. */
const CORNER = 0.2;
const MOST_KEPT = 2000;

/** @type {(parts: string[][]) => string} */
const written = (parts) => parts.map(spelt).join(" + ") || "nothing";

export class Play {
  #why = new Panel("why", "…");
  #channel = new Channel("turn");
  /** The address holds only the choices, so a game is played again from its start after each. @type {Map<string, Turn>} */
  #turns = new Map();
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Match | null} */
  #match = null;
  #isHinted = false;

  /** @param {State} state @param {() => void} redraw */
  constructor(state, redraw) {
    this.state = state;
    this.redraw = redraw;
    const set = (/** @type {string} */ play) => {
      state.set({ play });
      byId("standing").focus();
    };
    byId("play").onclick = () => set("first");
    byId("play-second").onclick = () => set("second");
    byId("stop").onclick = () => set("");
    byId("undo").onclick = () => set(this.#choices.slice(0, -1).join("."));
    byId("hint").onclick = () => {
      this.#isHinted = true;
      this.#showMatch();
    };
    byId("unpin").onclick = () => {
      state.set({ pin: "", play: "" });
      byId("map").focus();
    };
  }

  /** Who began, and then the place of each of the user's moves in its list. */
  get #choices() {
    return this.state.get("play").split(".").filter(Boolean);
  }

  /** @param {Scene | null} scene */
  async show(scene) {
    [this.#scene, this.#match, this.#isHinted] = [scene?.isPinned ? scene : null, null, false];
    this.#channel.cancel();
    const [start, isPlaying] = [[scene?.coordinates.map((own) => `${own.value}`) ?? []], this.#choices.length > 0];
    byId("pinned").hidden = !this.#scene;
    for (const id of ["play", "play-second"]) byId(id).hidden = isPlaying;
    for (const id of ["undo", "hint", "stop"]) byId(id).hidden = !isPlaying;
    for (const id of ["moves", "log"]) byId(id).replaceChildren();
    byId("standing").textContent = "…";
    this.#why.ask(this.#scene && !isPlaying ? this.#scene.position(start) : null, (/** @type {string} */ text, element) => (element.textContent = text));
    this.redraw();
    if (!scene?.isPinned) return;
    byId("position").textContent = [...scene.parameters, ...scene.coordinates].map((own) => `${own.name} = ${own.value}`).join(", ");
    try {
      const match = await this.#replay(scene, start);
      if (scene !== this.#scene) return;
      this.#match = match;
      this.#showMatch();
    } catch (error) {
      showRefusal(byId("standing"), error);
    }
  }

  /** @param {Scene} scene @param {string[][]} parts @param {number} side @returns {Promise<Turn>} */
  async #turn(scene, parts, side) {
    const question = { ...scene.position(parts), side: scene.outline.hasSides ? side : 0 };
    const key = JSON.stringify(question);
    /** @type {Turn} */
    const turn = this.#turns.get(key) ?? (await this.#channel.ask(question));
    if (scene !== this.#scene) throw new DOMException("Another position is shown.", "AbortError");
    if (this.#turns.size >= MOST_KEPT) this.#turns.clear();
    this.#turns.set(key, turn);
    return turn;
  }

  /** @param {Scene} scene @param {string[][]} parts @returns {Promise<Match>} */
  async #replay(scene, parts) {
    const [opening, ...choices] = this.#choices;
    const match = { parts, turn: await this.#turn(scene, parts, 0), isYours: opening !== "second", lead: 0n, log: /** @type {string[]} */ ([]) };
    for (let side = 1; opening; side = 1 - side) {
      const { moves } = match.turn;
      const move = match.isYours ? moves[Number(choices.shift())] : (moves.find((own) => own.isBest) ?? moves[0]);
      if (!move) break;
      match.parts = match.parts.toSpliced(move.part, 1, ...move.leaves);
      match.lead += BigInt(move.points) * (match.isYours ? 1n : -1n);
      match.log.push(`${match.isYours ? "You leave" : "nimscope leaves"} ${written(match.parts)}${move.reply === "scores" ? `, for ${move.points}` : ""}.`);
      match.isYours = !match.isYours;
      match.turn = match.parts.length ? await this.#turn(scene, match.parts, side) : { standing: move.reply, count: 0, moves: [] };
    }
    return match;
  }

  /** @param {Match} match */
  #summary({ parts, turn: { standing, count, moves }, isYours, lead }) {
    const best = moves.filter((own) => own.isBest).length;
    const mover = this.#scene?.outline.hasSides ? "Left, moving first," : "The player to move";
    const all = count === null ? "more moves than can be listed" : counted(count, "move") + (count > moves.length ? `, of which ${moves.length} are shown` : "");
    if (!this.#choices.length) return `${mover} ${standing === "scores" ? "" : `${standing}, and `}has ${all}.${best ? " The best are drawn in green." : ""}`;
    if (count === 0 && standing === "scores") return `Play is over, and you end ${lead ? `${lead < 0n ? -lead : lead} ${lead < 0n ? "behind" : "ahead"}` : "level"}.`;
    if (count === 0) return `${isYours ? "You have" : "nimscope has"} no move, so you ${(standing === "wins") === isYours ? "win" : "lose"}.`;
    if (!moves.length) return "There are too many moves to list, so play cannot go on.";
    const hint = { wins: "The marked moves win.", loses: "Every move loses against best play.", draws: "The marked moves keep the draw.", scores: "The marked moves are best." };
    return this.#isHinted ? hint[standing] : `Your move from ${written(parts)}. Choose what to leave, here or on the picture.`;
  }

  #showMatch() {
    const match = this.#match;
    if (!match) return;
    byId("standing").textContent = this.#summary(match);
    for (const id of ["moves", "log"]) byId(id).replaceChildren();
    for (const textContent of match.log) add(byId("log"), "li", { textContent });
    byId("log").scrollTop = byId("log").scrollHeight;
    Object.assign(byId("undo"), { disabled: this.#choices.length < 2 });
    Object.assign(byId("hint"), { disabled: !match.turn.moves.length });
    for (const [index, move] of this.#choices.length ? match.turn.moves.entries() : []) {
      const [isMarked, from] = [this.#isHinted && move.isBest, match.parts.length > 1 ? `${spelt(match.parts[move.part])} → ` : ""];
      const textContent = `${from}${written(move.leaves)}${isMarked ? " ✓" : ""}`;
      add(byId("moves"), "button", { textContent, className: isMarked ? "best" : "", onclick: () => (this.#choose(index), byId("standing").focus()) });
    }
    this.redraw();
  }

  /** @param {number} index */
  #choose(index) {
    this.state.set({ play: [...this.#choices, index].join(".") });
  }

  /** In a game, a cell that a move leaves makes that move. Any other is pinned. @param {Scene} scene @param {Xy<bigint>} cell */
  pick(scene, cell) {
    const isThere = (/** @type {string[]} */ part) => {
      const own = scene.cellOf(scene.named(part));
      return own?.x === cell.x && own.y === cell.y;
    };
    const index = this.#choices.length ? (this.#match?.turn.moves.findIndex((move) => move.leaves.length === 1 && isThere(move.leaves[0])) ?? -1) : -1;
    if (index >= 0) this.#choose(index);
    else this.state.set({ ...scene.valuesAt(cell), pin: "1", play: "" });
  }

  /** @param {Pen} pen @param {Viewer} viewer @param {Scene} shown */
  draw(pen, { camera, sheet }, shown) {
    const [scene, match] = [this.#scene, this.#match];
    if (scene?.key !== shown.key) return;
    const cellOf = (/** @type {string[]} */ part) => scene.cellOf(scene.named(part));
    const showsBest = this.#isHinted || !this.#choices.length;
    const moves = scene.outline.readsPosition ? (match?.turn.moves ?? []) : [];
    for (const move of moves.toSorted((a, b) => Number(a.isBest) - Number(b.isBest))) {
      const [from, isBest] = [match && cellOf(match.parts[move.part]), showsBest && move.isBest];
      for (const to of move.leaves.map(cellOf)) {
        if (!from || !to) continue;
        const [a, b] = [from, to].map((cell) => both((name) => camera[name].pixelOf(cell[name], CORNER)));
        // A slight bow keeps the moves along one row apart.
        const bow = Math.min(0.25, 60 / (Math.hypot(a.x - b.x, a.y - b.y) || 1));
        pen.beginPath();
        if (isBest || moves.length <= 12) {
          pen.moveTo(a.x, a.y);
          pen.quadraticCurveTo((a.x + b.x) / 2 + (a.y - b.y) * bow, (a.y + b.y) / 2 + (b.x - a.x) * bow, b.x, b.y);
        }
        pen.moveTo(b.x + 3, b.y);
        pen.arc(b.x, b.y, 3, 0, 2 * Math.PI);
        for (const [strokeStyle, lineWidth] of [["#fff", isBest ? 6 : 4], [isBest ? BEST : OTHER, isBest ? 3.5 : 2]]) Object.assign(pen, { strokeStyle, lineWidth }).stroke();
      }
    }
    for (const cell of match?.parts.map(cellOf) ?? [scene.cellOf([])]) if (cell) outline(pen, camera, sheet, cell, PIN, 10);
  }
}
