// The ways to put a layout's piles into rows: as it was given, or folded to suit the screen.

/** @import { Cards, Spot } from "../screen.js" */
/** @typedef {Spot[]} Pile Cards that hang together by covering: a column, a pyramid or one card. */

const MOST_ROWS = 4;

/** The layout's places, as given and then in each folding. @param {Cards} cards */
export function foldings({ places, can_fold }) {
  if (!can_fold) return [places];
  const bands = bandsOf(places);
  const widest = Math.max(...bands.map(lineWidth));
  const ways = [[bands.flat()]];
  for (let rows = 2; rows <= MOST_ROWS; rows++) {
    ways.push(bands.flatMap((band) => split(band, Math.ceil((rows * lineWidth(band)) / widest))));
  }
  return [places, ...ways.map(centred)];
}

/** In cards. @param {Spot[]} places */
export const widthOf = (places) => Math.max(...places.map((spot) => spot.x)) - leftOf(places) + 1;

/** @param {Spot[]} places */
export const leftOf = (places) => Math.min(...places.map((spot) => spot.x));

/** @param {Spot[]} places */
const topOf = (places) => Math.min(...places.map((spot) => spot.y));

/** @param {Pile[]} line */
const lineWidth = (line) => line.reduce((sum, pile) => sum + widthOf(pile), 0);

/**
 * The piles, in rows of those that begin at one height, each from the left.
 * @param {Spot[]} places
 */
function bandsOf(places) {
  /** @type {Pile[]} */
  let piles = [];
  for (const spot of [...places].sort((one, other) => other.depth - one.depth)) {
    const under = piles.filter((pile) => pile.some((low) => low.covered_by.includes(spot.id)));
    piles = [...piles.filter((pile) => !under.includes(pile)), [...under.flat(), spot]];
  }
  piles.sort((one, other) => topOf(one) - topOf(other) || leftOf(one) - leftOf(other));
  return [...new Set(piles.map(topOf))].map((top) => piles.filter((pile) => topOf(pile) === top));
}

/** @param {Pile[]} band @param {number} rows */
function split(band, rows) {
  const length = Math.ceil(band.length / rows);
  return Array.from({ length: Math.ceil(band.length / length) }, (_, row) =>
    band.slice(row * length, (row + 1) * length),
  );
}

/** Moves the piles of each line side by side, under the line before. @param {Pile[][]} lines */
function centred(lines) {
  /** @type {Spot[]} */
  const moved = [];
  for (const line of lines) {
    const top = Math.max(-1, ...moved.map((spot) => spot.y)) + 1;
    let left = -lineWidth(line) / 2;
    for (const pile of line) {
      const [dx, dy] = [left - leftOf(pile), top - topOf(pile)];
      moved.push(...pile.map((spot) => ({ ...spot, x: spot.x + dx, y: spot.y + dy })));
      left += widthOf(pile);
    }
  }
  return moved;
}
