// Small pictures of cards: a game's opening for the list of games, and Help's example.

import { cardArt, inkOf } from "../art/card.js";
import { lettering } from "../art/own-face.js";
import { pip } from "../art/shapes.js";
import { overlaps, spread } from "../board/spread.js";
import { html, svg } from "../lit.js";

/** @import { Cards, OwnFace } from "../screen.js" */

const RATIO = 1.3;

/** @param {Cards} cards */
export function picture({ places, stock, waste, faces }) {
  const { corners, width, height } = spread(places, RATIO, 0.6);
  // A pyramid's piles fit in its corner. Others lie beside the layout.
  const isCornerFree = corners.every(({ x, y }) => x > 1 || y > RATIO);
  const pileX = isCornerFree ? 0 : width + 0.35;
  const pile = stock ?? waste;
  const drawn = corners
    .sort((one, other) => other.spot.depth - one.spot.depth)
    .map(({ spot: { card, free }, x, y }) => tile(x, y, card, free, faces));
  const whole = Math.max(width, pile ? pileX + 1 : 0);
  return html`<svg class="picture" viewBox="0 0 ${whole} ${height}" aria-hidden="true">
    ${drawn}${pile && tile(pileX, isCornerFree ? 0 : height - RATIO, null, true, faces)}
  </svg>`;
}

/**
 * @param {number} x @param {number} y @param {string | null} card @param {boolean} isFree
 * @param {OwnFace[]} faces
 */
function tile(x, y, card, isFree, faces) {
  const face = faces.find((each) => each.card === card);
  const sign = face
    ? lettering(face.label, 50 * RATIO, 84, 80)
    : card && pip(card[1], 50, 50 * RATIO, 60);
  return svg`<g class="${inkOf(card, face)} ${card && !isFree ? "covered" : ""}"
    transform="translate(${x} ${y}) scale(0.01)">
    <rect width="100" height=${100 * RATIO} rx="14"/>${isFree ? sign : null}
  </g>`;
}

/** A few cards as they look on the table, with their marks. @param {Cards} cards */
export function example({ places, faces }) {
  const { corners, width, height } = spread(places, RATIO, 0.6);
  const index = overlaps(places) ? "head" : "small";
  const drawn = corners
    .filter(({ spot }) => spot.size)
    .sort((one, other) => other.spot.depth - one.spot.depth)
    .map(
      ({ spot, x, y }) =>
        html`<div class=${spot.marks.join(" ")} .style=${`--x: ${x}; --y: ${y}`}>
          <div class="card">${cardArt(spot.card, RATIO, index, faces)}</div>
        </div>`,
    );
  const size = `--across: ${width}; --down: ${height}; --ratio: ${RATIO}`;
  return html`<div class="example" aria-hidden="true" translate="no" .style=${size}>${drawn}</div>`;
}
