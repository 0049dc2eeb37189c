// The panel of the pinned position: why it wins or loses, and a game from there against best play.
import { showError, showFailure } from "./api.js";
import { drawPosition } from "./arrows.js";
import { field } from "./controls.js";
import { add, byId, counted } from "./legend.js";
import { Referee, moveText, pointsOf, positionText } from "./match.js";
import { Panel } from "./panel.js";
import { partText } from "./scene.js";

/** @import { Xy } from "./camera.js" */
/** @import { GameMap } from "./map.js" */
/** @import { Match, Move, Script } from "./match.js" */
/** @import { Pen } from "./paint.js" */
/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */
/** @import { Strategy } from "./strategy.js" */
/** @import { Viewer } from "./viewer.js" */

const SIDE_NAMES = ["Left", "Right"];

const HINT_REASONS = { wins: "That wins.", draws: "That keeps the draw.", scores: "That gives the best score.", loses: "" };

export class Play {
  #why = new Panel("why", "…");
  #referee = new Referee();
  /** Counts the calls of `show`, so that an answer for an earlier one can be dropped. */
  #version = 0;
  /**
   * The scene, if it has a pinned position.
   * @type {Scene | null}
   */
  #scene = null;
  /** @type {Match | null} */
  #match = null;
  #isHinted = false;
  /** Whether the picture should pan to the next position that is shown. */
  #followsGame = false;

  /**
   * @param {State} state
   * @param {GameMap} map
   * @param {Strategy} strategy
   */
  constructor(state, map, strategy) {
    this.strategy = strategy;
    this.state = state;
    this.map = map;
    byId("play").onclick = () => this.#setRecord(["first"]);
    byId("play-second").onclick = () => this.#setRecord(["second"]);
    byId("stop").onclick = () => this.#setRecord([]);
    byId("undo").onclick = () => this.#setRecord(this.#record.slice(0, -1));
    byId("hint").onclick = () => this.#hint();
    field("side").onchange = () => state.set({ side: field("side").value });
    field("move").onkeydown = (event) => {
      if (event.key === "Enter") this.#tryMove(field("move").value);
    };
    byId("make-move").onclick = () => this.#tryMove(field("move").value);
    byId("unpin").onclick = () => {
      state.set({ pin: "", play: "" });
      byId("map").focus();
    };
  }

