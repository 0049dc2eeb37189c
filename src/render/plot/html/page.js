// Draws the heatmap in #data. A tile is one cell, or a block of cells that nimscope has already pooled.

const data = JSON.parse(document.getElementById("data").textContent);
const canvas = document.getElementById("map");
const readout = document.getElementById("readout");
const context = canvas.getContext("2d");

const FONT = "system-ui, sans-serif";
const LARGEST_TILE = 96;
const SIDES = ["x", "y"];

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

// Each value is [the text in its cell, the text of its readout, [red, green, blue]].
const [values, moves] = JSON.parse(new TextDecoder().decode(await unpack(data.texts)));
const codes = new Uint32Array(await unpack(data.codes));
const moveCodes = moves && new Uint32Array(await unpack(data.moveCodes));
const channels = Uint8Array.from(values.flatMap((value) => value[2]));

// One direction of the view. Lengths are CSS pixels, and `offset` is the tile at the near edge.
class Side {
  constructor(axis) {
    Object.assign(this, axis, { cells: BigInt(axis.cells), pool: BigInt(axis.pool), offset: 0 });
  }

  valueOfCell(cell) {
    const { list, first, step } = this.steps;
    return list ? BigInt(list[cell]) : BigInt(first) + BigInt(step) * cell;
  }

  // The values of a tile's first and last cell.
  span(tile) {
    const [first, end] = [BigInt(tile) * this.pool, BigInt(tile + 1) * this.pool];
    return [this.valueOfCell(first), this.valueOfCell((end < this.cells ? end : this.cells) - 1n)];
  }

  // A side that is stretched to fit keeps its scale until the other has caught up and cells are square.
  get scale() { return Math.max(zoom, this.fitted); }
  get shown() { return Math.min(this.length, this.tiles * this.scale); }
  get firstVisible() { return Math.floor(this.offset); }
  get endVisible() { return Math.min(this.tiles, Math.ceil(this.offset + this.length / this.scale)); }
  pixelOf(tile) { return this.start + (tile - this.offset) * this.scale; }
  tileAt(pixel) { return this.offset + (pixel - this.start) / this.scale; }
  panTo(offset) { this.offset = Math.max(0, Math.min(offset, this.tiles - this.length / this.scale)); }

  // The visible tiles that get a label: on round values, at least `gap` pixels apart.
  ticks(gap) {
    let stride = 1;
    for (let step = 0; stride * this.scale < gap; step++) stride *= [2, 2.5, 2][step % 3];
    const { list, first, step } = this.steps;
    const phase = list ? 0 : Number((BigInt(first) / (BigInt(step) * this.pool)) % BigInt(stride));
    const ticks = [];
    const from = Math.ceil((this.firstVisible + phase) / stride) * stride - phase;
    for (let tile = from; this.name && tile < this.endVisible; tile += stride) {
      const pixel = this.pixelOf(tile + 0.5);
      if (pixel >= this.start && pixel <= this.start + this.length) ticks.push([pixel, `${this.span(tile)[0]}`]);
    }
    return ticks;
  }
}

const view = { x: new Side(data.x), y: new Side(data.y) };
let zoom = 0;
let cursor = null;

function widestLabel(side) {
  context.font = `13px ${FONT}`;
  const labels = side.steps.list ?? [side.span(0)[0], side.span(side.tiles - 1)[1]];
  const longest = labels.map(String).reduce((a, b) => (b.length > a.length ? b : a));
  return side.name ? context.measureText(longest).width : 0;
}

function layOut() {
  const { x, y } = view;
  for (const side of [x, y]) side.labelWidth = widestLabel(side);
  x.start = Math.ceil(Math.max(y.labelWidth + 36, x.labelWidth / 2));
  x.length = Math.max(20, canvas.clientWidth - x.start - Math.ceil(x.labelWidth / 2) - 4);
  y.start = 8;
  y.length = Math.max(20, canvas.clientHeight - y.start - 46);
  const square = Math.min(x.length / x.tiles, y.length / y.tiles, LARGEST_TILE / 2);
  for (const side of [x, y]) {
    const stretched = Math.min(side.length / 2 / side.tiles, LARGEST_TILE / 3);
    side.fitted = square < 8 && stretched > 1.5 * square ? stretched : square;
    side.panTo(side.offset);
  }
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  draw();
}

