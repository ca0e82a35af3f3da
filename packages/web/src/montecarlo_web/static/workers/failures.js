// Tells the page why a worker can do no more.

/** @import { Failure } from "../messages.js" */

// How the browsers, Emscripten and Python say so.
const NO_MEMORY = /out of memory|allocation failed|not allocate|\bOOM\b|MemoryError/i;

/**
 * @param {Failure["failure"]} failure what it is taken for, unless memory ran out
 * @param {unknown} error
 */
export function fail(failure, error) {
  // The last line of a Python traceback is the one that names the error.
  const cause = String(error).trim().split("\n").at(-1) ?? "";
  postMessage({ failure: NO_MEMORY.test(cause) ? "memory" : failure, cause });
  console.error(error);
  close();
}

/**
 * A handler for a promise, after which nothing goes on.
 *
 * @param {Failure["failure"]} failure
 * @returns {(error: unknown) => Promise<never>}
 */
export function stopFor(failure) {
  return (error) => new Promise(() => fail(failure, error));
}
