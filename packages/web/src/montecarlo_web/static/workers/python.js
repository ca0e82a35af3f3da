// Starts Python in a worker, with the core and the bridge on its path.

import { folder } from "../vendor/pyodide.js";
import { Downloads } from "./downloads.js";
import { stopFor } from "./failures.js";
import { refuseWasmGc } from "./wasm-gc.js";

const GAME = "/game.zip";

/**
 * Pyodide goes on waiting for ever when the compiling of its WebAssembly fails, and it needs a
 * type that not every host sends. So this worker's `instantiateStreaming` is replaced.
 *
 * @param {Downloads} downloads
 */
function guardCompiling(downloads) {
  const { instantiateStreaming, instantiate } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const response = await source;
    const type = response.headers.get("Content-Type");
    try {
      if (type === "application/wasm") return await instantiateStreaming(response, imports);
      return await instantiate(await response.arrayBuffer(), imports);
    } catch (error) {
      await downloads.finished();
      return stopFor("browser")(error);
    }
  };
}

/**
 * @param {string} name a module of the bridge
 * @param {(share: number) => void} onProgress
 */
export async function startPython(name, onProgress = () => {}) {
  if (self.name === "iOS") refuseWasmGc();
  const downloads = new Downloads(onProgress);
  globalThis.fetch = (url, options) => downloads.fetch(url, options); // Pyodide's too
  guardCompiling(downloads);
  try {
    const game = fetch(new URL("../game.zip", import.meta.url));
    // Many hosts do not know Pyodide's own ending, .mjs, so the builder renames these files.
    const glue = downloads.import(new URL("pyodide.asm.js", folder));
    /** @type {typeof import("pyodide")} */
    const { loadPyodide } = await downloads.import(new URL("pyodide.js", folder));
    const pyodide = await loadPyodide({
      indexURL: folder.href,
      createPyodideModule: async (settings) => (await glue).default(settings),
    });
    pyodide.FS.writeFile(GAME, new Uint8Array(await (await game).arrayBuffer()));
    pyodide.runPython(`import sys; sys.path.append("${GAME}")`);
    return { pyodide, module: pyodide.pyimport(`montecarlo_web.bridge.${name}`) };
  } catch (error) {
    await downloads.finished();
    const isOurs = error instanceof Error && error.name === "PythonError";
    return stopFor(isOurs ? "fault" : "browser")(error);
  }
}
