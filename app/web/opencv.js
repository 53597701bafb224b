// Calls OpenCV.js for inside/opencv_module.py. Arrays come and go as addresses in Python's memory.

import { unpacked } from "./packs.js";

const DEPTHS = ["8U", "8S", "16U", "16S", "32S", "32F", "64F"];

/** `heap()` gives Python's memory as it now is. */
export async function opencvBridge(heap) {
  const script = new TextDecoder().decode(await unpacked("opencv"));
  const module = { exports: {} };
  new Function("module", "exports", script)(module, module.exports);
  const cv = await module.exports;
  let [held, outputs] = [[], []];
  const hold = (thing) => (held.push(thing), thing);

  function matOf([address, stride, rows, columns, channels, depth]) {
    const mat = hold(new cv.Mat(rows, columns, cv[`CV_${depth}C${channels}`]));
    const [from, to] = [heap(), mat.data];
    const length = to.length / rows;
    if (stride === length) to.set(from.subarray(address, address + to.length));
    else for (let row = 0; row < rows; row++) to.set(from.subarray(address + row * stride, address + row * stride + length), row * length);
    return mat;
  }

  function argument(value) {
    if (value.mat) return matOf(value.mat);
    if (value.mats) return value.mats.reduce((mats, { mat }) => (mats.push_back(matOf(mat)), mats), hold(new cv.MatVector()));
    if (!value.out && !value.drawn) return value;
    outputs.push(value.drawn ? matOf(value.drawn.mat) : hold(value.out === "many" ? new cv.MatVector() : new cv.Mat()));
    return outputs.at(-1);
  }

  const each = (output) => (output instanceof cv.Mat ? output : Array.from({ length: output.size() }, (_, index) => hold(output.get(index))));

  function described(mat) {
    const channels = mat.channels();
    return [DEPTHS[mat.depth()], mat.rows, mat.cols, ...(channels > 1 ? [channels] : [])];
  }

  function release() {
    for (const thing of held) thing.delete();
    [held, outputs] = [[], []];
  }

  return {
    constant: (name) => (typeof cv[name] === "number" ? cv[name] : undefined),

    call(name, text) {
      release();
      try {
        const result = cv[name](...JSON.parse(text).map(argument));
        outputs = result instanceof cv.Mat ? [hold(result)] : outputs.flatMap(each);
        return JSON.stringify({ result: result instanceof cv.Mat ? null : result, outputs: outputs.map(described) });
      } catch (error) {
        return JSON.stringify({ error: typeof error === "number" ? cv.exceptionFromPtr(error).msg : String(error?.message ?? error) });
      }
    },

    collect(text) {
      JSON.parse(text).forEach((address, index) => heap().set(outputs[index].data, address));
      release();
    },
  };
}
