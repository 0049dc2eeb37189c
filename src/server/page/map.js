// The picture. It asks for the cells in view, and keeps only the sheet that it shows, so that all have one rule and legend.
import { Channel, showRefusal } from "./api.js";
import { SIDES, both } from "./camera.js";
import { add, byId, counted, showLegend } from "./legend.js";
import { Sheet } from "./sheet.js";
import { within } from "./side.js";
import { Viewer } from "./viewer.js";

/** @import { Camera, Xy } from "./camera.js" */
/** @import { Pen } from "./paint.js" */
/** @import { Scene } from "./scene.js" */

/** Cells so large have their letters. */
const READABLE = 20;

/** Milliseconds without a move before new cells are asked for, and without an answer before the wait is mentioned. */
const REST = 60;
const PATIENCE = 500;

export class GameMap {
  /** @type {Viewer | null} */
  viewer = null;
  /** The scene that the viewer shows. @type {Scene | null} */
  shown = null;
  /** The one asked for, which may still be on its way. @type {{scene: Scene, camera: Camera} | null} */
  #wanted = null;
  #channel = new Channel("picture");
  #canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
  #timers = { rest: 0, patience: 0 };
  /** Whether to go on to a false cell when finer cells come. */
  #isSeeking = false;

  /**
   * @param {object} hooks
   * @param {(view: string) => void} hooks.onView
   * @param {(scene: Scene, cell: Xy<bigint>) => void} hooks.onPick
   * @param {(error: unknown) => void} hooks.onRefusal For a scene that has no picture at all.
   * @param {(pen: Pen, viewer: Viewer, scene: Scene) => void} hooks.overlay
   */
  constructor(hooks) {
    this.hooks = hooks;
    this.#canvas.addEventListener("keydown", (event) => this.viewer?.key(event));
    byId("zoom-in").onclick = () => this.viewer?.zoom(2);
    byId("zoom-out").onclick = () => this.viewer?.zoom(0.5);
    byId("home").onclick = () => this.viewer?.home();
    byId("next").onclick = () => this.#stepFailure(1);
    byId("previous").onclick = () => this.#stepFailure(-1);
  }

