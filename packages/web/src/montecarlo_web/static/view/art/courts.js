// The kings, queens, jacks and the joker, from the crown down. Each stands on x = 0, begins at y = 0 and is
// cut off by its frame. The classes are colours, which art.css sets for each suit.

import { svg } from "../lit.js";

/** @param {string} colour @param {string} d */
const shape = (colour, d) => svg`<path class=${colour} d=${d}/>`;

/** @param {string} colour @param {number} x @param {number} y @param {number} r */
const dot = (colour, x, y, r) => svg`<circle class=${colour} cx=${x} cy=${y} r=${r}/>`;

/** The right half of something, with its mirror image. @param {unknown[]} half */
const mirrored = (...half) => svg`${half}<g transform="scale(-1 1)">${half}</g>`;

/** @param {string} colour @param {number} x @param {number} y */
const lozenge = (colour, x, y) => shape(colour, `M${x} ${y - 5}l3.5 5l-3.5 5l-3.5-5z`);

const EYES_AND_NOSE = [
  mirrored(shape("line", "M2.8 27.6Q6 25.6 9 27.6"), dot("dark", 5.6, 31, 1.35)),
  shape("line", "M.4 31.5L1.8 37.2H-.8"),
];

const KING = [
  shape(
    "hair",
    "M-14 21C-20 30-18 38-21 45C-23 52-14 55-10 50H10C14 55 23 52 21 45C18 38 20 30 14 21Z",
  ),
  shape("robe", "M-42 110V76C-42 60-28 54-12 51H12C28 54 42 60 42 76V110Z"),
  shape("trim", "M-10 54H10V110H-10Z"),
  [73, 85, 97].map((y) => lozenge("gold", 0, y)),
  mirrored(
    shape("gold", "M24 68H29V110H24Z"),
    shape("white", "M9 50C20 51 30 54 36 60C32 70 22 70 17 78V110H9Z"),
    shape(
      "dark",
      "M18 57l1.5 4.5h-3zM27 59l1.5 4.5h-3zM14 68l1.5 4.5h-3zM13 82l1.5 4.5h-3zM13 96l1.5 4.5h-3z",
    ),
  ),
  shape("skin", "M-12 21H12V38C12 52-12 52-12 38Z"),
  shape("hair", "M-12 34C-11 41-6 41 0 41S11 41 12 34C16 50 8 59 0 65C-8 59-16 50-12 34Z"),
  shape("line", "M-4.5 50Q-4 55-2 58M4.5 50Q4 55 2 58"),
  shape("lips", "M-3.5 43.5Q0 48.5 3.5 43.5Z"),
  mirrored(shape("hair", "M0 39.5C4 38 6 42 10.5 41C9 45.5 2.5 45 0 42.5Z")),
  EYES_AND_NOSE,
  shape("robe", "M-15 16C-17 0 17 0 15 16Z"),
  shape("gold", "M-14.5 20L-20 6L-8.5 14L0 3L8.5 14L20 6L14.5 20Z"),
  shape("gold", "M-15 18.5H15V23.5H-15Z"),
  mirrored(dot("white", 20, 5.5, 2), dot("trim", 8.5, 21, 1.3)),
  dot("white", 0, 2.5, 2.2),
  dot("robe", 0, 14, 2.2),
];

const QUEEN = [
  shape(
    "hair",
    "M0 13C-22 13-18 34-22 44C-27 56-20 66-10 64H10C20 66 27 56 22 44C18 34 22 13 0 13Z",
  ),
  shape("robe", "M-39 110V80C-39 64-28 59-14 57H14C28 59 39 64 39 80V110Z"),
  shape("trim", "M-17 66H17L7 110H-7Z"),
  [81, 93].map((y) => lozenge("gold", 0, y)),
  shape("skin", "M-4.5 44V51Q-6 55-16 57C-14 76 14 76 16 57Q6 55 4.5 51V44Z"),
  mirrored(
    shape("gold", "M15 69L20 66L11 110H6Z"),
    shape(
      "white",
      "M15 56.5L27 52Q26 57 31 59Q26 62 27 67Q21 66 19 72Q14 71 10 76Q5 73 0 77V71C8 71 14 66 15 56.5Z",
    ),
    shape("line", "M31 76Q27 92 29 110"),
    dot("white", 6.5, 56.5, 1.5),
    dot("white", 3.8, 59.2, 1.5),
  ),
  dot("robe", 0, 61.5, 2.4),
  shape("skin", "M0 20C-3 24-8 25-11.5 27C-13 40-6 48 0 48S13 40 11.5 27C8 25 3 24 0 20Z"),
  EYES_AND_NOSE,
  mirrored(
    shape("line", "M3.6 30.6Q6 28.8 9 30.4M16.5 33C16 42 21 46 19 53"),
    dot("blush", 7, 37.5, 2.3),
    dot("gold", 12.5, 41, 1.7),
  ),
  shape("lips", "M-3.4 41.4Q-1.5 39.8 0 40.7Q1.5 39.8 3.4 41.4Q0 45.4-3.4 41.4Z"),
  shape("gold", "M-13 20L-17.5 8Q-12 14-8.5 6Q-4 13 0 3Q4 13 8.5 6Q12 14 17.5 8L13 20Q0 15-13 20Z"),
  mirrored(dot("white", 17.5, 7.5, 1.7), dot("white", 8.5, 5.2, 1.7)),
  dot("white", 0, 2.6, 1.9),
  dot("robe", 0, 13, 1.9),
];

