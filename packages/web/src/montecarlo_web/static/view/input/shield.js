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
  /** What was clicked since the last drawing. @type {HTMLElement | null} */
  #unanswered = null;
  /** How often it was clicked again meanwhile. On a slow device, a double tap outruns the game. */
  #held = 0;

  constructor() {
    /** @param {MouseEvent} event */
    const remember = ({ clientX: x, clientY: y, target }) => {
      if (closest(target, ".shield")) return;
      this.#tap = { x, y, time: performance.now(), meaning: meaningOf(target) };
    };
    /** @param {MouseEvent} event */
    const holdRepeats = (event) => {
      if (!event.detail) return; // a key's click
      remember(event);
      const button = closest(event.target, "button[data-target]:not([aria-disabled])");
      if (button && button === this.#unanswered) {
        this.#held++;
        event.stopPropagation();
      } else {
        while (this.#held) this.#release();
        this.#unanswered = button;
      }
    };
    addEventListener("pointerup", remember, { capture: true }); // a drag's end may be no click
    addEventListener("click", holdRepeats, { capture: true });
  }

  /** Call it after each drawing. */
  coverWhatChanged() {
    if (!this.#tap) return;
    const { x, y, time, meaning } = this.#tap;
    if (meaningOf(document.elementFromPoint(x, y)) === meaning) return this.#release();
    this.#forget();
    const remaining = time + DOUBLE_TAP_MILLISECONDS - performance.now();
    const size = `width: ${2 * REACH}px; height: ${2 * REACH}px`;
    if (remaining > 0) cover(`left: ${x - REACH}px; top: ${y - REACH}px; ${size}`, remaining);
  }

  /** A question ignores every tap in its first moments, wherever it lands. */
  coverAll() {
    this.#forget();
    cover("inset: 0", QUESTION_MILLISECONDS);
  }

  /** Lets one held click through. The others wait for its answer in turn. */
  #release() {
    if (this.#held) {
      this.#held--;
      this.#unanswered?.click();
    } else {
      this.#unanswered = null;
    }
  }

  #forget() {
    this.#tap = undefined;
    this.#unanswered = null;
    this.#held = 0;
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
