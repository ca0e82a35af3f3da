// The game drops the second half of a double tap, so it is told when and where each tap was.

/** @import { Tap } from "../screen.js" */

/** When it happened, which on a slow phone is long before it is handled. @param {Event} event */
const timeOf = (event) => (Date.now() - (performance.now() - event.timeStamp)) / 1000;

/** @param {Event} event @param {string} key @returns {Tap} */
export const tapOfKey = (event, key) => ({ time: timeOf(event), key });

/** A click that a key or a screen reader makes has no place. @param {MouseEvent} event @returns {Tap} */
export const tapOf = (event) =>
  event.type === "click" && !event.detail
    ? tapOfKey(event, "enter")
    : { time: timeOf(event), x: event.clientX, y: event.clientY };
