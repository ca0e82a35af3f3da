// A card's face or back, 100 units wide and as tall as the table has room for.

import { guard, html, svg } from "../lit.js";
import { figure, isCourt } from "./courts.js";
import { emblem, lettering, plaque } from "./own-face.js";
import { numeral, pip } from "./shapes.js";

/** @import { OwnFace } from "../screen.js" */

/**
 * Where the rank and suit stand. A large card has them in two "corners". Others have them much
 * larger: a "small" card, and an overlapped one of which the "head" or the "foot" shows.
 * @typedef {"corners" | "small" | "head" | "foot"} Index
 */

/** The height of the band with the rank and suit, which must stay in sight. */
export const BAND = 41;

/** How much the ranks of two signs are squeezed in a corner. @type {Record<string, number>} */
const NARROWED = { T: 0.78, JO: 0.64 };

/**
 * For each number, the heights of its pips from -1 to 1: down both sides, then down the middle.
 * @type {Record<string, number[][]>}
 */
const PIPS = {
  2: [[], [-1, 1]],
  3: [[], [-1, 0, 1]],
  4: [[-1, 1], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-1 / 2]],
  8: [
    [-1, 0, 1],
    [-1 / 2, 1 / 2],
  ],
  9: [[-1, -1 / 3, 1 / 3, 1], [0]],
  T: [
    [-1, -1 / 3, 1 / 3, 1],
    [-2 / 3, 2 / 3],
  ],
};

/**
 * The pips of a card, in a box that is centred on the origin.
 * @param {string} rank @param {string} suit @param {number} width @param {number} height
 */
function pips(rank, suit, width, height) {
  if (rank === "A") return pip(suit, 0, 0, Math.min(width * 0.72, height * 0.8));
  const [sides, middle] = PIPS[rank];
  const size = Math.min(width * 0.37, 23, height / (Math.max(sides.length, 3) * 1.1));
  /** @param {number} x @param {number[]} heights */
  const column = (x, heights) =>
    heights.map((y) => pip(suit, x, (y * (height - size)) / 2, y > 0 ? -size : size));
  const side = (width - size) / 2;
  return [column(-side, sides), column(0, middle), column(side, sides)];
}

/**
 * A court figure in its frame, which shows `across` units of the drawing's width.
 * @param {string} rank @param {string} suit
 * @param {number} x @param {number} y @param {number} width @param {number} height
 * @param {number} across
 */
const portrait = (rank, suit, x, y, width, height, across) =>
  svg`<rect class="wash" x=${x} y=${y} width=${width} height=${height}/>
    <svg x=${x} y=${y} width=${width} height=${height}
      viewBox="${-across / 2} -3 ${across} ${(across * height) / width}">${figure(rank, suit)}</svg>`;

/** @param {string} rank @param {string} suit @param {number} height */
function twoWayFace(rank, suit, height) {
  const middle = height / 2;
  const half = [
    svg`<g transform="translate(12.5 0) scale(${NARROWED[rank] ?? 0.92} 1)">
      ${numeral(rank, 0, 17, 18)}</g>`,
    pip(suit, 12.5, 38, 15),
    isCourt(rank) ? portrait(rank, suit, 24, 9, 52, middle - 9, 77) : null,
  ];
  const centre = isCourt(rank)
    ? svg`<rect class="frame" x="-26" y=${9 - middle} width="52" height=${height - 18}/>
        <path class="sash" d="M-26-2H26V2H-26Z"/><circle class="seal" r="7.5"/>${pip(suit, 0, 0, 9)}`
    : pips(rank, suit, rank === "A" ? 72 : 52, height - 34);
  return svg`${half}<g transform="rotate(180 50 ${middle})">${half}</g>
    <g transform="translate(50 ${middle})">${centre}</g>`;
}

/**
 * The middle `line` of the band, and the `top` and height of the `room` that it leaves.
 * @param {number} height @param {Index} index
 */
const bandOf = (height, index) => ({
  line: index === "foot" ? height - 22 : 22,
  top: index === "foot" ? 7 : BAND + 2,
  room: height - BAND - 9,
});

/** @param {string} rank @param {string} suit @param {number} height @param {Index} index */
function bandedFace(rank, suit, height, index) {
  const { line, top, room } = bandOf(height, index);
  const body = isCourt(rank)
    ? svg`${portrait(rank, suit, 7, top, 86, room, room < 75 ? 92 : 84)}
        <rect class="frame" x="7" y=${top} width="86" height=${room}/>`
    : svg`<g transform="translate(50 ${top + room / 2})">${pips(rank, suit, 72, room - 6)}</g>`;
  return [
    numeral(rank, { T: 25, JO: 29 }[rank] ?? 21, line, 26),
    pip(suit, 77, line, 29),
    svg`<g class="body">${body}</g>`,
  ];
}

/** @param {OwnFace} face @param {number} height @param {Index} index */
function ownFace(face, height, index) {
  if (index === "corners" || index === "small") return plaque(face, 6, height - 12);
  const { line, top, room } = bandOf(height, index);
  const hasEmblem = face.colour !== "black";
  return [
    lettering(face.label, line, hasEmblem ? 66 : 84, 31, 8),
    hasEmblem ? emblem("pip", face, 85, line, 14) : null,
    svg`<g class="body">${plaque(face, top, room)}</g>`,
  ];
}

/** A lattice of lozenges, and a wheel in the middle. @param {number} height */
function back(height) {
  const lattice = Array.from({ length: 25 }, (_, step) => {
    const x = (step - 12) * 11;
    return `M${x - 50} -75l100 150M${x + 50} -75l-100 150`;
  });
  const inner = height - 12;
  return svg`<rect class="field" x="6" y="6" width="88" height=${inner} rx="4"/>
    <svg x="11" y="11" width="78" height=${inner - 10} viewBox="-39 ${5 - inner / 2} 78 ${inner - 10}">
      <path class="lattice" d=${lattice.join("")}/>
    </svg>
    <rect class="rim" x="11" y="11" width="78" height=${inner - 10} rx="1.5"/>
    <g transform="translate(50 ${height / 2})">
      <circle class="field" r="27"/><circle class="rim" r="27"/>
      <circle class="wheel" r="21.5" pathLength="36"/><circle class="rim" r="16"/>
      ${[..."SHCD"].map(
        (suit, turn) => svg`<g transform="rotate(${turn * 90})">${pip(suit, 0, -8.2, 9.5)}</g>`,
      )}
    </g>`;
}

/**
 * @param {string | null} card A code such as "KS", or null for the back.
 * @param {number} ratio The card's height divided by its width.
 * @param {Index} index
 * @param {OwnFace[]} faces Those of the game.
 */
export function cardArt(card, ratio, index, faces) {
  const face = faces.find((each) => each.card === card);
  return guard([card, ratio, index, face?.label, face?.colour], () => {
    const height = Math.round(ratio * 1000) / 10;
    const standard = index === "corners" ? twoWayFace : bandedFace;
    const drawing = () => {
      if (!card) return back(height);
      if (face) return ownFace(face, height, index);
      return standard(card === "JO" ? card : card[0], card[1], height, index);
    };
    return html`<svg
      class="art ${inkOf(card, face)}"
      viewBox="0 0 100 ${height}"
      aria-hidden="true"
    >
      ${drawing()}
    </svg>`;
  });
}

/** The class that colours a card. @param {string | null} card @param {OwnFace} [face] */
export const inkOf = (card, face) =>
  face ? `own ${face.colour}` : card ? `suit-${card[1]}` : "back";
