// Hands slow work to other workers, so that the table answers taps while the coach thinks.
//
// A busy worker reads no messages, and plain hosts do not allow shared memory, so a running job
// cannot be told to stop. If it is cancelled and does not end soon, its worker is ended. A spare
// worker is started beside any long job, so that the next job need not wait for either.

import { startWorker } from "./workers.js";

/** @import { Failure, FromJobs } from "../messages.js" */

// Starting a worker takes a second or more, so a short job is worth waiting for.
const PATIENCE_MILLISECONDS = 500;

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
    setTimeout(() => this.#waiting.has(job) && this.prepare(), PATIENCE_MILLISECONDS);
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
      this.#waiting.clear(); // trying again by itself could go on for ever
    } else if ("answer" in news) {
      this.#onAnswer(Number(state), news.answer);
    } else {
      // Each holds a whole Python, so one free worker is enough. One that has worked is the
      // better to keep, since it may have measured levels.
      if (state === "starting" && this.#find("idle")) return this.#end(worker);
      const spare = this.#find("idle");
      if (spare) this.#end(spare);
      this.#workers.set(worker, "idle");
      this.#handOut();
    }
  }

  #handOut() {
    const worker = this.#find("idle");
    const newest = [...this.#waiting].at(-1); // the one that the player is most likely waiting for
    if (!worker || !newest) return;
    const [job, pickled] = newest;
    this.#waiting.delete(job);
    this.#workers.set(worker, job);
    worker.postMessage(pickled);
    setTimeout(() => this.#find(job) && this.prepare(), PATIENCE_MILLISECONDS);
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
