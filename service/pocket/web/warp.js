// OpenCV's bilinear warpAffine of 8-bit colour, within Python's memory. It is the one function that
// a reading spends long in, and OpenCV.js, which is built without SIMD, takes twice as long.
// A pixel is read as a 32-bit word, whose blue and red are blended in one multiplication.

const BLUE_RED = 0xff00ff;
const GREEN = 0xff00;

/** `matrix` leads from the result to the source. Outside that it is black, or with `replicate` its edge. */
export function warpAffine(heap, source, matrix, replicate, [target, width, height]) {
  const [memory, steps] = [new DataView(heap.buffer), Float64Array.from(matrix, (value) => 256 * value)];
  for (let row = 0; row < height; row++) warpRow(memory, ...source, steps, replicate, row, target + 3 * width * row, width);
}

function warpRow(memory, source, stride, rows, columns, steps, replicate, row, to, width) {
  const rowX = steps[1] * row + steps[2] + 0.5;
  const rowY = steps[4] * row + steps[5] + 0.5;
  for (let column = 0; column < width; column++, to += 3) {
    const x = (steps[0] * column + rowX) | 0;
    const y = (steps[3] * column + rowY) | 0;
    const left = x >> 8;
    const top = y >> 8;
    let upper, lower;
    if (left >= 0 && top >= 0 && left < columns - 1 && top < rows - 1) {
      const at = source + top * stride + 3 * left;
      upper = blend(memory.getInt32(at, true), memory.getInt32(at + 3, true), x & 255);
      lower = blend(memory.getInt32(at + stride, true), memory.getInt32(at + stride + 3, true), x & 255);
    } else {
      upper = atEdge(memory, source, stride, rows, columns, replicate, x, top);
      lower = atEdge(memory, source, stride, rows, columns, replicate, x, top + 1);
    }
    const colour = blend(upper, lower, y & 255);
    memory.setUint16(to, colour, true);
    memory.setUint8(to + 2, colour >> 16);
  }
}

function atEdge(memory, source, stride, rows, columns, replicate, x, row) {
  if (!replicate && row !== within(row, rows)) return 0;
  const start = source + stride * within(row, rows);
  return blend(pixel(memory, start, columns, replicate, x >> 8), pixel(memory, start, columns, replicate, (x >> 8) + 1), x & 255);
}

function pixel(memory, start, columns, replicate, column) {
  return replicate || column === within(column, columns) ? memory.getInt32(start + 3 * within(column, columns), true) : 0;
}

function within(index, length) {
  return index < 0 ? 0 : index < length ? index : length - 1;
}

/** `share` of 256 is the second's. */
function blend(first, second, share) {
  const blueRed = (Math.imul(first & BLUE_RED, 256 - share) + Math.imul(second & BLUE_RED, share) + 0x800080) >> 8;
  const green = (Math.imul(first & GREEN, 256 - share) + Math.imul(second & GREEN, share) + 0x8000) >> 8;
  return (blueRed & BLUE_RED) | (green & GREEN);
}
