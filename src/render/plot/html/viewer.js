// A sheet in a canvas that pans and zooms, by pointer or by keyboard, with a cursor that reads a tile.
import { SIDES, both } from "./camera.js";
import { clip, outline, paintAxes, paintSheet } from "./paint.js";
import { within } from "./side.js";

/** @import { Camera, Xy } from "./camera.js" */
/** @import { Pen } from "./paint.js" */
/** @import { Sheet } from "./sheet.js" */

/** @type {Record<string, ["x" | "y", number] | undefined>} */
const ARROWS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowUp: ["y", -1], ArrowDown: ["y", 1] };

/** A press that moves fewer pixels is a click. */
const SLIP = 5;

/** @type {(a: Xy<number>, b: Xy<number>) => number} */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) || 1;

export class Viewer {
  /** @type {Xy<bigint> | null} */
  cursor = null;
  /** Called when the view may have moved. */
  onView = () => {};
  /** Called on a click, and on Enter. @type {(cell: Xy<bigint>) => void} */
  onPick = () => {};
  /** Draws over the cells. @type {(pen: Pen) => void} */
  overlay = () => {};

  /** Whether the cursor is only where a mouse is, and leaves with it. */
  #isHovering = false;
  /** The pointers that are down: one drags, two pinch. @type {Map<number, Xy<number>>} */
  #held = new Map();
  /** @type {Xy<number> | null} */
  #pressed = null;
  #frame = 0;
  /** Moving the pointer moves only the cursor, so the cells are kept from the last frame. */
  #kept = { view: "", image: new OffscreenCanvas(1, 1) };