  /** The record of the game: "first" or "second", and then the position that each of the user's moves left. */
  get #record() {
    return this.state.get("play").split(".").filter(Boolean);
  }

  /** @param {string[]} record */
  #setRecord(record) {
    this.#followsGame = true;
    this.state.set({ play: record.join(".") });
    if (document.activeElement instanceof HTMLButtonElement) byId("standing").focus();
  }

  get #userSide() {
    return this.#scene?.outline.hasSides && this.state.get("side") === "right" ? 1 : 0;
  }

  /** @returns {Script | null} */
  get #script() {
    const [opening, ...choices] = this.#record;
    return opening ? { userBegins: opening !== "second", userSide: this.#userSide, choices } : null;
  }

  /** Whether a game has begun and is not known to be over. */
  get #isUnderWay() {
    return Boolean(this.#scene && this.#script) && this.#match?.turn.count !== 0;
  }

  /** Takes away all that was shown of an earlier position, and stops the work on it. */
  clear() {
    this.#version += 1;
    this.#match = null;
    this.#isHinted = false;
    this.#referee.cancel();
    this.strategy.setPosition(null);
    for (const id of ["moves", "log", "players", "refusal", "unlisted"]) byId(id).replaceChildren();
    byId("standing").textContent = "…";
    this.map.viewer?.update();
  }

  /** Clears the reasons too, which hold only for one rule. */
  clearAll() {
    this.clear();
    this.#why.clear();
  }

  /** @param {Scene | null} scene */
  async show(scene) {
    this.clear();
    this.#scene = scene?.isPinned ? scene : null;
    const script = this.#script;
    byId("pinned").hidden = !this.#scene;
    if (!this.#scene || script) this.#why.clear();
    if (!scene?.isPinned) return;

    for (const id of ["play", "play-second"]) byId(id).hidden = Boolean(script);
    for (const id of ["undo", "hint", "stop", "entry"]) byId(id).hidden = !script;
    byId("sides").hidden = Boolean(script) || !scene.outline.hasSides;
    field("side").value = this.#userSide ? "right" : "";
    field("undo").disabled = !script?.choices.length;
    byId("position").textContent = [...scene.parameters, ...scene.coordinates].map(({ name, value }) => `${name} = ${value}`).join(", ");
    if (!script) {
      const question = scene.position([scene.coordinates.map(({ value }) => `${value}`)]);
      this.#why.ask({ question }, (/** @type {string} */ text, element) => (element.textContent = text));
      this.strategy.setPosition({ question, side: this.#userSide });
    }
    const version = this.#version;
    const checkIsWanted = () => {
      if (version !== this.#version) throw new DOMException("Another position is shown.", "AbortError");
    };
    try {
      const match = await this.#referee.replay(scene, script ?? { userBegins: true, userSide: this.#userSide, choices: [] }, checkIsWanted);
      this.#match = match;
      this.#showMatch(match);
      if (this.#followsGame && match.position.length) this.map.reveal(scene.cellOfPart(match.position[0]));
      this.#followsGame = false;
    } catch (error) {
      if (version === this.#version) showError(byId("standing"), error);
    }
  }

  /**
   * Names a player, with their side if the game has two.
   * @param {boolean} isUser
   */
  #name(isUser) {
    const name = isUser ? "You" : "nimscope";
    const side = isUser ? this.#userSide : 1 - this.#userSide;
    return this.#scene?.outline.hasSides ? `${name} (${SIDE_NAMES[side]})` : name;
  }

  /**
   * Describes a position that is pinned, before any game.
   * @param {Match} match
   */
  #describePosition({ side, turn: { standing, count, moves } }) {
    const mover = this.#scene?.outline.hasSides ? `${SIDE_NAMES[side]}, moving first,` : "The player to move";
    const result = standing === "scores" ? "" : `${standing}, and `;
    const number = count === null ? "more moves than can be listed" : counted(count, "move");
    const shown = count !== null && count > moves.length ? `, of which ${moves.length} are drawn` : "";
    const best = moves.some((move) => move.isBest) ? " The best are drawn in green." : "";
    return `${mover} ${result}has ${number}${shown}.${best}`;
  }

  /** @param {Match} match */
  #describeResult(match) {
    const { turn, isUsersTurn } = match;
    if (turn.standing !== "scores") {
      const result = (turn.standing === "wins") === isUsersTurn ? "win" : "lose";
      return `${this.#name(isUsersTurn)} ${isUsersTurn ? "have" : "has"} no move, so you ${result}.`;
    }
    const [users, engines] = [pointsOf(match, true), pointsOf(match, false)];
    const result = users === engines ? "It is a tie" : `${this.#name(true)} ${users > engines ? "win" : "lose"}`;
    return `Play is over. ${result}, with ${users} to ${engines} points.`;
  }

  /** @param {Match} match */
  #describeTurn(match) {
    const { position, isUsersTurn, turn } = match;
    if (turn.count === 0) return this.#describeResult(match);
    if (!isUsersTurn) return "nimscope has too many moves to choose from, so play cannot go on.";
    if (!this.#isHinted) return `Your move from ${positionText(position)}. Click what you want to leave, or type it.`;
    if (turn.advised === null) return `Every move from ${positionText(position)} loses against best play.`;
    const move = turn.moves[turn.advised];
    return `Hint: move from ${partText(position[move.part])} to ${positionText(move.leaves)}. ${HINT_REASONS[turn.standing]}`;
  }

  /** @param {Match} match */
  #showMatch(match) {
    this.map.viewer?.update();
    if (!this.#script) {
      byId("standing").textContent = this.#describePosition(match);
      return;
    }
    const hasScores = match.turn.standing === "scores";
    const sides = `You are ${SIDE_NAMES[this.#userSide]}, and nimscope is ${SIDE_NAMES[1 - this.#userSide]}.`;
    const scores = `Score: you ${pointsOf(match, true)}, nimscope ${pointsOf(match, false)}.`;
    byId("players").textContent = [this.#scene?.outline.hasSides && sides, hasScores && scores].filter(Boolean).join(" ");
    byId("standing").textContent = this.#describeTurn(match);

    byId("log").replaceChildren();
    for (const { isUsers, move } of match.history) {
      const points = hasScores ? `, for ${move.points}` : "";
      add(byId("log"), "li", { textContent: `${this.#name(isUsers)} ${isUsers ? "leave" : "leaves"} ${positionText(move.after)}${points}.` });
    }
    byId("log").scrollTop = byId("log").scrollHeight;
    this.#showMoves(match, hasScores);
  }

  /**
   * @param {Match} match
   * @param {boolean} hasScores
   */
  #showMoves({ position, isUsersTurn, turn: { moves: allMoves, count } }, hasScores) {
    const moves = allMoves.filter((move) => this.#isShown(move));
    const canMove = isUsersTurn && count !== 0;
    field("hint").disabled = !canMove;
    byId("entry").hidden = !canMove;
    field("move").placeholder = moves.length ? positionText(moves[0].after) : "";
    byId("moves").replaceChildren();
    for (const move of moves) {
      const isMarked = this.#isMarked(move);
      const textContent = `${moveText(position, move)}${hasScores ? ` (for ${move.points})` : ""}${isMarked ? " ✓" : ""}`;
      const button = add(byId("moves"), "button", { textContent, className: isMarked ? "best" : "", onclick: () => this.#makeMove(move) });
      if (isMarked) button.scrollIntoView({ block: "nearest" });
    }
    const listed = count === null ? "You have too many moves to list." : `These are ${moves.length} of your ${counted(count, "move")}.`;
    byId("unlisted").textContent = count === moves.length || !canMove ? "" : `${listed} Click the cell of any move, or type it.`;
  }

  /**
   * A list that is cut short ends with the advised move. In a game that one waits for a hint, or it would stand out.
   * @param {Move} move
   */
  #isShown(move) {
    const { moves = [], count = 0, advised = null } = this.#match?.turn ?? {};
    const isAppended = count !== moves.length && advised === moves.length - 1 && move === moves.at(-1);
    return !isAppended || !this.#script || this.#isHinted;
  }

  /**
   * Before a game all the best moves are marked. In a game only a hint marks one.
   * @param {Move} move
   */
  #isMarked(move) {
    const turn = this.#match?.turn;
    if (!this.#script) return move.isBest;
    return this.#isHinted && move === turn?.moves[turn.advised ?? -1];
  }

  #hint() {
    const match = this.#match;
    if (!match) return;
    this.#isHinted = true;
    byId("refusal").replaceChildren();
    this.#showMatch(match);
    if (this.#scene && match.position.length === 1) this.strategy.setPosition({ question: this.#scene.position(match.position), side: match.side });
    const target = match.turn.moves[match.turn.advised ?? -1]?.leaves[0];
    if (target) this.map.reveal(this.#scene?.cellOfPart(target) ?? null);
  }

  /** @param {Move} move */
  #makeMove(move) {
    // A second click must not count again while the first is being answered.
    if (!this.#match) return;
    this.#match = null;
    field("move").value = "";
    this.#setRecord([...this.#record, move.after.map(partText).join("+") || "nothing"]);
  }

  /**
   * Makes the move that leaves the position `text`, or says that there is none. The game goes on in either case.
   * @param {string} text
   */
  async #tryMove(text) {
    const match = this.#match;
    if (!this.#scene || !match) return;
    const refusal = byId("refusal");
    refusal.ariaBusy = "true";
    try {
      const move = await this.#referee.move(this.#scene, match, text);
      if (match === this.#match) this.#makeMove(move);
    } catch (error) {
      showError(refusal, error);
    }
    refusal.ariaBusy = "false";
  }

  /**
   * Handles a click on a cell. In a game that is a move, and otherwise it pins the cell.
   * @param {Scene} scene
   * @param {Xy<bigint>} cell
   */
  pick(scene, cell) {
    if (!this.#isUnderWay) {
      const values = scene.valuesAt(cell).map(([name, value]) => [`v.${name}`, value]);
      this.state.set({ ...Object.fromEntries(values), pin: "1", play: "" });
      return;
    }
    const part = scene.partAt(cell);
    if (!part) {
      showFailure(byId("refusal"), { cause: "that cell is no position of this game", fixes: ["play on, or press Stop and then pin it"] });
      return;
    }
    // In a sum, the cell is what the move leaves of one part. Of several such moves, the one with the most points is made.
    const leading = this.#match?.turn.moves.filter((move) => positionText(move.leaves) === partText(part)) ?? [];
    const listed = leading.toSorted((first, second) => Number(second.points) - Number(first.points)).at(0);
    if (listed) this.#makeMove(listed);
    else this.#tryMove(partText(part));
  }

  /**
   * @param {Pen} pen
   * @param {Viewer} viewer
   * @param {Scene} shown
   */
  draw(pen, viewer, shown) {
    if (this.#scene?.key !== shown.key) return;
    const moves = (this.#match?.turn.moves ?? []).filter((move) => this.#isShown(move));
    drawPosition(pen, viewer, this.#scene, this.#match?.position ?? null, moves, (move) => this.#isMarked(move));
  }
}
