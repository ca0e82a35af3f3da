// iOS 18 accepts WebAssembly that uses garbage collection, and later crashes the tab over it
// (https://github.com/pyodide/pyodide/issues/5428 and 5670). Pyodide has two such modules, both
// tiny, and falls back on JavaScript in a browser that refuses to compile them.

const REF_TEST = [0xfb, 0x14]; // an instruction of garbage collection, which both of them use

/** Makes this worker such a browser. Python itself is compiled by other functions. */
export function refuseWasmGc() {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (source) => compile(checked(source));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [source]) => new Module(checked(source)),
  });
}

/** @template Source @param {Source} source */
function checked(source) {
  const bytes = source instanceof Uint8Array ? source : [];
  if (bytes.some((_, at) => REF_TEST.every((byte, next) => bytes[at + next] === byte))) {
    throw new WebAssembly.CompileError("garbage collection is avoided on iOS");
  }
  return source;
}
