// The game drops the second half of a double tap, so it is told when and where each tap was.

/** @import { Tap } from "../screen.js" */

/** @param {string} key @returns {Tap} */
export const tapOfKey = (key) => ({ time: Date.now() / 1000, key });

/** A click that a key or a screen reader makes has no place. @param {MouseEvent} event @returns {Tap} */
export const tapOf = ({ type, detail, clientX: x, clientY: y }) =>
  type === "click" && !detail ? tapOfKey("enter") : { time: Date.now() / 1000, x, y };
