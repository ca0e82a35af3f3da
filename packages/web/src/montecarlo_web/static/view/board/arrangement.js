// Fits a game's cards and piles to the board, in pixels. Only the layout counts, and never the
// cards that are left in it, so nothing shifts during a game.

import { BAND } from "../art/card.js";
import { least } from "../dom.js";
import { foldings } from "./folding.js";
import { GAP, overlaps, showsFoot, spread } from "./spread.js";

/** @import { Index } from "../art/card.js" */
/** @import { Cards, Spot } from "../screen.js" */
/** @typedef {{ x: number, y: number, width: number, height: number, index: Index }} Box */
/** @typedef {{ width: number, height: number, isUpright: boolean }} Room */
/** @typedef {ReturnType<typeof fit>} Fit */

// In pixels.
const FINGER = 44;
const ROOMY_CARD = 84;
const LARGEST_CARD = 170;
const CAPTION = 20;
const CAPTION_WIDTH = 98;

// From loose to tight. At 1, cards have their real shape and overlap as a hand would lay them.
// Above 1 they only use up height that is spare, and below 1 they get squatter to get wider.
const SLACKS = [2.2, 1.8, 1.4, 1, 0.8, 0.6, 0.4, 0.2, 0];
const FOLDING_MUST_GAIN = 1.12;

/**
 * The box of each place in reading order, then of "deal", "stock" and "waste" where they exist.
 * @param {Cards} cards @param {Room} room
 */
export function arrange(cards, room) {
  const sides = room.isUpright || !cards.stock ? [false] : [false, true];
  const [asGiven, ...folded] = foldings(cards).map((places) =>
    largest(sides.map((isBeside) => loosest(cards, places, isBeside, room))),
  );
  // A board of single cards is known by its shape, so it folds only if fingers need it to.
  const mayFold = overlaps(cards.places) || asGiven.size < FINGER;
  // A little width is worth giving up for cards of their real shape.
  const merit = (/** @type {Fit} */ each) =>
    each.size * (1 + 0.12 * Math.min(each.slack, 1)) * (each === asGiven ? FOLDING_MUST_GAIN : 1);
  return boxesOf((mayFold && least([asGiven, ...folded], (each) => -merit(each))) || asGiven, room);
}

/** @param {Fit[]} fits */
const largest = (fits) => /** @type {Fit} */ (least(fits, (each) => -each.size));

/**
 * The loosest fit whose cards are roomy, or else hardly narrower than those of the tightest.
 * @param {Cards} cards @param {Spot[]} places @param {boolean} isBeside @param {Room} room
 */
function loosest(cards, places, isBeside, room) {
  const fits = SLACKS.map((slack) => fit(cards, places, isBeside, room, slack));
  const { size } = largest(fits);
  const isEnough = (/** @type {Fit} */ each) =>
    each.size >= (each.slack > 1 ? size : Math.min(size * 0.97, ROOMY_CARD));
  return /** @type {Fit} */ (fits.find(isEnough));
}

/**
 * The widest card, `size`, with which the layout and the piles fit the room.
 * @param {Cards} cards @param {Spot[]} places
 * @param {boolean} isBeside Whether the piles lie beside the layout, or under it.
 * @param {Room} room @param {number} slack
 */
function fit(cards, places, isBeside, room, slack) {
  const ratio = Math.min(1.14 + 0.26 * slack, 1.45);
  const step = BAND / 100 + 0.02 + 0.22 * slack;
  const layout = spread(places, ratio, step);
  const piles = [
    cards.stock_shows && "deal",
    cards.stock && "stock",
    cards.waste && "waste",
  ].filter((id) => typeof id === "string");
  // A stock whose cards are never picked lies on its side under the layout, to save height.
  const isLying = !isBeside && cards.stock && !cards.waste;
  const lying = isLying ? Math.max(Math.min(FINGER, room.height / 7), room.height / 12) : 0;
  const limits = [LARGEST_CARD];
  if (isBeside) {
    const tall = piles.filter((id) => id !== "deal").length;
    const fixed = piles.length * (CAPTION + 6) + (cards.stock_shows ? FINGER : 0);
    limits.push(room.width / (layout.width + 1.3), room.height / layout.height);
    limits.push((room.height - fixed) / (tall * ratio));
  } else if (cards.waste) {
    limits.push(room.width / Math.max(layout.width, piles.length * 1.5));
    limits.push((room.height - CAPTION) / (layout.height + 3 * GAP + ratio));
  } else {
    const height = layout.height + (lying ? 2 * GAP : 0);
    limits.push(room.width / layout.width, (room.height - lying) / height);
  }
  const size = Math.max(1, Math.floor(Math.min(...limits)));
  return { size, slack, ratio, layout, places, piles, isBeside, lying };
}

/** @param {Fit} fit @param {Room} room */
function boxesOf({ size, ratio, layout, places, piles, isBeside, lying }, room) {
  const height = Math.round(size * ratio);
  /** @type {Index} */
  const index = overlaps(places) ? "head" : size >= ROOMY_CARD && ratio > 1.3 ? "corners" : "small";
  const card = { width: size, height, index };
  const [wide, tall] = [layout.width * size, layout.height * size];

  /** @type {[string, Box][]} */
  const boxes = layout.corners.map(({ spot, x, y }) => [
    spot.id,
    {
      ...card,
      x: x * size,
      y: y * size,
      index: showsFoot(spot, places) ? "foot" : index,
    },
  ]);
  if (lying) {
    const width = lying * 1.4;
    boxes.push([
      "stock",
      { index, x: (wide - width) / 2, y: tall + 2 * GAP * size, width, height: lying },
    ]);
  } else if (isBeside) {
    let y = tall;
    for (const id of [...piles].reverse()) {
      const box = { ...card, height: id === "deal" ? FINGER : height };
      y -= box.height + CAPTION;
      boxes.push([id, { ...box, x: wide + 0.3 * size, y }]);
      y -= 6;
    }
  } else {
    const pitch = Math.min(Math.max(1.3 * size, CAPTION_WIDTH), (room.width - size) / 2);
    piles.forEach((id, number) => {
      const width = id === "deal" ? Math.max(size, 1.6 * FINGER) : size;
      const x = (wide - width) / 2 + (number - (piles.length - 1) / 2) * pitch;
      boxes.push([id, { ...card, width, x, y: tall + 3 * GAP * size }]);
    });
  }
  return {
    card,
    isBeside,
    isStockLying: lying > 0,
    captionWidth: isBeside ? Math.max(1.5 * size, FINGER) : CAPTION_WIDTH,
    boxes: centre(boxes, lying ? [] : piles, room),
  };
}

/** @param {[string, Box][]} boxes @param {string[]} captioned @param {Room} room */
function centre(boxes, captioned, room) {
  const xs = boxes.flatMap(([, box]) => [box.x, box.x + box.width]);
  const ys = boxes.flatMap(([id, box]) => [
    box.y,
    box.y + box.height + (captioned.includes(id) ? CAPTION : 0),
  ]);
  const dx = (room.width - Math.min(...xs) - Math.max(...xs)) / 2;
  const dy = (room.height - Math.min(...ys) - Math.max(...ys)) / 2;
  return new Map(
    boxes.map(([id, box]) => [
      id,
      { ...box, x: Math.round(box.x + dx), y: Math.round(box.y + dy) },
    ]),
  );
}

/** A box as CSS declarations. @param {Box} box @param {number} layer */
export const placed = ({ x, y, width, height }, layer) =>
  `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px; z-index: ${layer}`;
