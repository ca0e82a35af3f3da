// A worker that does slow work, such as a hint or a review, one pickled job at a time.

import { fail } from "./failures.js";
import { startPython } from "./python.js";

startPython("jobs")
  .then(({ pyodide, module }) => {
    module.prepare();
    onmessage = (/** @type {MessageEvent<Uint8Array>} */ { data }) => {
      const job = pyodide.toPy(data);
      module.perform(job, (/** @type {{ toJs(): Uint8Array }} */ answer) =>
        postMessage({ answer: answer.toJs() }),
      );
      job.destroy();
      postMessage({ idle: true });
    };
    postMessage({ idle: true });
  })
  .catch((error) => fail("fault", error));