// For each device pixel along a side: the tiles that it covers, and how much of the first and the last.
function coverage(side) {
  const width = 1 / (side.scale * devicePixelRatio);
  return Array.from({ length: Math.max(1, Math.round(side.shown * devicePixelRatio)) }, (_, pixel) => {
    const from = Math.min(side.offset + pixel * width, side.tiles - 1e-6);
    const to = Math.min(from + width, side.tiles);
    const middle = Math.floor((from + to) / 2);
    // Large tiles keep sharp edges.
    if (width < 0.25) return { first: middle, last: middle, head: 1, tail: 1, total: 1 };
    const [first, last] = [Math.floor(from), Math.ceil(to) - 1];
    return { first, last, head: Math.min(first + 1, to) - from, tail: to - last, total: to - from };
  });
}

const weight = (cover, tile) => (tile === cover.first ? cover.head : tile === cover.last ? cover.tail : 1);

// Each pixel is the average of the tiles under it. Letting the browser shrink an image would sample them,
// and a sample of a periodic table has stripes that are not there.
function drawTiles() {
  const [columns, rows] = [coverage(view.x), coverage(view.y)];
  const image = context.createImageData(columns.length, rows.length);
  const [line, sums] = [0, 1].map(() => new Float32Array(columns.length * 4));
  let lineRow = -1;
  const averageAcross = (row) => {
    for (let at = 0, base = row * view.x.tiles; at < columns.length; at++) {
      const cover = columns[at];
      let red = 0, green = 0, blue = 0;
      for (let tile = cover.first; tile <= cover.last; tile++) {
        const share = weight(cover, tile) / cover.total;
        const colour = codes[base + tile] * 3;
        red += share * channels[colour];
        green += share * channels[colour + 1];
        blue += share * channels[colour + 2];
      }
      line[at * 4] = red;
      line[at * 4 + 1] = green;
      line[at * 4 + 2] = blue;
      line[at * 4 + 3] = 255;
    }
    lineRow = row;
  };
  rows.forEach((cover, at) => {
    sums.fill(0);
    for (let row = cover.first; row <= cover.last; row++) {
      if (row !== lineRow) averageAcross(row);
      const share = weight(cover, row) / cover.total;
      for (let i = 0; i < sums.length; i++) sums[i] += share * line[i];
    }
    image.data.set(sums, at * sums.length);
  });
  context.putImageData(image, Math.round(view.x.start * devicePixelRatio), Math.round(view.y.start * devicePixelRatio));
}

function write(text, x, y, align = "center") {
  context.textAlign = align;
  context.fillText(text, x, y);
}

function drawBordersAndLetters() {
  const { x, y } = view;
  const size = Math.min(x.scale, y.scale);
  if (size < 10) return;
  context.fillStyle = "#fff";
  for (let tile = x.firstVisible + 1; tile < x.endVisible; tile++) {
    context.fillRect(Math.round(x.pixelOf(tile)), y.start, 1 / devicePixelRatio, y.shown);
  }
  for (let tile = y.firstVisible + 1; tile < y.endVisible; tile++) {
    context.fillRect(x.start, Math.round(y.pixelOf(tile)), x.shown, 1 / devicePixelRatio);
  }
  if (size < 18) return;
  context.font = `${Math.min(18, Math.round(size * 0.55))}px ${FONT}`;
  const visible = [];
  for (let row = y.firstVisible; row < y.endVisible; row++) {
    for (let column = x.firstVisible; column < x.endVisible; column++) {
      visible.push([column, row, values[codes[row * x.tiles + column]]]);
    }
  }
  const letters = new Set(visible.map(([, , value]) => value[0]));
  if ([...letters].some((letter) => context.measureText(letter).width > x.scale - 4)) return;
  for (const [column, row, [letter, , [red, green, blue]]] of visible) {
    context.fillStyle = 0.299 * red + 0.587 * green + 0.114 * blue < 128 ? "#fff" : "#1a1a1a";
    write(letter, x.pixelOf(column + 0.5), y.pixelOf(row + 0.5) + 1);
  }
}

function drawGuide({ lines, colour }) {
  context.beginPath();
  for (const [from, to] of lines) {
    context.moveTo(view.x.pixelOf(from[0]), view.y.pixelOf(from[1]));
    context.lineTo(view.x.pixelOf(to[0]), view.y.pixelOf(to[1]));
  }
  Object.assign(context, { strokeStyle: colour, lineWidth: 3, lineCap: "square" }).stroke();
}

