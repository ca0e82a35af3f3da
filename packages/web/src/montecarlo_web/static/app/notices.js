// The page's own news. The view has room for one notice, so the most urgent is shown.

/** @import { Failure } from "../messages.js" */
/** @import { Notice, View } from "../view/screen.js" */

const PASSING_MILLISECONDS = 4000;
const RETRY = { label: "Retry", run: () => location.reload() };
const FAILURES = {
  download: "The game could not be downloaded. Check your connection.",
  browser: "This browser cannot run the game. It may be too old: update it, or try another.",
  fault: "The game has stopped because of a fault.",
};

/** @param {Failure} failure */
export function describe({ failure, cause }) {
  return cause ? `${FAILURES[failure]} (${cause})` : FAILURES[failure];
}

export class Notices {
  /** @type {Record<"final" | "passing" | "problem" | "waiting", Notice | null>} by urgency */
  #notices = { final: null, passing: null, problem: null, waiting: null };
  #shown = "null";
  #view;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
  }

  /** @param {Failure} failure */
  failed(failure) {
    this.#set("final", { text: describe(failure), tone: "bad", blocking: true, button: RETRY });
  }

  takenOver() {
    const text = "The game is now open in another tab.";
    const button = { ...RETRY, label: "Play here" };
    this.#set("final", { text, tone: "plain", blocking: true, button });
  }

  starting() {
    this.#set("waiting", { text: "Starting…", tone: "plain", blocking: false });
  }

  slow() {
    const text = "Starting is taking a long time.";
    this.#set("waiting", { text, tone: "plain", blocking: false, button: RETRY });
  }

  started() {
    this.#set("waiting", null);
  }

  /** @param {string} text why games are not being saved, or "" */
  problem(text) {
    this.#set("problem", text ? { text, tone: "bad", blocking: false } : null);
  }

  copied() {
    this.#set("passing", { text: "Link copied.", tone: "plain", blocking: false });
    setTimeout(() => this.#set("passing", null), PASSING_MILLISECONDS);
  }

  /**
   * @param {"final" | "passing" | "problem" | "waiting"} kind
   * @param {Notice | null} notice
   */
  #set(kind, notice) {
    this.#notices[kind] = notice;
    const first = Object.values(this.#notices).find(Boolean) ?? null;
    if (JSON.stringify(first) === this.#shown) return; // a screen reader would say it again
    this.#shown = JSON.stringify(first);
    this.#view.showNotice(first);
  }
}
