// The worker that holds the game. It answers each `Call` with a `Reply`, in order.

import { fail } from "./failures.js";
import { startPython } from "./python.js";

/** @import { Call } from "../messages.js" */

const started = startPython("table", (progress) => postMessage({ progress })).then(
  ({ pyodide, module }) => ({ pyodide, bridge: module.Bridge() }),
);

onmessage = async (/** @type {MessageEvent<Call>} */ { data }) => {
  try {
    const { pyodide, bridge } = await started;
    // Python's None is JavaScript's undefined, not its null.
    const call = pyodide.toPy(data.map((value) => value ?? undefined));
    const reply = bridge.call(call);
    const copy = reply.toJs({ dict_converter: Object.fromEntries });
    postMessage({ reply: copy }, copy.store ? [copy.store.buffer] : []);
    reply.destroy();
    call.destroy();
  } catch (error) {
    fail("fault", error);
  }
};