function drawCursor() {
  const [width, height] = SIDES.map((side) => Math.max(view[side].scale, 5));
  const [x, y] = SIDES.map((side) => view[side].pixelOf(cursor[side] + 0.5));
  for (const [strokeStyle, lineWidth] of [["#fff", 4], ["#000", 2]]) {
    Object.assign(context, { strokeStyle, lineWidth }).strokeRect(x - width / 2, y - height / 2, width, height);
  }
}

function drawAxes() {
  const { x, y } = view;
  const bottom = y.start + y.shown;
  Object.assign(context, { strokeStyle: "#555", fillStyle: "#1a1a1a", lineWidth: 1, font: `13px ${FONT}` });
  context.strokeRect(x.start - 0.5, y.start - 0.5, x.shown + 1, y.shown + 1);
  for (const [pixel, label] of x.ticks(x.labelWidth + 20)) {
    context.fillRect(Math.floor(pixel), bottom, 1, 5);
    write(label, pixel, bottom + 15);
  }
  for (const [pixel, label] of y.ticks(22)) {
    context.fillRect(x.start - 5, Math.floor(pixel), 5, 1);
    write(label, x.start - 8, pixel, "right");
  }
  context.font = `15px ${FONT}`;
  write(x.title, Math.max(x.start + x.shown / 2, context.measureText(x.title).width / 2), bottom + 35);
  const length = context.measureText(y.title).width;
  context.translate(x.start - y.labelWidth - 24, Math.max(y.start + y.shown / 2, length / 2));
  if (length > 16) context.rotate(-Math.PI / 2);
  write(y.title, 0, 0);
}

let drawnView = "";
let drawnTiles = null;

function draw() {
  const { x, y } = view;
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.textBaseline = "middle";
  context.save();
  context.beginPath();
  context.rect(x.start, y.start, x.shown, y.shown);
  context.clip();
  // Moving the pointer moves only the cursor, so the tiles are kept from the last frame.
  const state = [x.offset, y.offset, x.scale, y.scale, canvas.width, canvas.height].join();
  if (state === drawnView) {
    context.drawImage(drawnTiles, 0, 0, canvas.width / devicePixelRatio, canvas.height / devicePixelRatio);
  } else {
    drawTiles();
    drawBordersAndLetters();
    drawnTiles = new OffscreenCanvas(canvas.width, canvas.height);
    drawnTiles.getContext("2d").drawImage(canvas, 0, 0);
    drawnView = state;
  }
  if (data.guide) drawGuide(data.guide);
  if (cursor) drawCursor();
  context.restore();
  drawAxes();
}

let frame = 0;

