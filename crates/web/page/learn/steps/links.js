// The links: how a node leaves its list and comes back, and why the order matters.

import { button, make } from "../../dom.js";
import { example } from "../examples.js";
import { List } from "../lists.js";
import { loadModel, named } from "../model.js";
import { abreast, prose, quoted, searchScene } from "../parts.js";
import { listsPicture } from "../pictures.js";
import { BY_LINK } from "../replay.js";
import { Ring } from "../ring.js";

/** @import { Stage, Step } from "../parts.js" */
/** @import { Moment } from "../replay.js" */

/**
 * @typedef {object} Move A node has been unlinked or relinked by hand.
 * @property {string} name The node's.
 * @property {boolean} isOut Whether it was unlinked.
 * @property {string} fault What is wrong with the list now, if anything.
 */

/** The list of `e`, to be unlinked and relinked by hand.
 * @param {Stage} stage @param {(move: Move) => void} onMove @param {() => void} onRestart */
async function byHand(stage, onMove, onRestart = () => {}) {
  const model = await loadModel(await example("seven"), stage);
  const nameOf = (/** @type {number} */ place) => `\`${list.names[place]}\``;
  const faultInWords = () => {
    if (!ring.fault) return "";
    const { way, place } = ring.fault;
    return `${nameOf(place)} ${ring.isOut[place] ? `is out, but going ${way} still meets it` : `should be in, but going ${way} misses it`}`;
  };
  const list = new List(model, named(model.items, "e"), (place) => {
    if (ring.isOut[place]) ring.relink(place);
    else ring.unlink(place);
    draw(place);
    onMove({ name: nameOf(place), isOut: ring.isOut[place], fault: faultInWords() });
  });
  let ring = new Ring(list.names.length);
  const [code, walks] = [make("pre"), make("div")];
  const draw = (/** @type {number | undefined} */ current = undefined) => {
    list.draw(ring, { current });
    const x = current ? `x = ${list.names[current]}` : "x";
    code.textContent = current && !ring.isOut[current]
      ? `relink ${x}:\n  x.up.down = x\n  x.down.up = x`
      : `unlink ${x}:\n  x.up.down = x.down\n  x.down.up = x.up`;
    const walk = (/** @type {"up" | "down"} */ way) => prose(`Going ${way}: ${ring.walk(way).map(nameOf).join(" ") || "nothing"}`);
    walks.replaceChildren(walk("down"), walk("up"));
  };
  const restart = button("Start again", () => {
    ring = new Ring(list.names.length);
    draw();
    onRestart();
    stage.say("");
  });
  draw();
  return { parts: [abreast(make("div", "lists alone", list.root), make("div", "code card", code, walks, restart))] };
}

/** What the lists show at this moment. @param {Moment} moment */
function commentOn({ replay, told }) {
  const { items, options } = replay.model;
  if (told?.item === undefined) return "";
  const { item, option = -1 } = told;
  const [list] = quoted(items, [item]);
  if (told.event === "cover") return `${list} has left the list of items, at the top. It keeps its own list: that is how the search finds these options again.`;
  if (told.event === "uncover") return `${list} is back in the list of items. Any options that it hid are restored next, from the bottom up.`;
  if (told.event !== "unlink" && told.event !== "relink") return "";
  const [node] = quoted(options, [option]);
  const length = items[item].options.filter((each) => !replay.unlinked(each, item)).length;
  if (told.event === "unlink") return `${node} is out of the list of ${list}, whose length is now ${length}.`;
  const rule = `Of the nodes out of list ${list}, ${node} left last, so it is the first one back.`;
  const stillOut = options[option].items.filter((each) => replay.unlinked(option, each));
  return stillOut.length ? `${rule} Its node in list ${quoted(items, stillOut)[0]} can wait: order matters only within one list.` : rule;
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
    build: (stage) => byHand(stage, ({ name, isOut, fault }) => {
      if (fault) stage.say(`The list is broken: ${fault}. The next step says why. Start again, with one node.`, "bad");
      else if (isOut) stage.say(`The list now skips ${name}. But its own links still point to its old neighbours: it remembers its place.`);
      else stage.say(`${name} followed its own links, and pointed its neighbours back at itself. Nothing was copied, saved or searched for.`, "good");
    }),
  },
  {
    id: "order",
    title: "Last out, first in",
    text: [
      "A node remembers the list as it was when it left. That memory is right only if the list is that way again.",
      "So in each list, the last node out must be the first one back. Backtracking undoes things in just that order, which is why the trick is safe.",
    ],
    task: "Unlink two neighbours, and relink the *first* one first. Then start again, and relink the *last* one first.",
    build(stage) {
      /** Since the last start: the nodes that are out, in order, the most that were, and what has gone wrong. */
      const fresh = () => ({ out: /** @type {string[]} */ ([]), mostOut: 0, wasOutOfTurn: false, wasBroken: false });
      let [round, hasSeenItBreak] = [fresh(), false];
      const onMove = (/** @type {Move} */ { name, isOut, fault }) => {
        const isOutOfTurn = !isOut && round.out.at(-1) !== name;
        round.out = isOut ? [...round.out, name] : round.out.filter((each) => each !== name);
        round.mostOut = Math.max(round.mostOut, round.out.length);
        round.wasOutOfTurn ||= isOutOfTurn;
        round.wasBroken ||= fault !== "";
        hasSeenItBreak ||= fault !== "";
        if (fault) stage.say(`Broken: ${fault}. A node went back out of turn, by links that were no longer right.`, "bad");
        else if (round.wasBroken) stage.say("The list is sound now, but it was broken on the way. A search that read it then would have gone wrong. Start again.");
        else if (isOutOfTurn) stage.say(`${name} came back out of turn. That did no harm, since the two that it remembers were still side by side. Start again, with two neighbours.`);
        else if (round.out.length > 0 || round.mostOut < 2 || round.wasOutOfTurn) stage.say(`${name} is ${isOut ? "out" : "back"}, and the list is sound.`);
        else if (hasSeenItBreak) stage.say("In this order the list was sound at every moment.", "good");
        else stage.say("In this order the list was sound at every moment. Now try the other order.");
      };
      return byHand(stage, onMove, () => (round = fresh()));
    },
  },
  {
    id: "dance",
    title: "The links dance",
    text: [
      "Now the real search, link by link. To *cover* an item, it goes down that item’s list and *hides* each option there: it unlinks the option’s nodes from their other lists.",
      "To back up, it restores the options in the opposite order. Knuth called the steps out and in again *dancing links*.",
    ],
    task: "Step, or run, past the dead end until the nodes come back.",
    async build(stage) {
      const model = await loadModel(await example("seven"), stage);
      const scene = await searchScene(stage, model, [listsPicture(model)]);
      Object.assign(scene.player, { stride: BY_LINK, speed: 2 });
      scene.player.onDraw = (moment) => stage.say(commentOn(moment), moment.told?.event === "relink" ? "good" : "");
      return scene;
    },
  },
];
