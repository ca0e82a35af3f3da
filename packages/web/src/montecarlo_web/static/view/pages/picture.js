// A small picture of a game's opening, for the list of games.

import { pip } from "../art/shapes.js";
import { spread } from "../board/spread.js";
import { html, svg } from "../lit.js";

/** @import { Cards } from "../screen.js" */

const RATIO = 1.3;

/** @param {Cards} cards */
export function picture({ places, stock, waste }) {
  const { corners, width, height } = spread(places, RATIO, 0.6);
  // A pyramid's piles fit in its corner. Others lie beside the layout.
  const isCornerFree = corners.every(({ x, y }) => x > 1 || y > RATIO);
  const pileX = isCornerFree ? 0 : width + 0.35;
  const pile = stock ?? waste;
  const drawn = corners
    .sort((one, other) => other.spot.depth - one.spot.depth)
    .map(({ spot: { card, free }, x, y }) => tile(x, y, card, free ? "" : "covered"));
  const whole = Math.max(width, pile ? pileX + 1 : 0);
  return html`<svg class="picture" viewBox="0 0 ${whole} ${height}" aria-hidden="true">
    ${drawn}${pile && tile(pileX, isCornerFree ? 0 : height - RATIO, null, "")}
  </svg>`;
}

/** @param {number} x @param {number} y @param {string | null} card @param {string} style */
const tile = (x, y, card, style) =>
  svg`<g class="${card ? `suit-${card[1]}` : "back"} ${style}" transform="translate(${x} ${y})">
    <rect width="1" height=${RATIO} rx="0.14"/>${card && !style ? pip(card[1], 0.5, RATIO / 2, 0.6) : null}
  </g>`;
