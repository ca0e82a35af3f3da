// The table that the player saw last. It is painted at once on a return visit, and takes taps
// while Python starts. It is only a picture: the game itself is in the store.

import { SITE } from "./storage.js";

/** @import { Command, Screen, Spot } from "../view/screen.js" */

// Another build may describe a screen differently, and each build's scripts have their own folder.
const BUILD = new URL(".", import.meta.url).pathname;

export class LastTable {
  /** @type {Command[]} what the player did before Python started */
  commands = [];

  /** @param {Screen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  static recall() {
    try {
      const { build, screen } = JSON.parse(localStorage.getItem(SITE) ?? "");
      return build === BUILD ? new LastTable(screen) : null;
    } catch {
      return null; // a first visit, or storage is switched off
    }
  }

  /**
   * @param {Screen} screen
   * @returns {boolean} false for a review or a replay, to which no visit comes back
   */
  static remember({ table, look }) {
    if (table.kind !== "game" && table.kind !== "puzzle") return false;
    const still = { ...table, motion: null, celebrate: false, spoken: "" };
    const screen = { table: still, look, page: null, depth: 0, update_in: null };
    const withoutMarks = (/** @type {string} */ key, /** @type {unknown} */ value) =>
      key === "marks" ? [] : value;
    try {
      localStorage.setItem(SITE, JSON.stringify({ build: BUILD, screen }, withoutMarks));
    } catch {
      // The next visit shows "Loading" instead.
    }
    return true;
  }

  /**
   * Keeps a command for later, and marks the cards that it touches.
   *
   * @param {Command} command
   */
  take(command) {
    this.commands.push(command);
    const [name, ...touched] = command;
    if (!this.screen.table.takes_picks || (name !== "pick" && name !== "drag")) return;
    this.screen = structuredClone(this.screen);
    for (const spot of spotsOf(this.screen)) {
      if (touched[0] === null) spot.marks = [];
      else if (spot.card && spot.free && touched.some((id) => id === spot.id)) {
        spot.marks = name === "pick" && spot.marks.length ? [] : ["picked"];
      }
    }
  }

  /**
   * Whether the player's taps were aimed at the cards that `live` has.
   *
   * @param {Screen} live
   */
  matches(live) {
    const cardsOf = (/** @type {Screen} */ screen) => spotsOf(screen).map((spot) => spot.card);
    return !live.page && String(cardsOf(live)) === String(cardsOf(this.screen));
  }
}

/**
 * @param {Screen} screen
 * @returns {Spot[]}
 */
function spotsOf({ table: { cards } }) {
  return [...cards.places, cards.stock, cards.waste].filter((spot) => spot !== null);
}
