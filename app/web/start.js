// Starting Python, and later the recogniser's runtimes. What Python compiles is kept for the next start.

import { database } from "./database.js";
import { onnxBridge } from "./onnx.js";
import { opencvBridge } from "./opencv.js";
import { extract, imported, unpacked, writeFile } from "./packs.js";

const [LIBRARY, PACKAGES, BYTECODE] = ["/lib/python3.14", "/packages", "/bytecode"];
const EMPTY_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));

const compiled = database("handscan-bytecode", "relaxed");

export async function startPython() {
  const [{ loadPyodide }, glue, wasm, standard, handscan, numpy, [paths, codes]] = await Promise.all([
    ...["pyodide-loader", "pyodide-glue"].map(imported),
    ...["pyodide", "standard-library", "handscan", "numpy"].map(unpacked),
    compiled("readonly", (store) => [store.getAllKeys(), store.getAll()]).catch(() => [[], []]),
  ]);
  // The loader takes these two by no other way. Nothing in this worker reaches another site.
  const held = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": EMPTY_ZIP };
  const ordinary = fetch;
  globalThis.fetch = async (address) => {
    const bytes = held[String(address).split("/").pop()];
    return bytes ? new Response(bytes, { headers: { "Content-Type": "application/wasm" } }) : ordinary(address);
  };
  const python = await loadPyodide({
    indexURL: new URL("packs/", import.meta.url).href,
    createPyodideModule: glue.default,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    enableRunUntilComplete: false,
    env: { PYTHONPATH: `${LIBRARY}:${PACKAGES}`, PYTHONPYCACHEPREFIX: BYTECODE, HANDSCAN_HOME: `${PACKAGES}/home` },
    async fsInit(files) {
      extract(files, standard, LIBRARY);
      for (const tar of [handscan, numpy]) extract(files, tar, PACKAGES);
      paths.forEach((path, index) => writeFile(files, path, codes[index]));
    },
  }).finally(() => (globalThis.fetch = ordinary));
  const start = python.pyimport("handscan.app.inside.start");

  /** A module at a time, for as long as nothing else is asked. */
  async function keepBytecode(isIdle) {
    for (const path of start.new_bytecode()) {
      await compiled("readwrite", (store) => [store.put(python.FS.readFile(path), path)]).catch(() => {});
      if (!isIdle()) break;
    }
  }

  async function startReader() {
    const heap = () => python._module.HEAPU8;
    const [opencv, onnx, weights] = await Promise.all([opencvBridge(heap), onnxBridge(heap), unpacked("weights")]);
    extract(python.FS, weights, PACKAGES);
    python.registerJsModule("handscan_opencv", opencv);
    python.registerJsModule("handscan_onnx", onnx);
    // In steps, between which a tally's taps are answered.
    for (const _step of start.reader()) await new Promise((resume) => setTimeout(resume));
  }

  return { phone: start.phone(), startReader, keepBytecode };
}
