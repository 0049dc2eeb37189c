// Draws a sheet and its axes on a canvas.
import { both } from "./camera.js";

/** @import { Camera, Xy } from "./camera.js" */
/** @import { Sheet } from "./sheet.js" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */
/** @typedef {{first: number, last: number, head: number, tail: number, total: number}} Cover */

export const FONT = "system-ui, sans-serif";
const FAILURE = "#e0112b";

/** More rings than this would hide the picture. */
const MOST_RINGS = 400;

/**
 * The first device pixel along a side that the sheet covers, and for each from there on: the tiles under it, and how
 * much of the first and the last.
 * @param {Camera} camera @param {Sheet} sheet @param {"x" | "y"} name
 */
function coverage(camera, sheet, name) {
  const [side, { first, last, pool, tiles }] = [camera[name], sheet.sides[name]];
  const [edge, end] = [side.pixelOf(first), side.pixelOf(last, 1)].map((pixel) => pixel * devicePixelRatio);
  const start = Math.round(Math.max(edge, side.near * devicePixelRatio));
  const length = Math.round(Math.min(end, side.far * devicePixelRatio)) - start;
  const width = 1 / (side.scale * devicePixelRatio * Number(pool));
  /** @type {Cover[]} */
  const covers = Array.from({ length }, (_, pixel) => {
    const from = Math.max(0, Math.min((start + pixel - edge) * width, tiles - 1e-6));
    const to = Math.min(from + width, tiles);
    const middle = Math.floor((from + to) / 2);
    // Large tiles keep sharp edges.
    if (width < 0.25) return { first: middle, last: middle, head: 1, tail: 1, total: 1 };
    const [low, high] = [Math.floor(from), Math.ceil(to) - 1];
    return { first: low, last: high, head: Math.min(low + 1, to) - from, tail: to - high, total: to - from };
  });
  return { start, covers };
}

/** @type {(cover: Cover, tile: number) => number} */
const share = (cover, tile) => (tile === cover.first ? cover.head : tile === cover.last ? cover.tail : 1) / cover.total;

/**
 * Each pixel is the average of the tiles under it. Letting the browser shrink an image would sample them, and a sample
 * of a periodic table has stripes that are not there.
 * @param {Pen} pen @param {Camera} camera @param {Sheet} sheet
 */
function paintTiles(pen, camera, sheet) {
  const { x, y } = both((name) => coverage(camera, sheet, name));
  const [columns, { codes, sides }] = [x.covers, sheet];
  if (!columns.length || !y.covers.length) return;
  const channels = Uint8Array.from(sheet.values.flatMap((value) => value[2]));
  const image = pen.createImageData(columns.length, y.covers.length);
  const [line, sums] = [0, 1].map(() => new Float32Array(columns.length * 4).fill(255));
  let lineRow = -1;
  y.covers.forEach((cover, at) => {
    if (cover.first === lineRow && cover.last === lineRow && y.covers[at - 1].first === lineRow) {
      image.data.copyWithin(at * sums.length, (at - 1) * sums.length, at * sums.length);
      return;
    }
    sums.fill(0);
    for (let row = cover.first; row <= cover.last; row++) {
      for (let column = 0; row !== lineRow && column < columns.length; column++) {
        const across = columns[column];
        let [red, green, blue] = [0, 0, 0];
        for (let tile = across.first; tile <= across.last; tile++) {
          const weight = share(across, tile);
          const colour = codes[row * sides.y.stride + tile * sides.x.stride] * 3;
          red += weight * channels[colour];
          green += weight * channels[colour + 1];
          blue += weight * channels[colour + 2];
        }
        line[column * 4] = red;
        line[column * 4 + 1] = green;
        line[column * 4 + 2] = blue;
      }
      lineRow = row;
      const weight = share(cover, row);
      for (let i = 0; i < sums.length; i++) sums[i] += weight * line[i];
    }
    image.data.set(sums, at * sums.length);
  });
  pen.putImageData(image, x.start, y.start);
}

/** @param {Pen} pen @param {Camera} camera @param {Sheet} sheet */
function paintBordersAndLetters(pen, { x, y }, sheet) {
  const size = Math.min(x.scale, y.scale);
  if (size < 10 || sheet.isPooled) return;
  pen.fillStyle = "#ffffff99";
  for (let cell = x.first + 1n; cell <= x.last; cell++) pen.fillRect(Math.round(x.pixelOf(cell)), y.near, 1 / devicePixelRatio, y.far - y.near);
  for (let cell = y.first + 1n; cell <= y.last; cell++) pen.fillRect(x.near, Math.round(y.pixelOf(cell)), x.far - x.near, 1 / devicePixelRatio);
  if (size < 18) return;
  pen.font = `${Math.min(18, Math.round(size * 0.55))}px ${FONT}`;
  /** @type {Map<string, string>} */
  const fitted = new Map();
  for (let row = y.first; row <= y.last; row++) {
    for (let column = x.first; column <= x.last; column++) {
      const tile = sheet.tileOf({ x: column, y: row });
      if (tile === null) continue;
      const [letter, , [red, green, blue]] = sheet.values[sheet.codes[tile]];
      // A text may be squeezed a little. One that is longer still leaves the others alone.
      if (!fitted.has(letter)) fitted.set(letter, pen.measureText(letter).width > 1.4 * (x.scale - 3) ? "…" : letter);
      pen.fillStyle = 0.299 * red + 0.587 * green + 0.114 * blue < 128 ? "#fff" : "#1a1a1a";
      pen.fillText(fitted.get(letter) ?? "", x.pixelOf(column, 0.5), y.pixelOf(row, 0.5) + 1, x.scale - 3);
    }
  }
}

