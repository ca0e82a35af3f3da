// The page's own news. The view has room for one notice, so the most urgent is shown.

import { phrase } from "../phrases.js";
import { part } from "../view/dom.js";

/** @import { Failure } from "../messages.js" */
/** @import { Notice, View } from "../view/screen.js" */

/** @typedef {"final" | "passing" | "slow" | "waiting"} Kind */

const STALLED_MILLISECONDS = 30_000;
const GLANCE_MILLISECONDS = 4000;
const READING_MILLISECONDS = 12_000;

const retry = () => ({ label: phrase("Retry"), run: () => location.reload() });

/** @param {Failure} failure */
export function describe({ failure, cause }) {
  const text = {
    download: phrase("The game could not be downloaded. Check your connection."),
    browser: phrase("This browser is too old to run the game. Update it, or try another."),
    memory: phrase("This device has too little free memory. Close other tabs and apps."),
    fault: phrase("The game has stopped because of a fault."),
  }[failure];
  return cause ? `${text} (${cause})` : text;
}

export class Notices {
  /** @type {Record<Kind, (() => Partial<Notice>) | null>} by urgency */
  #notices = { final: null, passing: null, slow: null, waiting: null };
  #timers = { passing: 0, slow: 0 };
  #shown = "null";
  #view;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
  }

  /** @param {Failure} failure */
  failed(failure) {
    const button = retry();
    this.#set("final", () => ({ text: describe(failure), tone: "bad", blocking: true, button }));
  }

  /** @param {() => void} run */
  takenOver(run) {
    const text = phrase("The game is now open in another tab.");
    const button = { label: phrase("Play here"), run };
    this.#set("final", () => ({ text, blocking: true, button }));
  }

  /** @param {number} share of Python that has arrived */
  progress(share) {
    Object.assign(part("progress"), { value: share, hidden: false });
    const { lang } = document.documentElement;
    part("percent").textContent = share.toLocaleString(lang, { style: "percent" });
    this.#set("slow", null);
    clearTimeout(this.#timers.slow);
    const slow = () => ({ text: phrase("Loading is taking a long time."), button: retry() });
    this.#timers.slow = setTimeout(() => this.#set("slow", slow), STALLED_MILLISECONDS);
  }

  /** @param {boolean} hasTaps */
  waiting(hasTaps) {
    this.#set("waiting", () => ({
      text: hasTaps ? phrase("Still loading. Your moves will follow.") : phrase("Loading…"),
      percent: part("percent").textContent,
    }));
  }

  started() {
    part("progress").hidden = true;
    clearTimeout(this.#timers.slow);
    this.#set("waiting", null);
    this.#set("slow", null);
  }

  copied() {
    this.#pass(GLANCE_MILLISECONDS, () => ({ text: phrase("Copied.") }));
  }

  /** @param {string} file */
  altered(file) {
    this.#pass(READING_MILLISECONDS, () => ({
      text: phrase("This site cannot update or work offline: its host changed {file}.", { file }),
      tone: "bad",
    }));
  }

  /** @param {string} text @param {() => void} explain */
  advise(text, explain) {
    const run = () => {
      this.#set("passing", null);
      explain();
    };
    this.#pass(READING_MILLISECONDS, () => ({
      text,
      button: { label: phrase("Learn more"), run },
    }));
  }

  /** Call this when the language has changed. */
  redraw() {
    const first = Object.values(this.#notices).find(Boolean)?.();
    if (JSON.stringify(first ?? null) === this.#shown) return; // a screen reader would say it again
    this.#shown = JSON.stringify(first ?? null);
    this.#view.showNotice(first ? { text: "", tone: "plain", blocking: false, ...first } : null);
  }

  /** @param {number} milliseconds @param {() => Partial<Notice>} notice */
  #pass(milliseconds, notice) {
    this.#set("passing", notice);
    clearTimeout(this.#timers.passing);
    this.#timers.passing = setTimeout(() => this.#set("passing", null), milliseconds);
  }

  /** @param {Kind} kind @param {(() => Partial<Notice>) | null} notice */
  #set(kind, notice) {
    this.#notices[kind] = notice;
    this.redraw();
  }
}
