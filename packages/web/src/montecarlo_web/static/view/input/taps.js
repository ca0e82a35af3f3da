// The game drops the second half of a double tap, so it is told when and where each tap was.

/** @import { Tap } from "../screen.js" */

const LONGEST_DELAY_MILLISECONDS = 2000;

/**
 * When it happened, which on a slow phone is well before it is handled. A delay beyond belief is
 * left out, in case the two clocks have drifted apart while the device slept.
 * @param {Event} event
 */
function timeOf(event) {
  const delay = performance.now() - event.timeStamp;
  return (Date.now() - (delay > 0 && delay < LONGEST_DELAY_MILLISECONDS ? delay : 0)) / 1000;
}

/** @param {Event} event @param {string} key @returns {Tap} */
export const tapOfKey = (event, key) => ({ time: timeOf(event), key });

/** A click that a key or a screen reader makes has no place. @param {MouseEvent} event @returns {Tap} */
export const tapOf = (event) =>
  event.type === "click" && !event.detail
    ? tapOfKey(event, "enter")
    : { time: timeOf(event), x: event.clientX, y: event.clientY };
