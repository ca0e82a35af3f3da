// The suits and ranks as paths, so that cards look the same whatever fonts a device has.

import { svg } from "../lit.js";

/** Filled, about 20 units across, and centred on the origin. @type {Record<string, string>} */
const SUITS = {
  S: "M0-10.5C2.2-6.6 9.4-2.8 9.4 2.2A4.5 4.5 0 0 1 .9 4.2Q1 8.2 3.8 10.2H-3.8Q-1 8.2-.9 4.2A4.5 4.5 0 0 1-9.4 2.2C-9.4-2.8-2.2-6.6 0-10.5Z",
  H: "M0 10C-2 6.5-10 1.5-10-4.2C-10-10.8-1.6-11.4 0-5.4C1.6-11.4 10-10.8 10-4.2C10 1.5 2 6.5 0 10Z",
  D: "M0-10.8Q3.6-4.8 8.6 0Q3.6 4.8 0 10.8Q-3.6 4.8-8.6 0Q-3.6-4.8 0-10.8Z",
  C: "M-2.6-1.7A4.7 4.7 0 1 1 2.6-1.7A4.7 4.7 0 1 1 .9 3.6Q1 8.2 3.8 10.2H-3.8Q-1 8.2-.9 3.6A4.7 4.7 0 1 1-2.6-1.7Z",
  // The joker's code is "JO", so its star is where other cards have their suit.
  O: "M0-10.5L3-3.6L10.5-2.9L4.8 2.1L6.5 9.5L0 5.6L-6.5 9.5L-4.8 2.1L-10.5-2.9L-3-3.6Z",
};

/** Stroked, 26 units tall, and centred on x = 9. @type {Record<string, string>} */
const RANKS = {
  A: "M-.5 26L9 0L18.5 26M3 18H15",
  2: "M1.5 6.5C2.5-2.2 16.5-2.2 16.5 7C16.5 13.5 6 18 1.5 26H17.5",
  3: "M2 0H16L8 10C20 9 20 26 8.8 26Q3 26 1 21.2",
  4: "M13.5 26V0L0 18.5H18.5",
  5: "M15.5 0H4L2.5 11.5C8 7 17 9.5 17 17.5C17 27.5 4.5 28.5 1.2 21.6",
  6: "M13 0Q1 4 1 18A8 8 0 0 0 17 18A8 8 0 0 0 1 18",
  7: "M1 0H17L6.5 26",
  8: "M9 11.6A6.6 5.8 0 0 1 9 0A6.6 5.8 0 0 1 9 11.6A8 7.2 0 0 0 9 26A8 7.2 0 0 0 9 11.6",
  9: "M5 26Q17 22 17 8A8 8 0 0 0 1 8A8 8 0 0 0 17 8",
  T: "M-4 3L0 0V26M8.5 9C8.5-3 22 -3 22 9V17C22 29 8.5 29 8.5 17Z",
  J: "M7 0H15.5V18C15.5 28 2.5 28.5 1.5 20",
  Q: "M9 0A10 13 0 0 0 9 26A10 13 0 0 0 9 0M10 18L19.5 28",
  K: "M2 0V26M17 0L2.5 15.5M8 10.5L18 26",
  JO: "M-4 0H2V18C2 28-8 28.5-9 21M19 0A9 13 0 0 0 19 26A9 13 0 0 0 19 0",
};

/**
 * A suit's symbol, centred on x and y. A negative size turns it upside down.
 * @param {string} suit @param {number} x @param {number} y @param {number} size
 */
export const pip = (suit, x, y, size) =>
  svg`<path class="pip" d=${SUITS[suit]} transform="translate(${x} ${y}) scale(${size / 20})"/>`;

/**
 * A rank's letter or number, centred on x and y.
 * @param {string} rank @param {number} x @param {number} y @param {number} height
 */
export const numeral = (rank, x, y, height) =>
  svg`<path class="numeral" d=${RANKS[rank]}
    transform="translate(${x} ${y}) scale(${height / 26}) translate(-9 -13)"/>`;
