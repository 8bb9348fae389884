// The links: how a node leaves its list and comes back, and why the order matters.

import { button, make } from "../../dom.js";
import { example } from "../examples.js";
import { List } from "../lists.js";
import { loadModel, named } from "../model.js";
import { abreast, prose, searchScene } from "../parts.js";
import { listsPicture } from "../pictures.js";
import { BY_LINK } from "../replay.js";

/** @import { Stage, Step } from "../parts.js" */

/** A doubly linked ring, with the solver's two operations and nothing to guard them. */
class Ring {
  /** @param {number} length With its head, which is place 0. */
  constructor(length) {
    this.up = Array.from({ length }, (_, place) => (place + length - 1) % length);
    this.down = Array.from({ length }, (_, place) => (place + 1) % length);
    this.isOut = Array.from({ length }, () => false);
  }

  /** Unlinks a node, or relinks it. Its own links are read, and never written. @param {number} x */
  toggle(x) {
    const { up, down, isOut } = this;
    isOut[x] = !isOut[x];
    down[up[x]] = isOut[x] ? down[x] : x;
    up[down[x]] = isOut[x] ? up[x] : x;
  }

  /** The nodes that are met on the way round from the head. @param {number[]} next */
  read(next) {
    const met = [];
    for (let place = next[0]; place !== 0; place = next[place]) met.push(place);
    return met;
  }

  /** Whether both ways round meet just the nodes that are in. */
  get isSound() {
    const linked = [...this.isOut.keys()].filter((place) => place && !this.isOut[place]).join();
    return this.read(this.down).join() === linked && this.read(this.up).reverse().join() === linked;
  }
}

/** The list of `e`, to be unlinked and relinked by hand.
 * @param {Stage} stage @param {(ring: Ring, place: number, name: string) => void} onMove */
async function byHand(stage, onMove) {
  const model = await loadModel(await example("seven"), stage);
  const list = new List(model, named(model.items, "e"), (place) => {
    ring.toggle(place);
    draw(place);
    onMove(ring, place, `\`${list.names[place]}\``);
  });
  let ring = new Ring(list.names.length);
  const [code, readings] = [make("pre"), make("div")];
  const draw = (/** @type {number | undefined} */ current = undefined) => {
    list.draw(ring, { current });
    const reading = (/** @type {number[]} */ next) => ring.read(next).map((place) => `\`${list.names[place]}\``).join(" ") || "nothing";
    const [verb, up, down] = current === undefined || ring.isOut[current] ? ["unlink", "x.up", "x.down"] : ["relink", "x", "x"];
    code.textContent = `${verb} x${current ? ` = ${list.names[current]}` : ""}:\n  x.up.down = ${down}\n  x.down.up = ${up}`;
    readings.replaceChildren(prose(`Going down: ${reading(ring.down)}`), prose(`Going up: ${reading(ring.up)}`));
  };
  const reset = button("Start again", () => {
    ring = new Ring(list.names.length);
    draw();
    stage.say("");
  });
  draw();
  return { parts: [abreast(make("div", "lists alone", list.root), make("div", "code card", code, readings, reset))] };
}

/** @type {Step[]} */
export const LINKS = [
  {
    id: "unlink",
    title: "A node that remembers",
    text: [
      "To cross out quickly, each column is kept as a *linked list*: a ring of *nodes*, one for each 1, through a *head*. Each node points up and down. This is column `e`.",
      "To *unlink* a node, make its two neighbours point past it. The node itself is not touched.",
    ],
    task: "Press a node to unlink it. Look at its dashed arrows, and then press it again.",
    build: (stage) => byHand(stage, (ring, place, name) => {
      if (ring.isOut[place]) stage.say(`The list now skips ${name}. But its own links still point to its old neighbours: it remembers its place.`);
      else if (!ring.isSound) stage.say("The list is broken, and the next step says why. Start again, with one node.", "bad");
      else stage.say(`${name} followed its own links, and pointed its neighbours back at itself. Nothing was copied, saved or searched for.`, "good");
    }),
  },
  {
    id: "order",
    title: "Last out, first in",
    text: [
      "A node remembers the list as it was when it left. That memory is right only if the list is that way again.",
      "So nodes must come back in the opposite order to that in which they left. Backtracking undoes things in just that order, which is why the trick is safe.",
    ],
    task: "Unlink two neighbours, and relink the *first* one first. Then start again, and relink the *last* one first.",
    build(stage) {
      /** The nodes that are out, in order, for as long as they come back in the opposite one. @type {WeakMap<Ring, number[]>} */
      const departures = new WeakMap();
      let [hasBroken, wasDeep] = [false, false];
      return byHand(stage, (ring, place, name) => {
        const out = departures.get(ring) ?? [];
        departures.set(ring, out);
        if (ring.isOut[place]) wasDeep = out.push(place) > 1;
        else if (out.pop() !== place) out.push(NaN);
        hasBroken ||= !ring.isSound;
        if (!ring.isSound) stage.say("Broken: going down and going up no longer agree. A node went back beside a neighbour that is itself still out.", "bad");
        else if (out.includes(NaN)) stage.say("That was out of turn, and the list is whole only by luck. Start again.");
        else if (out.length || !wasDeep) stage.say(`${name} is ${ring.isOut[place] ? "out" : "back"}, and the list is sound.`);
        else stage.say(`In this order the list was sound at every moment.${hasBroken ? "" : " Now try the other order."}`, hasBroken ? "good" : "");
      });
    },
  },
  {
    id: "dance",
    title: "The links dance",
    text: [
      "Now the real search, link by link. To *cover* an item, it goes down that item’s list and *hides* each option there: it unlinks the option’s nodes from their other lists.",
      "To back up, it does all of that in reverse. Knuth called the steps out and in again *dancing links*.",
    ],
    task: "Step, or run, past the dead end until the nodes come back.",
    async build(stage) {
      const model = await loadModel(await example("seven"), stage);
      const scene = await searchScene(stage, model, [listsPicture(model)]);
      Object.assign(scene.player, { stride: BY_LINK, speed: 2 });
      scene.player.onDraw = ({ told }) => {
        if (told?.event === "relink") stage.say("The last node out was the first one back, between the neighbours that it remembered.", "good");
        else if (told?.event === "cover") stage.say("A covered item keeps its own list. That is how the search finds these options again.");
        else if (!told || told.event === "choose") stage.say("");
      };
      return scene;
    },
  },
];
