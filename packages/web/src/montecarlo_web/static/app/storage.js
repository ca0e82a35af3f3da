// Keeps the store's SQLite file in IndexedDB, for one tab at a time.
//
// The file is kept in numbered blocks, and a save writes only those that changed. The "head" has
// the file's size, the tab that has taken it over, and a random stamp that is new at each write.
// A write checks the head in the same transaction. So a tab that slept while another took over
// cannot overwrite anything, even if it never heard of the other.
//
// Version 1 kept `{ stamp, file }` under the key "store". That is read until the first write.

import { answerTo, transact } from "./database.js";

/** @typedef {{ tab: number, stamp: number, size?: number }} Head */

// Browsers keep data for each host. The path tells two sites on one host apart, unless the site
// has named its storage.
const BY_PATH = `montecarlo ${new URL(".", location.href).pathname}`;
const givenName = document.documentElement.dataset.storage;
const SITE = givenName ? `montecarlo ${givenName}` : BY_PATH;

const HEAD = "head";
const VERSION_1 = "store";
const BLOCK_BYTES = 16_384;
const TAB = Math.random();

class TakenOver extends Error {}

export class StoredFile {
  /** @type {"" | "full" | "failing"} why the latest file is not stored */
  problem = "";
  #otherTabs = new BroadcastChannel(SITE);
  #wasRead = false;
  /** @type {number | undefined} */
  #stamp;
  /** @type {Uint8Array | undefined} what the blocks held when the head got that stamp */
  #inBlocks;
  /** @type {Uint8Array | undefined} */
  #unsaved;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #onTakenOver;

  /** @param {() => void} onTakenOver */
  constructor(onTakenOver) {
    this.#onTakenOver = onTakenOver;
    // Two tabs that load at once hear of each other. The head says which of them came last.
    this.#otherTabs.onmessage = () =>
      this.#inTurn(() => transact(SITE, "readonly", (table) => this.#checkHead(table)));
  }

  /** Takes the store over from any other tab. Gives its file, if there is one. */
  open() {
    return this.#inTurn(async () => {
      const { head, file } = await transact(SITE, "readwrite", claim).catch(
        () => transact(SITE, "readonly", read), // full storage can still be read
      );
      this.#otherTabs.postMessage("taken over");
      this.#stamp = head?.stamp;
      this.#inBlocks = head?.size ? file : undefined;
      // A site that has just named its storage takes along the games that it had by its path.
      const found = file || !givenName ? file : (await transact(BY_PATH, "readonly", read)).file;
      this.#wasRead = true;
      return found;
    });
  }

  /**
   * Stores `file`, or without one tries again to store the last. It never rejects: see `problem`.
   *
   * @param {Uint8Array} [file]
   */
  save(file) {
    this.#unsaved = file ?? this.#unsaved;
    return this.#inTurn(() => this.#write());
  }

  /** @template Result @param {() => Promise<Result>} step */
  #inTurn(step) {
    const done = this.#queue.then(step).catch((error) => {
      if (error instanceof TakenOver) this.#onTakenOver();
      else this.problem = error?.name === "QuotaExceededError" ? "full" : "failing";
      return undefined;
    });
    this.#queue = done;
    return done;
  }

  /**
   * Throws if another tab has taken over. Gives what the blocks hold, unless that is unknown: the
   * browser may have cleared them, or finished a write for which we had stopped waiting.
   *
   * @param {IDBObjectStore} table
   */
  async #checkHead(table) {
    const head = /** @type {Head | undefined} */ (await answerTo(table.get(HEAD)));
    if (head?.stamp === this.#stamp) return this.#inBlocks;
    if (head && head.tab !== TAB) throw new TakenOver();
  }

  async #write() {
    const file = this.#unsaved;
    if (!file || !this.#wasRead) return; // games that could not be read must not be replaced
    const stamp = Math.random();
    await transact(SITE, "readwrite", async (table) => {
      const before = await this.#checkHead(table);
      // A tab that still runs version 1 finds another stamp there, and stops.
      if (!before) table.put({ stamp }, VERSION_1);
      writeBlocks(table, file, before);
      table.put({ tab: TAB, stamp, size: file.length }, HEAD);
    });
    this.#stamp = stamp;
    this.#inBlocks = file;
    this.problem = "";
    if (this.#unsaved === file) this.#unsaved = undefined;
  }
}

/** @param {IDBObjectStore} table */
async function claim(table) {
  const { head, file } = await read(table);
  const ours = { ...head, tab: TAB, stamp: Math.random() };
  table.put(ours, HEAD);
  return { head: ours, file };
}

/**
 * @param {IDBObjectStore} table
 * @returns {Promise<{ head?: Head, file?: Uint8Array }>}
 */
async function read(table) {
  const head = await answerTo(table.get(HEAD));
  if (!head?.size) return { head, file: (await answerTo(table.get(VERSION_1)))?.file };
  const blocks = await answerTo(table.getAll(IDBKeyRange.bound(0, Infinity)));
  const file = new Uint8Array(head.size);
  blocks.forEach((block, number) => file.set(block, number * BLOCK_BYTES));
  return { head, file };
}

/**
 * @param {IDBObjectStore} table
 * @param {Uint8Array} file
 * @param {Uint8Array} before
 */
function writeBlocks(table, file, before = new Uint8Array()) {
  const count = Math.ceil(file.length / BLOCK_BYTES);
  for (let number = 0; number < count; number++) {
    const range = [number * BLOCK_BYTES, (number + 1) * BLOCK_BYTES];
    const block = file.subarray(...range);
    // The copy matters: IndexedDB would store all of the buffer that lies under a subarray.
    if (!areEqual(block, before.subarray(...range))) table.put(block.slice(), number);
  }
  table.delete(IDBKeyRange.bound(count, Infinity));
}

/** @param {Uint8Array} one @param {Uint8Array} other */
function areEqual(one, other) {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

/** Asks the browser not to clear this site's data when it runs short of room. */
export function askToKeepData() {
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * Keeps a small value that the page needs before Python runs, and that it can do without.
 *
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`${SITE} ${name}`, JSON.stringify(value));
  } catch {
    // Storage is full or switched off.
  }
}

/** @param {string} name @returns {any} null if nothing was kept */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`${SITE} ${name}`) ?? "null");
  } catch {
    return null;
  }
}
