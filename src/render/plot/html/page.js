// The page of `heatmap -o map.html`, which shows the one sheet in #data.
import { Camera, both } from "./camera.js";
import { byId, counted, legendKeys, saveFile, showLegend } from "./legend.js";
import { FONT } from "./paint.js";
import { Sheet } from "./sheet.js";
import { Side } from "./side.js";
import { Viewer } from "./viewer.js";

/** The whole map fits. A long side of small cells lets the other stretch. @param {Camera} camera */
function fittingScales(camera) {
  const room = both((name) => camera[name].length / Number(camera[name].cells));
  const pool = both((name) => Number(mapSheet.sides[name].pool));
  const square = Math.min(room.x * pool.x, room.y * pool.y, 48);
  return both((name) => {
    const stretched = Math.min((room[name] * pool[name]) / 2, 32);
    return (square < 8 && stretched > 1.5 * square ? stretched : square) / pool[name];
  });
}

const mapSheet = await new Sheet(JSON.parse(byId("data").textContent ?? "")).load();
const mapCamera = new Camera(both((name) => new Side(mapSheet.data[name])), fittingScales);
const mapCanvas = /** @type {HTMLCanvasElement} */ (byId("map"));

/** The view with its title and legend, on white. */
function saveView() {
  const { data } = mapSheet;
  const [width, height] = [mapCanvas.width, mapCanvas.height].map((pixels) => pixels / devicePixelRatio);
  const image = new OffscreenCanvas(mapCanvas.width, 1);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (image.getContext("2d"));
  const layOut = () => {
    let top = 8;
    /** @type {(text: string, font?: string, left?: number) => void} */
    const write = (text, font = "14px", left = 12) => {
      Object.assign(pen, { font: `${font} ${FONT}`, fillStyle: "#1a1a1a" });
      const lines = [""];
      for (const word of text.split(/(?<= )/)) {
        const line = lines.pop() ?? "";
        lines.push(...(line && left + pen.measureText(line + word).width > width ? [line, word] : [line + word]));
      }
      for (const line of lines.filter(Boolean)) pen.fillText(line, left, (top += 23), width - left);
    };
    write(data.title, "bold 19px");
    for (const text of [data.subtitle, data.game ?? ""]) write(text);
    pen.drawImage(mapCanvas, 0, top + 12, width, height);
    top += mapCamera.y.far + 56;
    write(data.heading);
    if (data.bar) {
      const [{ colours, ticks }, length] = [data.bar, Math.min(460, width - 80)];
      colours.forEach((fillStyle, at) => Object.assign(pen, { fillStyle }).fillRect(32 + (at * length) / colours.length, top + 8, 3, 16));
      pen.fillStyle = "#1a1a1a";
      let taken = 0;
      for (const [position, label] of ticks.toSorted((a, b) => a[0] - b[0])) {
        const left = 32 + position * length - pen.measureText(label).width / 2;
        if (left < taken) continue;
        pen.fillText(label, left, top + 40);
        taken = left + pen.measureText(label).width + 6;
      }
      top += 44;
    }
    for (const [fillStyle, label] of legendKeys(data)) {
      Object.assign(pen, { fillStyle }).fillRect(12, top + 10, 16, 16);
      pen.strokeRect(12, top + 10, 16, 16);
      write(label, "14px", 36);
    }
    write(data.note ?? "");
    return top + 16;
  };
  mapViewer.point(null);
  mapViewer.draw("#1a1a1a");
  // Once to measure it, and once to keep.
  image.height = layOut() * devicePixelRatio;
  Object.assign(pen, { fillStyle: "#fff" }).fillRect(0, 0, image.width, image.height);
  pen.scale(devicePixelRatio, devicePixelRatio);
  layOut();
  image.convertToBlob().then((blob) => saveFile(blob, "heatmap.png"));
}

/** @param {number | null | undefined} tile */
function jumpToTile(tile) {
  const { x, y } = mapSheet.sides;
  if (typeof tile === "number") mapViewer.jump(mapSheet.cellOf(tile), 20 / Number(x.pool > y.pool ? x.pool : y.pool));
}

function showWords() {
  const { data, failures, failing, isPooled, values, codes } = mapSheet;
  showLegend(byId("legend"), data);
  byId("game").textContent = data.game;
  const single = "To see single cells, draw the ranges that you point at, or any with up to 4 million cells.";
  byId("note").textContent = [data.note, isPooled && single].filter(Boolean).join(" ");
  byId("failures").textContent = failures && (failing ? `The claim is false in ${counted(failing, "cell")}.` : "The claim is false in no cell here.");
  byId("failure").hidden = !failing;
  Object.assign(byId("largest"), { hidden: data.largest === null, textContent: isPooled ? "Largest mean" : "Largest value" });
  // The readout is as high as its longest text from the start, so that the map never moves under the pointer.
  const longest = values.reduce((most, value) => (value[1].length > most.length ? value[1] : most), "");
  byId("room").textContent = `${mapSheet.describe(codes.length - 1).split(" · ")[0]} · ${longest}${mapSheet.moves ? " · winning move: take 1000" : ""}`;
}

showWords();
const mapViewer = new Viewer(mapCanvas, byId("readout"), mapCamera, mapSheet);

function showLinkedView() {
  mapCamera.text = location.hash.slice(1);
  mapViewer.moved();
}

let addressTimer = 0;
mapViewer.onView = () => {
  clearTimeout(addressTimer);
  // Browsers limit how often the address may change.
  addressTimer = setTimeout(() => history.replaceState(null, "", mapCamera.text === "0_0_0_0_0" ? location.pathname : `#${mapCamera.text}`), 200);
};
showLinkedView();
addEventListener("hashchange", showLinkedView);
addEventListener("keydown", (event) => mapViewer.key(event));

for (const [id, action] of Object.entries({
  "zoom-in": () => mapViewer.zoom(2),
  "zoom-out": () => mapViewer.zoom(0.5),
  fit: () => mapViewer.home(),
  save: saveView,
  failure: () => jumpToTile(mapSheet.nextFailure(mapViewer.cursor, 1)),
  largest: () => jumpToTile(mapSheet.data.largest),
})) {
  byId(id).addEventListener("click", action);
}
