// The explorer: each change to the state gives a scene, which every part of the page then shows.
import { Channel, Refusal } from "./api.js";
import { Controls, EXAMPLES } from "./controls.js";
import { Facts } from "./facts.js";
import { byId } from "./legend.js";
import { GameMap } from "./map.js";
import { Play } from "./play.js";
import { Scene, ruleOf } from "./scene.js";
import { State } from "./state.js";

const outlines = new Channel("outline");
const state = new State(refresh);
const controls = new Controls(state, goTo);
const play = new Play(state, () => map.viewer?.update());
/** @type {GameMap} */
const map = new GameMap({
  onView: (view) => {
    notedView = view;
    state.note({ view });
    facts.showCommand();
  },
  onPick: (scene, cell) => play.pick(scene, cell),
  onRefusal: refuse,
  overlay: (pen, viewer, scene) => play.draw(pen, viewer, scene),
});
const facts = new Facts(state, map);

/** If the state holds another view than the map last gave, the map must follow it. */
let notedView = "";

/** @param {string} value */
function goTo(value) {
  const scene = map.shown;
  const cell = scene?.x && scene.cellOf([[scene.x.name, value]]);
  if (cell) map.jump(cell);
  else controls.showError(new Refusal({ cause: `${value} is not in the picture`, fixes: ["it goes on for 10^18 values; a side can start further on"] }));
}

/** @param {unknown} error */
function refuse(error) {
  if (!controls.showError(error)) return;
  map.keep();
  facts.show(null);
  play.show(null);
}

/** @param {boolean} isRestored Whether the state comes from the address. */
async function refresh(isRestored) {
  const view = isRestored || state.get("view") !== notedView ? state.get("view") : null;
  controls.showTexts();
  byId("picture").ariaBusy = "true";
  try {
    const scene = new Scene(state, await outlines.ask({ ...ruleOf(state), colour: state.get("colour") }));
    controls.show(scene);
    if (!scene.x) throw new Refusal({ cause: "this colour has one value for the whole game", fixes: ["give the rule a parameter, or choose another colour"] });
    map.show(scene, view);
    facts.show(scene);
    play.show(scene);
  } catch (error) {
    refuse(error);
  }
}

if (!state.keys.includes("game")) {
  const start = await (await fetch("start.json")).json();
  state.note({ ...(start.game ? {} : Object.values(EXAMPLES)[0]), ...start });
}
refresh(true);