  /** @param {HTMLCanvasElement} canvas @param {HTMLElement} readout @param {Camera} camera @param {Sheet} sheet */
  constructor(canvas, readout, camera, sheet) {
    this.canvas = canvas;
    this.readout = readout;
    this.camera = camera;
    this.sheet = sheet;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => this.#held.delete(event.pointerId));
    canvas.addEventListener("pointerleave", () => this.#isHovering && this.point(null));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => this.moved()).observe(canvas);
    for (const query of ["(prefers-color-scheme: dark)", "(forced-colors: active)"]) matchMedia(query).addEventListener("change", () => this.draw());
    addEventListener("beforeprint", () => this.draw("#000"));
    addEventListener("afterprint", () => this.draw());
    this.show(camera, sheet);
  }

  /** @param {Camera} camera @param {Sheet} sheet */
  show(camera, sheet) {
    if (camera !== this.camera) this.cursor = null;
    [this.camera, this.sheet, this.#kept.view] = [camera, sheet, ""];
    this.camera.layOut(this.canvas.clientWidth, this.canvas.clientHeight);
    this.update();
  }

  /** After a change to the camera. */
  moved() {
    if (matchMedia("print").matches) return;
    this.camera.layOut(this.canvas.clientWidth, this.canvas.clientHeight);
    this.update();
    this.onView();
  }

  update() {
    const tile = this.cursor && this.sheet.tileOf(this.cursor);
    this.readout.textContent = tile === null ? "Point at a cell to read it." : this.sheet.describe(tile);
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.draw());
  }

  /** @param {string} [ink] By default that of the page's text, whatever its colours. */
  draw(ink = getComputedStyle(this.canvas).color) {
    const { canvas, camera, sheet } = this;
    const [width, height] = [camera.x.start + camera.x.length + 12, camera.y.start + camera.y.length + 46].map((length) => Math.round(length * devicePixelRatio));
    const view = [camera.text, camera.x.scale, camera.y.scale, camera.x.start, width, height].join();
    if (view !== this.#kept.view) {
      const pen = /** @type {Pen} */ (Object.assign(this.#kept.image, { width, height }).getContext("2d"));
      pen.scale(devicePixelRatio, devicePixelRatio);
      paintSheet(pen, camera, sheet);
      this.#kept.view = view;
    }
    const pen = /** @type {Pen} */ (Object.assign(canvas, { width, height }).getContext("2d"));
    pen.drawImage(this.#kept.image, 0, 0);
    pen.scale(devicePixelRatio, devicePixelRatio);
    paintAxes(pen, camera, sheet, ink);
    clip(pen, camera);
    this.overlay(pen);
    const tile = this.cursor && sheet.tileOf(this.cursor);
    if (tile !== null) outline(pen, camera, sheet, sheet.cellOf(tile), "#000", 5);
  }

  /** @param {Xy<bigint> | null} cell */
  point(cell) {
    [this.cursor, this.#isHovering] = [cell, false];
    this.update();
  }

  /** Puts the cursor on `cell`, and makes sure that it can be seen. @param {Xy<bigint>} cell @param {number} zoom At least. */
  jump(cell, zoom) {
    const { camera } = this;
    const isSeen = SIDES.every((name) => camera[name].scale >= zoom && camera[name].pixelOf(cell[name]) >= camera[name].near && camera[name].pixelOf(cell[name], 1) <= camera[name].far);
    if (!isSeen) camera.centre(cell, zoom);
    this.point(cell);
    this.moved();
  }

  /** About the cursor if it is in view, and otherwise about the middle. @param {number} factor */
  zoom(factor) {
    const { camera, cursor } = this;
    const at = cursor && both((name) => camera[name].pixelOf(cursor[name], 0.5));
    camera.zoomAt(at && this.#cellAt(at) ? at : camera.middle, factor);
    this.moved();
  }

  home() {
    this.camera.home();
    this.moved();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const arrow = ARROWS[event.key];
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      "+": () => this.zoom(2),
      "=": () => this.zoom(2),
      "-": () => this.zoom(0.5),
      _: () => this.zoom(0.5),
      0: () => this.home(),
      Home: () => this.#step("x", -this.camera.x.cells),
      End: () => (this.camera.x.isEndless ? this.#page("x", 1) : this.#step("x", this.camera.x.cells)),
      PageUp: () => this.#page("y", -1),
      PageDown: () => this.#page("y", 1),
      Enter: event.target === this.canvas ? () => this.cursor && this.onPick(this.cursor) : undefined,
    };
    const follow = arrow && (() => (event.shiftKey ? this.#page(...arrow) : this.#step(arrow[0], BigInt(arrow[1]) * this.sheet.sides[arrow[0]].pool)));
    const action = follow ?? actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /** @param {"x" | "y"} name @param {bigint} by */
  #step(name, by) {
    const { camera, cursor } = this;
    const cell = cursor ? { ...cursor, [name]: within(cursor[name] + by, 0n, camera[name].cells - 1n) } : both((own) => camera[own].first);
    for (const own of SIDES) camera[own].reveal(cell[own]);
    this.point(cell);
    this.moved();
  }

  /** Pans by half the view, and takes the cursor along. @param {"x" | "y"} name @param {number} direction */
  #page(name, direction) {
    const side = this.camera[name];
    const by = direction * Math.ceil(side.length / side.scale / 2);
    if (Number(side.cells) * side.scale > side.length + 1) side.shift(by);
    if (this.cursor) this.#step(name, BigInt(by));
    else this.moved();
  }

  /** @param {MouseEvent} event */
  #pointOf(event) {
    const corner = this.canvas.getBoundingClientRect();
    return { x: event.clientX - corner.left, y: event.clientY - corner.top };
  }

  /** @param {Xy<number>} point */
  #cellAt(point) {
    const isInside = SIDES.every((name) => point[name] >= this.camera[name].near && point[name] < this.camera[name].far);
    return isInside ? both((name) => this.camera[name].cellAt(point[name])) : null;
  }

  /** @param {MouseEvent} event */
  #hover(event) {
    this.point(this.#cellAt(this.#pointOf(event)));
    this.#isHovering = !(event instanceof PointerEvent) || event.pointerType === "mouse";
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.#held.set(event.pointerId, this.#pointOf(event));
    this.#pressed = this.#held.size === 1 ? this.#pointOf(event) : null;
    this.#hover(event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [point, before] = [this.#pointOf(event), this.#held.get(event.pointerId)];
    if (before && !(this.#pressed && apart(point, this.#pressed) < SLIP)) {
      const [, other] = [...this.#held].find(([id]) => id !== event.pointerId) ?? [];
      if (other) this.camera.zoomAt(other, apart(point, other) / apart(before, other));
      else for (const name of SIDES) this.camera[name].shift((before[name] - point[name]) / this.camera[name].scale);
      this.#held.set(event.pointerId, point);
      this.#pressed = null;
      this.moved();
    }
    this.#hover(event);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (this.#held.delete(event.pointerId) && this.#pressed && this.cursor) this.onPick(this.cursor);
    this.#pressed = null;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    this.camera.zoomAt(this.#pointOf(event), 2 ** ((-event.deltaY * (event.deltaMode ? 30 : 1)) / 200));
    this.moved();
    this.#hover(event);
  }
}
