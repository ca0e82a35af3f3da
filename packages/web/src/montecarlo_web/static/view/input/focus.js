// The focus. The cards are one stop for Tab, and the arrows move among those that are free.

import { centreOf, closest, find, findAll, least, part } from "../dom.js";

/** @import { Screen } from "../screen.js" */

/** @type {Record<string, number>} */
export const ARROWS = { left: -1, right: 1, up: -1, down: 1 };

const stops = () => findAll(part("cards"), ".spot.free, .deal button:not([aria-disabled])");
const cursor = () => find(part("cards"), '[tabindex="0"]');

/** @param {string} arrow @returns {boolean} False if the arrow is left to scroll the page. */
export function moveCursor(arrow) {
  const from = closest(document.activeElement, "#cards button");
  if (scrollY > innerHeight / 2) return false;
  const next = from ? neighbour(from, stops(), arrow) : cursor();
  next?.focus();
  return Boolean(from ?? next);
}

/**
 * Left and right go round in reading order, which reaches everything. Up and down go by distance.
 * @param {HTMLElement} from @param {HTMLElement[]} choices @param {string} arrow
 */
export function neighbour(from, choices, arrow) {
  const sign = ARROWS[arrow];
  if (arrow === "left" || arrow === "right") {
    return choices[(choices.indexOf(from) + sign + choices.length) % choices.length];
  }
  const here = centreOf(from);
  const ahead = choices.filter((choice) => (centreOf(choice).y - here.y) * sign > 1);
  return least(ahead, (choice) => {
    const { x, y } = centreOf(choice);
    return Math.hypot(1.5 * (x - here.x), y - here.y);
  });
}

/** @param {HTMLElement | null | undefined} spot */
export function setCursor(spot) {
  if (!spot) return;
  cursor()?.setAttribute("tabindex", "-1");
  spot.setAttribute("tabindex", "0");
}

/**
 * Draws, and then puts the focus on the nearest thing of use if what had it is gone.
 * @param {Screen} screen @param {() => void} draw
 */
export function keepingFocus({ page, table }, draw) {
  const [focused, oldCursor] = [closest(document.activeElement, "#table *, #page *"), cursor()];
  const origin = oldCursor ? centreOf(oldCursor) : { x: 0, y: 0 };
  draw();

  if (!cursor()?.matches(".free")) {
    const distance = (/** @type {HTMLElement} */ spot) => {
      const { x, y } = centreOf(spot);
      return Math.hypot(x - origin.x, y - origin.y);
    };
    const free = findAll(part("cards"), ".spot.free");
    // While no card can be picked, as in a pause, the cursor waits where it is.
    if (free.length) setCursor(least(free, distance));
  }
  if (page || !focused) return;
  const now = closest(document.activeElement, "#table *");
  const isSpent =
    now?.matches(".spot") && (table.is_over || (now === oldCursor && now !== cursor()));
  if (now && !isSpent) return;
  const next = cursor()?.matches(".free")
    ? cursor()
    : (find(part("actions"), ".primary") ?? find(part("actions"), "button"));
  next?.focus({ preventScroll: true });
}
