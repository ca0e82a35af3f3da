import { IS_IOS } from "./devices.js";

/** @import { Failure } from "../messages.js" */

/**
 * Starts one of the scripts in workers/. An error that it does not catch arrives as a `Failure`.
 *
 * @template Message
 * @param {"table" | "jobs"} name
 * @param {(message: Message | Failure) => void} onMessage
 */
export function startWorker(name, onMessage) {
  const script = new URL(`../workers/${name}.js`, import.meta.url);
  // A worker cannot tell an iPad from a Mac, so it learns that from its name.
  const worker = new Worker(script, { type: "module", name: IS_IOS ? "iOS" : name });
  let hasSpoken = false;
  worker.onmessage = ({ data }) => {
    hasSpoken = true;
    onMessage(data);
  };
  worker.onerror = ({ message }) => {
    // A script that cannot be fetched gives no message, and one that cannot be parsed gives one.
    const atStart = message ? "browser" : "download";
    onMessage({ failure: hasSpoken ? "fault" : atStart, cause: message ?? "" });
  };
  return worker;
}
