// Downloads Python's files, and counts their bytes. A failure stops the worker, since Pyodide
// would go on waiting for ever.

import { sizes } from "../vendor/pyodide.js";
import { stopFor } from "./failures.js";

const { fetch } = globalThis;

export class Downloads {
  /** @type {Map<string, number>} bytes by the file's name */
  #arrived = new Map();
  /** @type {Promise<void>[]} */
  #counting = [];
  #onProgress;

  /** @param {(share: number) => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /** @type {typeof globalThis.fetch} */
  async fetch(url, options) {
    const response = await fetch(url, options).catch(stopFor("download"));
    if (!response.ok) return stopFor("download")(`${response.status} for ${response.url}`);
    // A copy is counted, since browsers keep compiled code only for the original response.
    this.#counting.push(this.#count(url, response.clone()).catch(stopFor("download")));
    return response;
  }

  /** @param {URL} url */
  async import(url) {
    const module = await import(url.href).catch((error) =>
      stopFor(error instanceof SyntaxError ? "browser" : "download")(error),
    );
    this.#note(url, Infinity);
    return module;
  }

  /** Wait for this before blaming an error on anything else: a broken download causes others. */
  finished() {
    return Promise.all(this.#counting);
  }

  /** @param {unknown} url @param {Response} response */
  async #count(url, response) {
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    for (let bytes = 0, part; !(part = await reader.read()).done;) {
      this.#note(url, (bytes += part.value.length));
    }
  }

  /** @param {unknown} url @param {number} bytes after unpacking, which is all that we see */
  #note(url, bytes) {
    this.#arrived.set(String(url).split("/").at(-1) ?? "", bytes);
    let [done, all] = [0, 0];
    for (const [name, { whole, packed }] of Object.entries(sizes)) {
      done += packed * Math.min((this.#arrived.get(name) ?? 0) / whole, 1);
      all += packed;
    }
    this.#onProgress(done / all);
  }
}
