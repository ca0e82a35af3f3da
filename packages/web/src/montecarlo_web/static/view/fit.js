// Long words, wide characters and large type must fit the room that short English words have.

/**
 * Tries each scale in turn as the element's `--fit`, by which its CSS multiplies the size of its
 * text. If none fits, the element gets the class "spilled".
 * @param {HTMLElement} element @param {number[]} scales @param {() => boolean} fits
 */
export function shrinkToFit(element, scales, fits = () => isWideEnough(element)) {
  element.classList.remove("spilled");
  const hasFitted = scales.some((scale) => {
    element.style.setProperty("--fit", String(scale));
    return fits();
  });
  element.classList.toggle("spilled", !hasFitted);
}

/** @param {HTMLElement} element */
export const isWideEnough = (element) => element.scrollWidth <= element.clientWidth;
