// OpenCV's bilinear warpAffine of 8-bit colour, within Python's memory. It is the one function that
// a reading spends long in, and OpenCV.js, which is built without SIMD, is slow at it.

const ONE = 2048;

/** `matrix` leads from the result to the source. Outside that it is black, or with `replicate` its edge. */
export function warpAffine(memory, source, matrix, replicate, [target, width, height]) {
  const steps = Float64Array.from(matrix);
  for (let row = 0; row < height; row++) warpRow(memory, ...source, steps, replicate, row, target + 3 * width * row, width);
}

function warpRow(memory, source, stride, rows, columns, matrix, replicate, row, to, width) {
  const rowX = matrix[1] * row + matrix[2];
  const rowY = matrix[4] * row + matrix[5];
  for (let column = 0; column < width; column++, to += 3) {
    const x = ((matrix[0] * column + rowX) * ONE + 0.5) | 0;
    const y = ((matrix[3] * column + rowY) * ONE + 0.5) | 0;
    const left = x >> 11;
    const top = y >> 11;
    // Each neighbour's place, and its weight, which is 0 where it is black.
    const first = 3 * within(left, columns);
    const second = 3 * within(left + 1, columns);
    const upper = source + stride * within(top, rows);
    const lower = source + stride * within(top + 1, rows);
    const ofFirst = replicate || left >>> 0 < columns ? ONE - (x & (ONE - 1)) : 0;
    const ofSecond = replicate || (left + 1) >>> 0 < columns ? x & (ONE - 1) : 0;
    const ofUpper = replicate || top >>> 0 < rows ? ONE - (y & (ONE - 1)) : 0;
    const ofLower = replicate || (top + 1) >>> 0 < rows ? y & (ONE - 1) : 0;
    for (let channel = 0; channel < 3; channel++) {
      const above = memory[upper + first + channel] * ofFirst + memory[upper + second + channel] * ofSecond;
      const below = memory[lower + first + channel] * ofFirst + memory[lower + second + channel] * ofSecond;
      memory[to + channel] = (Math.imul(above, ofUpper) + Math.imul(below, ofLower) + (ONE * ONE) / 2) >> 22;
    }
  }
}

function within(index, length) {
  return index < 0 ? 0 : index < length ? index : length - 1;
}
