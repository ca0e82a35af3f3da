// Where a layout's cards lie, measured in card widths, whatever size they are drawn at.

import { leftOf, widthOf } from "./folding.js";

/** @import { Spot } from "../screen.js" */

export const GAP = 0.075;

/** Whether any place covers another. @param {Spot[]} places */
export const overlaps = (places) => places.some((spot) => spot.depth > 0);

/** Whether one is above the other, wholly or in part. @param {Spot} one @param {Spot} other */
const inLine = (one, other) => Math.abs(one.x - other.x) < 1;

/**
 * Whether a card is covered from above only, so that its foot shows.
 * @param {Spot} spot @param {Spot[]} places
 */
export function showsFoot(spot, places) {
  const over = places.filter((other) => spot.covered_by.includes(other.id) && inLine(spot, other));
  return over.length > 0 && over.every((other) => other.y < spot.y);
}

/**
 * @param {Spot[]} places
 * @param {number} ratio A card's height.
 * @param {number} step How much shows of a card that is covered.
 */
export function spread(places, ratio, step) {
  const isStacked = overlaps(places);
  /** @param {Spot} upper @param {Spot} lower */
  const mustClear = (upper, lower) =>
    inLine(upper, lower) &&
    !upper.covered_by.includes(lower.id) &&
    !(lower.covered_by.includes(upper.id) && showsFoot(lower, places));

  /** @type {{ spot: Spot, x: number, y: number }[]} */
  const corners = [];
  const left = leftOf(places);
  for (const row of [...new Set(places.map((spot) => spot.y))].sort((a, b) => a - b)) {
    const spots = places.filter((spot) => spot.y === row).sort((one, other) => one.x - other.x);
    const above = corners.at(-1);
    const inTheWay = isStacked
      ? corners.filter((upper) => spots.some((spot) => mustClear(upper.spot, spot)))
      : [];
    const y = Math.max(
      above ? above.y + (row - above.spot.y) * (isStacked ? step : ratio + GAP) : 0,
      ...inTheWay.map((upper) => upper.y + ratio + 2.5 * GAP),
    );
    corners.push(...spots.map((spot) => ({ spot, x: (spot.x - left) * (1 + GAP), y })));
  }
  const width = widthOf(places) * (1 + GAP) - GAP;
  return { corners, width, height: Math.max(...corners.map(({ y }) => y)) + ratio };
}
