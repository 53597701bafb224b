// Runs the networks for inside/onnx_module.py, through ONNX Runtime's C functions.
// Unlike its JavaScript interface they return at once, so Python can call them without JSPI.

import { imported, unpacked } from "./packs.js";

const [FLOAT, ON_THE_CPU, ERRORS_ONLY, EVERY_OPTIMISATION, WORD] = [1, 1, 3, 99, 4];

/** `heap()` gives Python's memory as it now is. */
export async function onnxBridge(heap) {
  const [glue, wasmBinary] = await Promise.all([imported("onnx-glue"), unpacked("onnx")]);
  const ort = await glue.default({ numThreads: 1, wasmBinary, locateFile: (name) => name });
  const read = (address, count) => Array.from({ length: count }, (_, index) => ort.getValue(address + index * WORD, "i32") >>> 0);

  /** Room for these words until the stack is restored. */
  function words(values) {
    const address = ort.stackAlloc(values.length * WORD);
    values.forEach((value, index) => ort.setValue(address + index * WORD, value, "i32"));
    return address;
  }

  /** Calls `work` with the addresses of `count` words, and returns what it wrote there. */
  function written(count, work) {
    const stack = ort.stackSave();
    const address = words(Array(count).fill(0));
    const failed = work(...Array.from({ length: count }, (_, index) => address + index * WORD));
    const values = read(address, count);
    ort.stackRestore(stack);
    if (failed) fail();
    return values;
  }

  function fail() {
    const [, message] = written(2, (code, text) => void ort._OrtGetLastError(code, text));
    throw new Error(`ONNX Runtime: ${ort.UTF8ToString(message)}`);
  }

  function copied(address, length) {
    const copy = ort._malloc(length) >>> 0;
    if (!copy) throw new Error("ONNX Runtime: out of memory");
    ort.HEAPU8.set(heap().subarray(address, address + length), copy);
    return copy;
  }

  const bytesOf = (shape) => shape.reduce((product, side) => product * side, WORD);

  function contentOf(tensor) {
    const [, data, sides, count] = written(4, (...places) => ort._OrtGetTensorData(tensor, ...places));
    const shape = read(sides, count);
    ort._OrtFree(sides);
    return { tensor, data, shape };
  }

  function open(address, length) {
    const [model, options] = [copied(address, length), ort._OrtCreateSessionOptions(EVERY_OPTIMISATION, true, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0)];
    const session = ort._OrtCreateSession(model, length, options) || fail();
    ort._OrtReleaseSessionOptions(options);
    ort._free(model);
    const [inputCount, outputCount] = written(2, (...places) => ort._OrtGetInputOutputCount(session, ...places));
    const nameAt = (_, index) => written(2, (...places) => ort._OrtGetInputOutputMetadata(session, index, ...places))[0];
    const outputNames = Array.from({ length: inputCount + outputCount }, nameAt);
    const inputNames = outputNames.splice(0, inputCount);
    const runOptions = ort._OrtCreateRunOptions(ERRORS_ONLY, 0, false, 0);
    let outputs = [];

    /** `text` has each input's [address, shape] by name. Returns the outputs' shapes. */
    function run(text) {
      const given = JSON.parse(text);
      const inputs = inputNames.map((name) => given[ort.UTF8ToString(name)]).map(([address, shape]) => ({ shape, data: copied(address, bytesOf(shape)) }));
      let tensors = [];
      try {
        outputs = written(outputCount, (results) => {
          tensors = inputs.map(({ shape, data }) => ort._OrtCreateTensor(FLOAT, data, bytesOf(shape), words(shape), shape.length, ON_THE_CPU));
          return ort._OrtRun(session, words(inputNames), words(tensors), inputCount, words(outputNames), outputCount, results, runOptions);
        }).map(contentOf);
      } finally {
        for (const tensor of tensors) ort._OrtReleaseTensor(tensor);
        for (const { data } of inputs) ort._free(data);
      }
      return JSON.stringify(outputs.map(({ shape }) => shape));
    }

    function collect(...addresses) {
      outputs.forEach(({ tensor, data, shape }, index) => {
        heap().set(ort.HEAPU8.subarray(data, data + bytesOf(shape)), addresses[index]);
        ort._OrtReleaseTensor(tensor);
      });
    }

    return { run, collect };
  }

  if (ort._OrtInit(1, ERRORS_ONLY)) fail();
  return { open };
}