const JACK = [
  shape(
    "hair",
    "M-14 20C-18 28-16 35-19 41C-20 48-12 49-9 45H9C12 49 20 48 19 41C16 35 18 28 14 20Z",
  ),
  shape("trim", "M-40 110V76C-40 62-26 56-10 54H10C26 56 40 62 40 76V110Z"),
  shape("robe", "M-22 57L-8 54H8L22 57L19 110H-19Z"),
  mirrored(
    shape("gold", "M20 56.5L25 58L22 110H17Z"),
    shape("gold", "M29 66Q34 74 31 86Q27 76 29 66Z"),
  ),
  shape("line", "M0 60V110"),
  [70, 79, 88, 97].map((y) => dot("gold", 0, y, 2.2)),
  shape("skin", "M-5.5 44H5.5V54L0 60L-5.5 54Z"),
  mirrored(shape("white", "M6 50.5L16 55.5L10 66L0 59.5Z")),
  shape("skin", "M-11.5 21H11.5V36C11.5 44 5 49 0 49S-11.5 44-11.5 36Z"),
  EYES_AND_NOSE,
  shape("line", "M-3.6 41.6Q0 44 3.8 41.2"),
  shape("white", "M6 16C8 3 20-1 32 3C28 5 29 8 24 9C24 13 18 13 16 17Z"),
  shape("line", "M9 15Q15 6 26 4.5"),
  shape("robe", "M-14 22C-28 17-22 6-4 6C8 6 20 11 14 21Z"),
  shape("gold", "M-14.5 19.5Q0 15 14.5 18.5V23Q0 19.5-14.5 24Z"),
  dot("trim", 9, 17.5, 3),
];

const JOKER = [
  shape("robe", "M0 54H10C26 56 40 62 40 76V110H0Z"),
  shape("trim", "M0 54H-10C-26 56-40 62-40 76V110H0Z"),
  mirrored(lozenge("gold", 12, 84), lozenge("white", 24, 94), lozenge("gold", 12, 104)),
  mirrored(
    shape("white", "M0 46H9Q18 55 31 57Q23 61 18 59Q18 66 20 71Q12 69 7 63Q4 70 0 74Z"),
    dot("gold", 32, 58, 2.6),
    dot("gold", 20.5, 72, 2.6),
  ),
  dot("gold", 0, 75, 2.6),
  shape("gold", "M-8 20C-9 8-4 1 6 1Q3 8 8 20Z"),
  shape("trim", "M0 22C4 8 26 0 32 23C25 15 18 18 15 27V38C15 56 0 53 0 53Z"),
  shape("robe", "M0 22C-4 8-26 0-32 23C-25 15-18 18-15 27V38C-15 56 0 53 0 53Z"),
  mirrored(dot("gold", 32, 25, 3)),
  dot("white", 8, 1.5, 2.8),
  shape(
    "skin",
    "M0 24C-4 21-11.5 21-11.5 28V37C-11.5 45-5 50 0 50S11.5 45 11.5 37V28C11.5 21 4 21 0 24Z",
  ),
  EYES_AND_NOSE,
  mirrored(dot("blush", 7.5, 37, 2.4)),
  shape("white", "M-6.5 40Q0 42 6.5 40Q5 46 0 46T-6.5 40Z"),
];

const SWORD = [
  shape("steel", "M-3 62V14L0 6L3 14V62Z"),
  shape("line", "M0 16V60"),
  shape("gold", "M-2 64H2V84H-2ZM-8 61H8V65H-8Z"),
];
const SCEPTRE = [
  shape("gold", "M-1.5 34H1.5V110H-1.5ZM0 15L3 21L0 26L-3 21ZM-4 35H4V38H-4Z"),
  dot("trim", 0, 30, 5),
];
const FLOWER = [
  shape("leaf", "M-1 42H1V84H-1ZM0 58Q-8 57-8 49Q0 50 0 58Z"),
  [0, 72, 144, 216, 288].map(
    (angle) => svg`<g transform="rotate(${angle} 0 37)">${dot("petal", 0, 32.5, 3.5)}</g>`,
  ),
  dot("gold", 0, 37, 2.6),
];
const HALBERD = [
  shape("gold", "M-1.4 22H1.4V110H-1.4Z"),
  shape("steel", "M0 6L3 18L1.4 23H-1.4L-3 18ZM1.4 27L7 30L1.4 34H-1.4L-7 39Q-11 30-7 22L-1.4 27Z"),
];

/** @type {Record<string, unknown>} */
const FIGURES = { K: KING, Q: QUEEN, J: JACK, JO: JOKER };

/** What a figure holds, in a black suit and in a red one. @type {Record<string, unknown[]>} */
const HELD = { K: [SWORD, SCEPTRE], Q: [FLOWER, FLOWER], J: [HALBERD, SWORD] };

/** @param {string} rank @param {string} suit */
export const figure = (rank, suit) =>
  svg`<g class="figure rank-${rank}" transform="scale(${"SH".includes(suit) ? 1 : -1} 1)">
    ${FIGURES[rank]}
    ${rank in HELD ? holding(HELD[rank][Number("HD".includes(suit))]) : null}
  </g>`;

/** @param {unknown} thing */
const holding = (thing) =>
  svg`<g transform="translate(-30 0)">
    ${thing} ${shape("skin", "M-4 68Q0 65.5 4 68Q6 72 4 77Q0 79-4 77Q-6 72-4 68Z")}
    ${shape("line", "M0 71H4.5M0 74H4.5")}
  </g>`;

/** @param {string} rank */
export const isCourt = (rank) => rank in FIGURES;
