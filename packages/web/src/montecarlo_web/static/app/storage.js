// Keeps the store's SQLite file in IndexedDB, for one tab at a time.
//
// Each write leaves a new random stamp, and is made only if it finds the stamp that this tab left
// last. Both happen in one transaction. So a tab that slept while another took over cannot
// overwrite anything, even if it never heard of the other.

import { createStore, get, update } from "../vendor/idb-keyval/dist/index.js";

/** @typedef {{ stamp?: number, file?: Uint8Array }} Kept */

/** Browsers keep data for each host. The path tells two sites on one host apart. */
export const SITE = `montecarlo ${new URL(".", location.href).pathname}`;

const KEY = "store";
const OPENING_MILLISECONDS = 10_000;

class TakenOver extends Error {}

export class StoredFile {
  /** Why the latest file is not stored, or "". */
  problem = "";
  #database = createStore(SITE, "files");
  #otherTabs = new BroadcastChannel(SITE);
  #wasRead = false;
  /** @type {number | undefined} */
  #stamp;
  /** @type {Uint8Array | undefined} */
  #unsaved;
  #writing = Promise.resolve();
  #onTakenOver;

  /** @param {() => void} onTakenOver */
  constructor(onTakenOver) {
    this.#onTakenOver = this.#otherTabs.onmessage = onTakenOver;
  }

  /** Takes the store over from any other tab. Gives its file, if there is one. */
  async open() {
    this.#otherTabs.postMessage("taken over");
    try {
      const kept = await Promise.race([this.#claim(), giveUpAfter(OPENING_MILLISECONDS)]);
      this.#stamp = kept?.stamp;
      this.#wasRead = true;
      return kept?.file;
    } catch (error) {
      this.problem = describe(error);
    }
  }

  /**
   * Stores `file`, or without one tries again to store the last. It never rejects: see `problem`.
   *
   * @param {Uint8Array} [file]
   */
  save(file) {
    this.#unsaved = file ?? this.#unsaved;
    return (this.#writing = this.#writing.then(() => this.#write()));
  }

  /** @returns {Promise<Kept | undefined>} */
  async #claim() {
    /** @type {Kept | undefined} */
    let claimed;
    try {
      await update(KEY, (kept) => (claimed = { ...kept, stamp: Math.random() }), this.#database);
      return claimed;
    } catch (error) {
      this.problem = describe(error);
      return get(KEY, this.#database); // full storage can still be read
    }
  }

  async #write() {
    const file = this.#unsaved;
    if (!file || !this.#wasRead) return; // games that could not be read must not be replaced
    const stamp = Math.random();
    const replace = (/** @type {Kept | undefined} */ kept) => {
      if (kept && kept.stamp !== this.#stamp) throw new TakenOver();
      return { stamp, file };
    };
    try {
      await update(KEY, replace, this.#database);
      this.#stamp = stamp;
      this.problem = "";
      if (this.#unsaved === file) this.#unsaved = undefined;
    } catch (error) {
      if (error instanceof TakenOver) this.#onTakenOver();
      else this.problem = describe(error);
    }
  }
}

/** Asks the browser not to clear this site's data when it runs short of room. */
export function askToKeepData() {
  navigator.storage?.persist?.().catch(() => {});
}

/** @param {unknown} error */
function describe(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return `Not saving: this browser's storage is ${isFull ? "full" : "switched off or failing"}.`;
}

/**
 * @param {number} milliseconds
 * @returns {Promise<never>}
 */
function giveUpAfter(milliseconds) {
  return new Promise((_, reject) => setTimeout(reject, milliseconds));
}
