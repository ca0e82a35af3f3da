// Runs FOLDER/main.py under Pyodide, in that folder.
// Usage: node run.js FOLDER [STANDARD_LIBRARY.zip]

import { loadPyodide } from "pyodide";

const [folder, stdLibURL] = process.argv.slice(2);
try {
  // Bytecode is smaller without the column of each instruction. Line numbers stay.
  const env = { PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ stdLibURL, env, stdin: () => null });
  pyodide.mountNodeFS("/work", folder);
  pyodide.FS.chdir("/work");
  pyodide.runPython(pyodide.FS.readFile("main.py", { encoding: "utf8" }));
  process.exit(0); // a plugin may have left a timer running
} catch (error) {
  console.error(String(error)); // Node's own report would quote a megabyte of Pyodide's source
  process.exit(1);
}
