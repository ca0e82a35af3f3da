// Keeps the second half of a double tap off whatever the first half brought up.
//
// Everything that can be tapped says in `data-target` what a tap on it means. If that changes under
// the finger, an unseen shield lies there for a moment. So Undo can be tapped quickly, and so can
// other cards, but not the card that replaces a pair, or Again where Turn was.

import { closest, find } from "../dom.js";

const DOUBLE_TAP_MILLISECONDS = 400;
const QUESTION_MILLISECONDS = 500;
const REACH = 32; // pixels, since a finger does not land twice on the same point

/** @param {EventTarget | null} element */
const meaningOf = (element) => closest(element, "[data-target]")?.dataset.target;

export class Shield {
  /** @type {{ x: number, y: number, time: number, meaning?: string } | undefined} */
  #tap;

  constructor() {
    /** @param {MouseEvent} event */
    const remember = ({ clientX: x, clientY: y, target }) => {
      if (closest(target, ".shield")) return;
      this.#tap = { x, y, time: performance.now(), meaning: meaningOf(target) };
    };
    // A tap that wandered is no click, and a click with no `detail` is a key's.
    addEventListener("pointerup", remember, { capture: true });
    addEventListener("click", (event) => event.detail && remember(event), { capture: true });
  }

  /** Call it after each drawing. */
  coverWhatChanged() {
    if (!this.#tap) return;
    const { x, y, time, meaning } = this.#tap;
    const remaining = time + DOUBLE_TAP_MILLISECONDS - performance.now();
    if (remaining <= 0 || meaningOf(document.elementFromPoint(x, y)) === meaning) return;
    this.#tap = undefined;
    const size = `${2 * REACH}px`;
    cover(`left: ${x - REACH}px; top: ${y - REACH}px; width: ${size}; height: ${size}`, remaining);
  }

  /** A question ignores every tap in its first moments, wherever it lands. */
  coverAll() {
    this.#tap = undefined;
    cover("inset: 0", QUESTION_MILLISECONDS);
  }
}

/** @param {string} area @param {number} milliseconds */
function cover(area, milliseconds) {
  const shield = document.createElement("div");
  shield.className = "shield";
  shield.style.cssText = area;
  // Neither take the focus, nor let a touch that outlasts the shield click what is under it.
  for (const type of ["mousedown", "touchend"]) {
    shield.addEventListener(type, (event) => event.preventDefault());
  }
  (find(document, "dialog[open]") ?? document.body).append(shield);
  setTimeout(() => shield.remove(), milliseconds);
}
