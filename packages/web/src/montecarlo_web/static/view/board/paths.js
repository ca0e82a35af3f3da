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
 * A card slides from place to place. From the end of one row to the start of the next, it leaves
 * by one edge and comes in by the other. To any other place that is not near, it is lifted across.
 * @param {Box[]} path @param {Box[]} readingOrder
 */
export function sliding(path, readingOrder) {
  /** @type {Pose[]} */
  const poses = [path[0]];
  const share = 1 / (path.length - 1);
  path.slice(1).forEach((there, step) => {
    const here = path[step];
    const [dx, dy] = [there.x - here.x, there.y - here.y];
    const isNext = Math.abs(readingOrder.indexOf(there) - readingOrder.indexOf(here)) === 1;
    const offset = (step + 0.5) * share;
    if (isNext && dy && Math.abs(dx) > 1.5 * here.width) {
      const beyond = -Math.sign(dx) * here.width * 0.6;
      poses.push({ x: here.x + beyond, y: here.y, opacity: 0, offset });
      poses.push({ x: there.x - beyond, y: there.y, opacity: 0, offset });
    } else if (Math.hypot(dx / here.width, dy / here.height) > 1.7) {
      // Each bends to its own left, so two cards that change places pass side by side.
      const bend = (0.3 * here.width) / Math.hypot(dx, dy);
      const [x, y] = [here.x + dx / 2 + dy * bend, here.y + dy / 2 - dx * bend];
      poses.push({ x, y, scale: 1.12, offset });
    }
    poses.push({ x: there.x, y: there.y, offset: Math.min((step + 1) * share, 1) });
  });
  return poses;
}