  /** @param {Scene} scene @param {string | null} view `null` keeps the present one, if the sides are the same. */
  show(scene, view) {
    const last = this.#wanted;
    const camera = last?.scene.frame === scene.frame ? last.camera : scene.camera(this.#canvas.clientWidth);
    camera.layOut(this.#canvas.clientWidth, this.#canvas.clientHeight);
    if (view !== null) camera.text = view;
    camera.layOut(this.#canvas.clientWidth, this.#canvas.clientHeight);
    this.#wanted = { scene, camera };
    if (this.shown?.key === scene.key) this.shown = scene;
    this.viewer?.update();
    this.#load();
  }

  /** Gives up what was on its way, and goes on with the last good picture. */
  keep() {
    this.#channel.cancel();
    this.#wanted = this.viewer && this.shown && { scene: this.shown, camera: this.viewer.camera };
    this.#setBusy(false);
  }

  /** The question for just the cells in view. */
  get view() {
    const camera = this.viewer?.camera;
    return camera && this.shown?.region(both((name) => camera[name].first), both((name) => camera[name].last));
  }

  /** @param {Xy<bigint> | null | undefined} cell */
  jump(cell) {
    if (cell) this.viewer?.jump(cell, READABLE);
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    byId("picture").ariaBusy = `${isBusy}`;
    byId("picture").classList.toggle("new", this.shown?.key !== this.#wanted?.scene.key);
    byId("notice").replaceChildren();
    clearTimeout(this.#timers.patience);
    if (isBusy) this.#timers.patience = setTimeout(() => add(byId("notice"), "p", { textContent: "Computing…" }), PATIENCE);
  }

  async #load() {
    clearTimeout(this.#timers.rest);
    if (!this.#wanted) return;
    const { scene, camera } = this.#wanted;
    this.hooks.onView(camera.text);
    const isWhole = (/** @type {"x" | "y"} */ name) => !camera[name].isEndless;
    const power = both((name) => (isWhole(name) ? 0 : Math.max(0, Math.ceil(-Math.log2(camera[name].scale) - 1e-9))));
    const pool = both((name) => 1n << BigInt(power[name]));
    const held = this.shown?.key === scene.key && this.viewer?.camera === camera && this.viewer.sheet.sides;
    if (held && SIDES.every((name) => held[name].pool === pool[name] && held[name].first <= camera[name].first && held[name].last >= camera[name].last)) {
      this.keep();
      return;
    }
    // No margin is added, so that the legend and the count of false cells are those of the view.
    const first = both((name) => (isWhole(name) ? 0n : (camera[name].first / pool[name]) * pool[name]));
    const last = both((name) => within(isWhole(name) ? camera[name].cells : (camera[name].last / pool[name] + 1n) * pool[name] - 1n, first[name] + 1n, camera[name].cells - 1n));
    const question = { ...scene.region(first, last), pool: scene.isTurned ? [power.y, power.x] : [power.x, power.y] };
    this.#setBusy(true);
    try {
      this.#arrive(scene, camera, await this.#channel.ask(question, async (response) => new Sheet(await response.json(), first, scene.isTurned).load()));
    } catch (error) {
      if (!showRefusal(document.createElement("div"), error)) return;
      const isNew = this.shown?.key !== scene.key;
      this.#isSeeking = false;
      this.#setBusy(false);
      if (isNew) this.hooks.onRefusal(error);
      else showRefusal(byId("notice"), error);
    }
  }

  /** @param {Scene} scene @param {Camera} camera @param {Sheet} sheet */
  #arrive(scene, camera, sheet) {
    this.shown = scene;
    this.#setBusy(false);
    if (!this.viewer) {
      const viewer = (this.viewer = new Viewer(this.#canvas, byId("readout"), camera, sheet));
      viewer.onPick = (cell) => this.shown && this.hooks.onPick(this.shown, cell);
      viewer.overlay = (pen) => this.shown && this.hooks.overlay(pen, viewer, this.shown);
      viewer.onView = () => {
        clearTimeout(this.#timers.rest);
        byId("picture").ariaBusy = "true";
        this.#timers.rest = setTimeout(() => this.#load(), REST);
      };
    }
    this.viewer.show(camera, sheet);
    const { title, subtitle, note } = sheet.data;
    for (const [id, text] of [["title", title], ["subtitle", `${subtitle} ${note ?? ""}`]]) Object.assign(byId(id), { textContent: text, title: text });
    document.title = `${scene.rule.game} · nimscope`;
    showLegend(byId("legend"), sheet.data);
    const marked = sheet.failing ? `False in ${counted(sheet.failing, "cell")} here.` : "False in no cell here.";
    byId("failures").textContent = sheet.failures ? marked : scene.claim && "No cell is marked: it cannot be tested in all of them.";
    byId("next").hidden = byId("previous").hidden = !sheet.failing;
    byId("picture").dispatchEvent(new Event("picture"));
    if (this.#isSeeking) this.#stepFailure(1, null);
  }

  /** A pooled tile is opened, as often as it takes to reach one cell. @param {1 | -1} direction @param {Xy<bigint> | null} [from] */
  #stepFailure(direction, from = this.viewer?.cursor ?? null) {
    const { viewer } = this;
    const tile = viewer?.sheet.nextFailure(from, direction);
    this.#isSeeking = tile !== undefined && Boolean(viewer?.sheet.isPooled);
    if (!viewer || tile === undefined) return;
    const [corner, { sides }] = [viewer.sheet.cellOf(tile), viewer.sheet];
    const zoom = Math.min(READABLE, ...SIDES.map((name) => viewer.camera[name].length / Number(sides[name].pool) / 2));
    viewer.jump(both((name) => corner[name] + sides[name].pool / 2n), this.#isSeeking ? zoom : 0);
  }
}
