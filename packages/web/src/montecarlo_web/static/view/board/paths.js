// The poses that a card passes through on its way.

import { part } from "../dom.js";

/** @import { Box } from "./arrangement.js" */
/** @import { Arrangement } from "./board.js" */

/**
 * @typedef {object} Pose
 * @property {number} x
 * @property {number} y
 * @property {number} [scale]
 * @property {number} [turn] In degrees.
 * @property {number} [opacity]
 * @property {number} [offset] When the card is here, as a share of its flight's time.
 */

/**
 * A card that lies on the stock, or at the board's foot.
 * @param {Box | undefined} stock @param {Arrangement["card"]} card @returns {Pose}
 */
export function stockPose(stock, card) {
  const { clientWidth, clientHeight } = part("cards");
  if (!stock) return { x: (clientWidth - card.width) / 2, y: clientHeight - card.height / 2 };
  return {
    x: stock.x + (stock.width - card.width) / 2,
    y: stock.y + (stock.height - card.height) / 2,
    scale: Math.min(stock.width, stock.height) / card.width,
    turn: stock.width > stock.height ? -90 : 0,
  };
}

/** @param {Pose} source @param {Box} end @returns {Pose[]} */
export const arriving = (source, end) => [
  { ...source, opacity: 0 },
  { ...source, offset: 0.04 },
  end,
];

/**
 * The cards of a move meet in a fan, and then fly off the top.
 * @param {Pose[]} starts @param {number} number @param {Arrangement["card"]} card
 * @returns {Pose[]}
 */
export function departing(starts, number, card) {
  const mean = (/** @type {"x" | "y"} */ axis) =>
    starts.reduce((sum, start) => sum + start[axis], 0) / starts.length;
  const side = number - (starts.length - 1) / 2;
  const fan = {
    x: mean("x") + side * card.width * 0.4,
    y: mean("y") - 8,
    turn: side * 12,
    scale: 1.12,
  };
  const away = { ...fan, y: fan.y - card.height * 1.3, scale: 0.6, turn: side * 30, opacity: 0 };
  return [starts[number], { ...fan, offset: 0.5 }, { ...fan, offset: 0.72 }, away];
}

/**
 * Between the rows of a grid, a card leaves by one edge and comes in by the other.
 * @param {Box[]} path @param {boolean} isGrid
 */
export function sliding(path, isGrid) {
  /** @type {Pose[]} */
  const poses = [path[0]];
  const share = 1 / (path.length - 1);
  path.slice(1).forEach((there, step) => {
    const here = path[step];
    if (isGrid && here.y !== there.y && Math.abs(there.x - here.x) > 1.5 * here.width) {
      const beyond = Math.sign(here.x - there.x) * here.width * 0.6;
      const offset = (step + 0.5) * share;
      poses.push({ x: here.x + beyond, y: here.y, opacity: 0, offset });
      poses.push({ x: there.x - beyond, y: there.y, opacity: 0, offset });
    }
    poses.push({ x: there.x, y: there.y, offset: Math.min((step + 1) * share, 1) });
  });
  return poses;
}
