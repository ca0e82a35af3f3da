// Starts Python in a worker, with the core and the bridge on its path.

import { folder, loadPyodide } from "../vendor/pyodide.js";

/** @import { Failure } from "../messages.js" */

const GAME = "/game.zip";
// zipimport unpacks each module twice, the first time only to learn its file's name. Remembering
// the last one is a private change, which the pinned version of Pyodide makes safe. Importing makes
// many objects and little garbage, so the collector is told to run less often.
const PREPARE_IMPORTS = `
import functools, gc, sys, zipimport
gc.set_threshold(200_000)
zipimport._get_module_code = functools.lru_cache(1)(zipimport._get_module_code)
sys.path.append("${GAME}")
`;

/**
 * @param {Failure["failure"]} failure
 * @param {unknown} error
 */
export function fail(failure, error) {
  // The last line of a Python traceback is the one that names the error.
  postMessage({ failure, cause: String(error).trim().split("\n").at(-1) });
  console.error(error);
  close();
}

/**
 * Pyodide goes on waiting for ever when a download or the compiling of its WebAssembly fails. So
 * this worker's `fetch` and `instantiateStreaming` are replaced by ones that tell the page.
 */
function reportFailuresOfPyodide() {
  const { fetch } = globalThis;
  globalThis.fetch = async (url, options) => {
    const response = await fetch(url, options).catch(stopFor("download"));
    return response.ok ? response : stopFor("download")(`${response.status} for ${response.url}`);
  };

  const { instantiateStreaming, instantiate } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const response = await source;
    const type = response.headers.get("Content-Type");
    try {
      // Streaming needs this type, which not every host sends.
      if (type === "application/wasm") return await instantiateStreaming(response, imports);
      return await instantiate(await response.arrayBuffer(), imports);
    } catch (error) {
      return stopFor(error instanceof WebAssembly.CompileError ? "browser" : "download")(error);
    }
  };
}

/**
 * @param {Failure["failure"]} failure
 * @returns {(error: unknown) => Promise<never>}
 */
function stopFor(failure) {
  return (error) => new Promise(() => fail(failure, error));
}

/** @param {string} name a module of the bridge */
export async function startPython(name) {
  reportFailuresOfPyodide();
  const game = fetch(new URL("../game.zip", import.meta.url)).then((found) => found.arrayBuffer());
  try {
    // Many hosts do not know Pyodide's own ending, .mjs, so the builder renames this file.
    const glue = import(new URL("pyodide.asm.js", folder).href).catch(stopFor("download"));
    const pyodide = await loadPyodide({
      indexURL: folder.href,
      createPyodideModule: async (settings) => (await glue).default(settings),
    });
    pyodide.FS.writeFile(GAME, new Uint8Array(await game));
    pyodide.runPython(PREPARE_IMPORTS);
    return { pyodide, module: pyodide.pyimport(`montecarlo_web.bridge.${name}`) };
  } catch (error) {
    return stopFor("download")(error);
  }
}
