// A game between the user and the engine. The address holds only the user's moves, so the rest is played again.
import { Channel } from "./api.js";
import { partText } from "./scene.js";

/** @import { Position, Scene } from "./scene.js" */

/** @typedef {"wins" | "loses" | "draws" | "scores"} Standing How things stand for the player to move. */

/**
 * @typedef {object} Move
 * @property {number} part The index of the part of the position in which the move is made.
 * @property {Position} leaves What the move leaves of that part.
 * @property {Position} after The whole position after the move.
 * @property {string} points
 * @property {boolean} isBest
 * @property {Standing} reply How things then stand for the other player.
 */

/**
 * @typedef {object} Turn
 * @property {Standing} standing
 * @property {Move[]} moves The first few hundred moves, and the advised one.
 * @property {number | null} count The number of all moves, unless there are too many to count.
 * @property {number | null} advised The index of the move that best play makes, unless every move loses.
 */

/**
 * @typedef {object} Match
 * @property {Position} position
 * @property {Turn} turn
 * @property {number} side Who is to move: 0 for Left, and 1 for Right.
 * @property {boolean} isUsersTurn
 * @property {{isUsers: boolean, move: Move}[]} history
 */

/**
 * How a game was set up, and what the user has done in it.
 * @typedef {{userBegins: boolean, userSide: number, choices: string[]}} Script
 */

/** The number of answers that are remembered. */
const MOST_KEPT = 2000;

/** @param {Position} position */
function nonEmptyParts(position) {
  return position.filter((part) => part.some((coordinate) => coordinate !== "0"));
}

/**
 * Writes a position, such as "3 + 4". Empty heaps beside others are left out.
 * @param {Position} position
 */
export function positionText(position) {
  const parts = nonEmptyParts(position);
  return (parts.length ? parts : position.slice(0, 1)).map(partText).join(" + ") || "nothing";
}

/**
 * Writes a move by what it leaves. In a sum, that includes the part in which it is made.
 * @param {Position} position
 * @param {Move} move
 */
export function moveText(position, move) {
  const isSum = nonEmptyParts(position).length > 1;
  return `${isSum ? `${partText(position[move.part])} → ` : ""}${positionText(move.leaves)}`;
}

/**
 * Adds up the points of one player.
 * @param {Match} match
 * @param {boolean} ofUser
 */
export function pointsOf({ history }, ofUser) {
  return history.filter(({ isUsers }) => isUsers === ofUser).reduce((sum, { move }) => sum + BigInt(move.points), 0n);
}

/** Asks the engine about the positions of a game, and remembers its answers. */
export class Referee {
  #channels = { turn: new Channel("turn"), move: new Channel("move") };
  /** @type {Map<string, Turn | Move>} */
  #answers = new Map();

  cancel() {
    for (const channel of Object.values(this.#channels)) channel.cancel();
  }

  /**
   * @template {Turn | Move} T
   * @param {"turn" | "move"} route
   * @param {object} message
   * @returns {Promise<T>}
   */
  async #ask(route, message) {
    const key = JSON.stringify([route, message]);
    const answer = /** @type {T} */ (this.#answers.get(key) ?? (await this.#channels[route].ask(message)));
    if (this.#answers.size >= MOST_KEPT) this.#answers.clear();
    this.#answers.set(key, answer);
    return answer;
  }

  /**
   * @param {Scene} scene
   * @param {Position} position
   * @param {number} side
   * @returns {Promise<Turn>}
   */
  #turn(scene, position, side) {
    return this.#ask("turn", { question: scene.position(position), side });
  }

  /**
   * Returns the move that leaves the position `text`. It is refused if there is no such move.
   * @param {Scene} scene
   * @param {Match} match
   * @param {string} text
   * @returns {Promise<Move>}
   */
  move(scene, { position, side }, text) {
    return this.#ask("move", { question: scene.position(position), side, text });
  }

  /**
   * Plays from the pinned position until the user's choices run out.
   * @param {Scene} scene
   * @param {Script} script
   * @param {() => void} checkIsWanted Throws if another game has been asked for meanwhile.
   */
  async replay(scene, { userBegins, userSide, choices }, checkIsWanted) {
    const position = [scene.coordinates.map(({ value }) => `${value}`)];
    const side = userBegins ? userSide : 1 - userSide;
    /** @type {Match} */
    const match = { position, turn: await this.#turn(scene, position, side), side, isUsersTurn: userBegins, history: [] };
    const remaining = [...choices];
    while (match.isUsersTurn ? remaining.length : match.turn.moves.length) {
      checkIsWanted();
      const { moves, advised } = match.turn;
      const move = match.isUsersTurn ? await this.move(scene, match, remaining.shift() ?? "") : moves[advised ?? 0];
      checkIsWanted();
      match.history.push({ isUsers: match.isUsersTurn, move });
      match.position = move.after;
      match.side = 1 - match.side;
      match.isUsersTurn = !match.isUsersTurn;
      const isOver = !move.after.length;
      match.turn = isOver ? { standing: move.reply, moves: [], count: 0, advised: null } : await this.#turn(scene, move.after, match.side);
    }
    checkIsWanted();
    return match;
  }
}