function update() {
  readout.textContent = cursor ? describe(cursor) : "Point at a cell to read it.";
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

function describe({ x, y }) {
  const named = (name, [first, last]) => `${name} = ${first === last ? first : `${first}..${last}`}`;
  const [across, down] = [view.x.span(x), view.y.span(y)];
  const isOneHeap = data.folded && across[0] === across[1] && down[0] === down[1];
  const axes = [[view.y, down], [view.x, across]].filter(([side]) => side.name);
  const place = isOneHeap
    ? [`n = ${across[0] + down[0]}`]
    : axes.map(([side, span]) => named(data.folded ? side.title : side.name, span));
  const tile = y * view.x.tiles + x;
  const parts = [[...data.fixed, ...place].join(", "), values[codes[tile]][1], moves && moves[moveCodes[tile]]];
  return parts.filter(Boolean).join(" · ");
}

function pointAt(point) {
  const inside = SIDES.every((side) => point[side] >= view[side].start && point[side] < view[side].start + view[side].shown);
  const tile = (side) => Math.min(view[side].tiles - 1, Math.floor(view[side].tileAt(point[side])));
  cursor = inside ? { x: tile("x"), y: tile("y") } : null;
}

// Zooms by `factor`, keeping the tile at `point` where it is.
function zoomAt(point, factor) {
  const tiles = SIDES.map((side) => view[side].tileAt(point[side]));
  const least = Math.min(view.x.fitted, view.y.fitted);
  zoom = Math.min(LARGEST_TILE, Math.max(least, zoom) * factor);
  SIDES.forEach((side, at) => view[side].panTo(tiles[at] - (point[side] - view[side].start) / view[side].scale));
}

function zoomAtCursor(factor) {
  const pixel = (side) => (cursor ? view[side].pixelOf(cursor[side] + 0.5) : view[side].start + view[side].shown / 2);
  zoomAt({ x: pixel("x"), y: pixel("y") }, factor);
}

function fit() {
  zoom = view.x.offset = view.y.offset = 0;
}

function moveCursor(name, by) {
  const side = view[name];
  if (cursor) cursor[name] = Math.max(0, Math.min(side.tiles - 1, cursor[name] + by));
  else cursor = { x: Math.ceil(view.x.offset), y: Math.ceil(view.y.offset) };
  side.panTo(Math.max(Math.min(side.offset, cursor[name]), cursor[name] + 1 - side.length / side.scale));
}

// Pans by half the view, and takes the cursor along.
function page(name, direction) {
  const by = direction * Math.ceil(view[name].length / view[name].scale / 2);
  view[name].panTo(view[name].offset + by);
  if (cursor) moveCursor(name, by);
}

const ARROWS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowUp: ["y", -1], ArrowDown: ["y", 1] };
const [zoomIn, zoomOut] = [() => zoomAtCursor(2), () => zoomAtCursor(0.5)];
const KEYS = {
  "+": zoomIn, "=": zoomIn, "-": zoomOut, _: zoomOut, 0: fit,
  Home: () => moveCursor("x", -view.x.tiles), End: () => moveCursor("x", view.x.tiles),
  PageUp: () => page("y", -1), PageDown: () => page("y", 1),
};

addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  const action = arrow ? () => (event.shiftKey ? page : moveCursor)(...arrow) : KEYS[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
  update();
});

for (const [id, action] of [["zoom-in", zoomIn], ["zoom-out", zoomOut], ["fit", fit]]) {
  document.getElementById(id).addEventListener("click", () => { action(); update(); });
}

function pointOf(event) {
  const corner = canvas.getBoundingClientRect();
  return { x: event.clientX - corner.left, y: event.clientY - corner.top };
}

// The pointers that are down: one drags, two pinch.
const held = new Map();
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) || 1;

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  held.set(event.pointerId, pointOf(event));
  pointAt(pointOf(event));
  update();
});

canvas.addEventListener("pointermove", (event) => {
  const [point, before] = [pointOf(event), held.get(event.pointerId)];
  if (before) {
    const [, other] = [...held].find(([id]) => id !== event.pointerId) ?? [];
    if (other) zoomAt(other, apart(point, other) / apart(before, other));
    else for (const side of SIDES) view[side].panTo(view[side].offset - (point[side] - before[side]) / view[side].scale);
    held.set(event.pointerId, point);
  }
  pointAt(point);
  update();
});

for (const type of ["pointerup", "pointercancel"]) canvas.addEventListener(type, (event) => held.delete(event.pointerId));

canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoomAt(pointOf(event), 2 ** (-pixels / 200));
  pointAt(pointOf(event));
  update();
}, { passive: false });

function add(parent, tag, properties = {}, style = {}) {
  const element = Object.assign(parent.appendChild(document.createElement(tag)), properties);
  Object.assign(element.style, style);
  return element;
}

function showLegend() {
  const legend = document.getElementById("legend");
  if (data.heading) add(legend, "span", { textContent: data.heading });
  if (data.bar) {
    const bar = add(legend, "div", { className: "bar" }, { background: `linear-gradient(to right, ${data.bar.colours})` });
    const taken = [];
    for (const [position, textContent] of data.bar.ticks) {
      const label = add(bar, "span", { textContent }, { left: `${position * 100}%` });
      const box = label.getBoundingClientRect();
      if (taken.some((other) => box.left < other.right + 6 && other.left < box.right + 6)) label.remove();
      else taken.push(box);
    }
  }
  const guide = data.guide ? [[data.guide.colour, data.guide.label, "key line"]] : [];
  for (const [background, label, className = "key"] of [...data.swatches, ...guide]) {
    const entry = add(legend, "span");
    add(entry, "span", { className }, { background });
    entry.append(label);
  }
  document.getElementById("note").textContent = data.note;
}

showLegend();
layOut();
new ResizeObserver(layOut).observe(canvas);
update();
