// A table that shows, and takes taps, while Python starts. It is only pictures: the game itself is
// in the store, and Python plays the taps afterwards.
//
// A returning player gets the one screen that they saw last. A newcomer gets the first screens of
// a game, which the builder recorded, each with its moves (see building/opening.py).

import { recall, remember } from "./storage.js";

/** @import { Command, Screen, Spot, Tap } from "../view/screen.js" */

/** @typedef {{ commands: Command[], to: number | null }} Move `to` is a step, if it was recorded */
/** @typedef {{ screen: Screen, moves?: Move[] }} Step */

// Another build may describe a screen differently, and each build's scripts have their own folder.
const BUILD = new URL(".", import.meta.url).pathname;
const DOUBLE_TAP_SECONDS = 0.5;

export class EarlyTable {
  /** @type {Command[]} those of the moves whose outcome has been shown */
  played = [];
  /** @type {Command[]} what the player has done since */
  pending = [];
  #steps;
  /** @type {Move[] | undefined} none once only Python can tell what happens next */
  #moves;
  /** The tap that completed the latest move. @type {{ id: unknown, time: number } | undefined} */
  #lastOfMove;

  /** @param {Step[]} steps */
  constructor(steps) {
    this.#steps = steps;
    this.screen = steps[0].screen;
    this.#moves = steps[0].moves;
  }

  static last() {
    const last = recall("last table");
    return last?.build === BUILD ? new EarlyTable([last]) : null;
  }

  /**
   * A newcomer's table, with any moves that were made on it before a reload.
   *
   * @param {Step[]} steps
   */
  static opening(steps) {
    const table = new EarlyTable(steps);
    const earlier = recall("first moves");
    if (earlier?.build === BUILD) for (const command of earlier.commands) table.take(command);
    return table;
  }

  /**
   * @param {Screen} screen
   * @returns {boolean} false for a review or a replay, to which no visit comes back
   */
  static keepAsLast({ table, look }) {
    if (table.kind !== "game" && table.kind !== "puzzle") return false;
    const still = { ...table, motion: null, celebrate: false, spoken: "" };
    const screen = { table: still, look, page: null, depth: 0, update_in: null, closed: false };
    remember("last table", { build: BUILD, screen: withPicked(screen, []) });
    remember("first moves", null);
    return true;
  }

  get isWaiting() {
    return !this.#moves;
  }

  /** @param {Command} command */
  take(command) {
    const tap = /** @type {Tap | undefined} */ (command.find((part) => part instanceof Object));
    const [id, time, last] = [command[1], tap?.time ?? NaN, this.#lastOfMove];
    // The core's guard is not here yet, and a double tap would pick the card that slides in.
    if (last && id === last.id && time - last.time < DOUBLE_TAP_SECONDS) return;
    // The time of a tap would mean nothing by the time that Python gets it.
    this.pending.push(/** @type {Command} */ (command.filter((part) => part !== tap)));
    if (this.#moves && this.#followMoves()) this.#lastOfMove = { id, time };
    if (this.screen.table.takes_picks) this.screen = withPicked(this.screen, touched(this.pending));
    if (this.#steps[0].moves) {
      remember("first moves", { build: BUILD, commands: [...this.played, ...this.pending] });
    }
  }

  /**
   * Whether the player's taps were aimed at the cards that Python has opened with.
   *
   * @param {Screen} live
   */
  startedAs(live) {
    const cardsOf = (/** @type {Screen} */ screen) => spotsOf(screen).map((spot) => spot.card);
    return !live.page && String(cardsOf(live)) === String(cardsOf(this.#steps[0].screen));
  }

  /** @returns {boolean} Whether the pending commands made a move. */
  #followMoves() {
    if (!this.#fitting(this.pending).length) {
      // The last command begins afresh. A card may be picked even if it has no move.
      const last = this.pending.slice(-1);
      this.pending = last[0][0] === "pick" || this.#fitting(last).length ? last : [];
    }
    const { length } = touched(this.pending);
    const move = this.#fitting(this.pending).find((each) => each.commands.length === length);
    if (!move) return false;
    if (move.to === null) {
      this.pending = [...move.commands];
      this.#moves = undefined;
    } else {
      this.played.push(...move.commands);
      this.pending = [];
      ({ screen: this.screen, moves: this.#moves } = this.#steps[move.to]);
    }
    return true;
  }

  /** The moves of which these commands are a part. @param {Command[]} commands */
  #fitting(commands) {
    const ids = touched(commands);
    return (this.#moves ?? []).filter((move) =>
      ids.every((id) => touched(move.commands).includes(id)),
    );
  }
}

/**
 * The ids of the spots that these commands leave picked, and of the buttons that they press.
 *
 * @param {Command[]} commands
 */
function touched(commands) {
  /** @type {Set<unknown>} */
  const ids = new Set();
  for (const [name, id, other] of commands) {
    if (name === "drag") ids.add(id).add(other);
    else if (id === null) ids.clear();
    else if (name !== "pick" || !ids.delete(id)) ids.add(id);
  }
  return [...ids];
}

/** @param {Screen} screen @param {unknown[]} ids */
function withPicked(screen, ids) {
  const copy = structuredClone(screen);
  for (const spot of spotsOf(copy)) {
    spot.marks = spot.marks.filter((mark) => mark !== "picked");
    if (spot.card && spot.free && ids.includes(spot.id)) spot.marks.push("picked");
  }
  return copy;
}

/**
 * @param {Screen} screen
 * @returns {Spot[]}
 */
function spotsOf({ table: { cards } }) {
  return [...cards.places, cards.stock, cards.waste].filter((spot) => spot !== null);
}