/**
 * Outlines the tile that begins at `cell`, at least `least` pixels wide, in two colours so that it shows on any.
 * @param {Pen} pen @param {Camera} camera @param {Sheet} sheet @param {Xy<bigint>} cell @param {string} colour @param {number} least
 */
export function outline(pen, camera, sheet, cell, colour, least) {
  const { x, y } = both((name) => {
    const pool = Number(sheet.sides[name].pool);
    return { middle: camera[name].pixelOf(cell[name], pool / 2), size: Math.max(camera[name].scale * pool - 2, least) };
  });
  for (const [strokeStyle, lineWidth] of [["#fff", 4], [colour, 2]]) {
    Object.assign(pen, { strokeStyle, lineWidth }).strokeRect(x.middle - x.size / 2, y.middle - y.size / 2, x.size, y.size);
  }
}

/** @param {Pen} pen @param {Camera} camera @param {Sheet} sheet */
function paintFailures(pen, camera, sheet) {
  const all = sheet.failures ?? [];
  const { x, y } = both((name) => {
    const { first, pool, stride, tiles } = sheet.sides[name];
    const [edge, size] = [camera[name].pixelOf(first), camera[name].scale * Number(pool)];
    return { size, at: (/** @type {number} */ tile) => edge + ((Math.floor(tile / stride) % tiles) + 0.5) * size };
  });
  const size = Math.min(x.size, y.size);
  pen.fillStyle = FAILURE;
  for (const tile of all) {
    const [left, top] = [x.at(tile), y.at(tile)];
    if (left < camera.x.near - x.size || left > camera.x.far + x.size || top < camera.y.near - y.size || top > camera.y.far + y.size) continue;
    if (all.length <= MOST_RINGS || size >= 14) outline(pen, camera, sheet, sheet.cellOf(tile), FAILURE, 9);
    else pen.fillRect(left - x.size / 3, top - y.size / 3, x.size / 1.5, y.size / 1.5);
  }
}

/** Keeps what is drawn next inside the map. @param {Pen} pen @param {Camera} camera */
export function clip(pen, { x, y }) {
  pen.beginPath();
  pen.rect(x.near, y.near, x.far - x.near, y.far - y.near);
  pen.clip();
}

/** @param {Pen} pen @param {Camera} camera @param {Sheet} sheet */
export function paintSheet(pen, camera, sheet) {
  Object.assign(pen, { textBaseline: "middle", textAlign: "center" }).save();
  clip(pen, camera);
  paintTiles(pen, camera, sheet);
  paintBordersAndLetters(pen, camera, sheet);
  paintFailures(pen, camera, sheet);
  pen.beginPath();
  for (const [from, to] of sheet.data.guide?.lines ?? []) {
    pen.moveTo(camera.x.pixelOf(BigInt(from[0])), camera.y.pixelOf(BigInt(from[1])));
    pen.lineTo(camera.x.pixelOf(BigInt(to[0])), camera.y.pixelOf(BigInt(to[1])));
  }
  Object.assign(pen, { strokeStyle: sheet.data.guide?.colour, lineWidth: 3, lineCap: "square" }).stroke();
  pen.restore();
}

/** @param {Pen} pen @param {Camera} camera @param {Sheet} sheet @param {string} ink */
export function paintAxes(pen, { x, y }, { sides }, ink) {
  pen.save();
  Object.assign(pen, { strokeStyle: ink, fillStyle: ink, lineWidth: 1, font: `13px ${FONT}`, textBaseline: "middle", textAlign: "center" });
  pen.strokeRect(x.near - 0.5, y.near - 0.5, x.far - x.near + 1, y.far - y.near + 1);
  const end = x.start + x.length + 12;
  for (const [pixel, label] of x.ticks(x.labelWidth + 20)) {
    const half = pen.measureText(label).width / 2;
    pen.fillRect(Math.floor(pixel), y.far, 1, 5);
    pen.fillText(label, Math.max(half, Math.min(pixel, end - half)), y.far + 15);
  }
  pen.textAlign = "right";
  for (const [pixel, label] of y.ticks(22)) {
    pen.fillRect(x.near - 5, Math.floor(pixel), 5, 1);
    pen.fillText(label, x.near - 8, pixel);
  }
  Object.assign(pen, { font: `15px ${FONT}`, textAlign: "center" });
  const [across, down] = [sides.x.title, sides.y.title].map((title) => pen.measureText(title).width);
  pen.fillText(sides.x.title, Math.max((x.near + x.far) / 2, across / 2), y.far + 35);
  pen.translate(x.near - y.labelWidth - 24, Math.max((y.near + y.far) / 2, down / 2));
  if (down > 16) pen.rotate(-Math.PI / 2);
  pen.fillText(sides.y.title, 0, 0);
  pen.restore();
}
