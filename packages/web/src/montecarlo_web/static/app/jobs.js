// Hands slow work to other workers, so that the table answers taps while the coach thinks.
//
// A busy worker reads no messages, and plain hosts do not allow shared memory, so a running job
// cannot be told to stop. If it is cancelled and does not end soon, its worker is ended. A job
// that has waited that long for a busy worker gets a new one.

import { startWorker } from "./workers.js";

/** @import { Failure, FromJobs } from "../messages.js" */

// Starting a worker takes a second or more, so a short job is worth waiting for.
const PATIENCE_MILLISECONDS = 300;

export class JobPool {
  /** @type {Map<Worker, number | "starting" | "idle">} a busy worker has its job's number */
  #workers = new Map();
  /** @type {Map<number, Uint8Array>} */
  #waiting = new Map();
  #onAnswer;
  #onFailure;

  /**
   * @param {(job: number, answer: Uint8Array) => void} onAnswer
   * @param {(failure: Failure) => void} onFailure a job has been lost
   */
  constructor(onAnswer, onFailure) {
    this.#onAnswer = onAnswer;
    this.#onFailure = onFailure;
  }

  /** Starts a worker, unless one is free or soon will be. */
  prepare() {
    if (this.#find("idle") || this.#find("starting")) return;
    const worker = startWorker("jobs", (/** @type {FromJobs} */ news) => this.#hear(worker, news));
    this.#workers.set(worker, "starting");
  }

  /**
   * @param {number} job
   * @param {Uint8Array} pickled
   */
  add(job, pickled) {
    this.#waiting.set(job, pickled);
    this.#handOut();
  }

  /** @param {number} job */
  cancel(job) {
    if (this.#waiting.delete(job)) return;
    setTimeout(() => {
      const worker = this.#find(job);
      if (!worker) return;
      this.#end(worker);
      this.prepare();
    }, PATIENCE_MILLISECONDS);
  }

  close() {
    this.#waiting.clear();
    for (const worker of this.#workers.keys()) this.#end(worker);
  }

  /**
   * @param {Worker} worker
   * @param {FromJobs} news
   */
  #hear(worker, news) {
    const state = this.#workers.get(worker);
    if (state === undefined) return;
    if ("failure" in news) {
      this.#end(worker);
      if (typeof state === "number" || this.#waiting.size) this.#onFailure(news);
      this.#waiting.clear();
    } else if ("answer" in news) {
      this.#onAnswer(Number(state), news.answer);
    } else if (this.#find("idle")) {
      this.#end(worker); // each holds a whole Python, and one spare is enough
    } else {
      this.#workers.set(worker, "idle");
      this.#handOut();
    }
  }

  #handOut() {
    const worker = this.#find("idle");
    const newest = [...this.#waiting].at(-1); // the one that the player is most likely waiting for
    if (worker && newest) {
      const [job, pickled] = newest;
      this.#waiting.delete(job);
      this.#workers.set(worker, job);
      worker.postMessage(pickled);
    }
    if (this.#waiting.size) {
      setTimeout(() => this.#waiting.size && this.prepare(), PATIENCE_MILLISECONDS);
    }
  }

  /** @param {number | "starting" | "idle"} wanted */
  #find(wanted) {
    return [...this.#workers].find(([, state]) => state === wanted)?.[0];
  }

  /** @param {Worker} worker */
  #end(worker) {
    worker.terminate();
    this.#workers.delete(worker);
  }
}
