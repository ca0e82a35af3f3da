// The face that a plugin gives a card: a label of one to three characters, in a colour.

import { svg } from "../lit.js";

/** @import { OwnFace } from "../screen.js" */

const FONT = "700 100px system-ui, sans-serif"; // as in art.css
const MOST_SQUEEZE = 1.35; // a long label is easier to read narrow than small

/**
 * Each colour has a shape too, for players who cannot tell the colours apart. They are about 20
 * units across, and centred on the origin.
 * @type {Record<string, string>}
 */
const SHAPES = {
  black: "M-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0",
  red: "M0-11L3.2-7.8H7.8V-3.2L11 0L7.8 3.2V7.8H3.2L0 11L-3.2 7.8H-7.8V3.2L-11 0L-7.8-3.2V-7.8H-3.2Z",
  blue: "M-7-9H7Q9-9 9-7V7Q9 9 7 9H-7Q-9 9-9 7V-7Q-9-9-7-9",
  green: "M0-11L9.5-5.5V5.5L0 11L-9.5 5.5V-5.5Z",
};

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = FONT;

/**
 * A label as large as fits its box. Its ink is centred on `y`, since a letter, a digit and an emoji
 * sit differently on their line.
 * @param {string} label @param {number} y @param {number} width @param {number} height
 * @param {number} [left] Where it begins, if it is not in the middle of the card.
 */
export function lettering(label, y, width, height, left) {
  const ink = ruler.measureText(label);
  const [above, below] = [ink.actualBoundingBoxAscent, ink.actualBoundingBoxDescent];
  // Capitals are about 72 units tall, and smaller signs are not blown up to match them.
  const tallest = height / Math.max(above + below, 72);
  const across = Math.min(width / ink.width, tallest);
  const down = Math.min(across * MOST_SQUEEZE, tallest);
  const x = left === undefined ? 50 : left + (ink.width * across) / 2;
  return svg`<text class="lettering" y=${(above - below) / 2}
    transform="translate(${x} ${y}) scale(${across} ${down})" .textContent=${label}></text>`;
}

/** @param {string} style @param {OwnFace} face @param {number} x @param {number} y @param {number} size */
export const emblem = (style, { colour }, x, y, size) =>
  svg`<path class=${style} d=${SHAPES[colour]} transform="translate(${x} ${y}) scale(${size / 20})"/>`;

/**
 * The label on its emblem, in a frame that runs across the card.
 * @param {OwnFace} face @param {number} top @param {number} height
 */
export function plaque(face, top, height) {
  const [middle, size] = [top + height / 2, Math.min(76, height * 0.84)];
  return svg`<rect class="wash" x="6" y=${top} width="88" height=${height} rx="4"/>
    <rect class="frame" x="6" y=${top} width="88" height=${height} rx="4"/>
    ${emblem("emblem", face, 50, middle, size)} ${lettering(face.label, middle, 80, size * 0.66)}`;
}
