/** An element of index.html. @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {ParentNode} parent @param {string} selector */
export const find = (parent, selector) =>
  /** @type {HTMLElement | null} */ (parent.querySelector(selector));

/** @param {ParentNode} parent @param {string} selector */
export const findAll = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {EventTarget | null} target @param {string} selector */
export const closest = (target, selector) =>
  /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);

/** @param {Element} element */
export function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * The item with the lowest cost, and the first of equals.
 * @template T @param {T[]} items @param {(item: T) => number} cost @returns {T | undefined}
 */
export const least = (items, cost) => [...items].sort((one, other) => cost(one) - cost(other))[0];
