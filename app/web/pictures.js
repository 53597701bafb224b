// A photo as the browser decodes it: upright, and at the sizes that inside/reading.py asks for.

const MOST_PIXELS = 4096 * 4096; // an iPhone's canvas holds no more
const MOST_BYTES = 100e6;
const TABLE_GREY = "#606060";

/** Whether a JPEG can be decoded at a reduced size, upright: as the command does, and in half the time. */
const REDUCES = "ImageDecoder" in globalThis && "rotation" in VideoFrame.prototype;

/** The stored size of a JPEG, or null for any other file. */
function jpegSize(bytes) {
  const word = (at) => (bytes[at] << 8) | bytes[at + 1];
  for (let at = 2; word(0) === 0xffd8 && bytes[at] === 0xff; at += 2 + word(at + 2)) {
    if (bytes[at + 1] >= 0xc0 && bytes[at + 1] <= 0xc2) return { width: word(at + 7), height: word(at + 5) };
  }
  return null;
}

/** By halves, since halving with a bilinear filter takes the mean of every four pixels. */
function pixelsOf(image, imageWidth, [width, height]) {
  let [source, context] = [image, null];
  for (let times = 2 ** Math.max(0, Math.round(Math.log2(imageWidth / width)) - 1); times >= 1; times /= 2) {
    if (times > 1 && width * height * times ** 2 > MOST_PIXELS) continue;
    const canvas = new OffscreenCanvas(width * times, height * times);
    context = canvas.getContext("2d", { willReadFrequently: true });
    context.fillStyle = TABLE_GREY;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(source, 0, 0, canvas.width, canvas.height);
    if (source !== image) source.width = 0; // Safari counts it against its limit until then
    source = canvas;
  }
  const pixels = context.getImageData(0, 0, width, height);
  source.width = 0;
  return pixels;
}

/** Its `width` is 0 if the browser cannot decode it. */
export class Picture {
  width = 0;
  height = 0;
  #file;
  #bytes;
  #bitmap = null;
  #reduced = new Map();

  static async of(file) {
    const picture = new Picture();
    if (file.size > MOST_BYTES) return picture;
    picture.#bytes = new Uint8Array(await file.arrayBuffer());
    const size = jpegSize(picture.#bytes);
    picture.#file = file;
    picture.isJpeg = size !== null;
    if (size && REDUCES && Math.max(size.width, size.height) > 2048) Object.assign(picture, size);
    else await picture.#decodeWhole();
    return picture;
  }

  get leastScale() {
    return [1, 2, 4].find((scale) => this.width * this.height <= MOST_PIXELS * scale ** 2) ?? 8;
  }

  /** The ImageData at 1 / `scale`; or nothing, until `decode(scale)` has run. */
  reduced(scale) {
    return this.#bitmap ? pixelsOf(this.#bitmap, this.width, this.#sizeAt(scale)) : this.#reduced.get(scale);
  }

  async decode(scale) {
    const side = Math.ceil(Math.max(this.width, this.height) / scale);
    const how = { type: "image/jpeg", desiredWidth: side, desiredHeight: side, colorSpaceConversion: "none" };
    const decoder = new ImageDecoder({ data: this.#bytes, ...how });
    const { image } = await decoder.decode().catch(() => ({}));
    if (image) {
      if (image.rotation % 180 && !this.#reduced.size) [this.width, this.height] = [this.height, this.width];
      this.#reduced.set(scale, pixelsOf(image, image.displayWidth, this.#sizeAt(scale)));
      image.close();
    }
    decoder.close();
    if (!image) await this.#decodeWhole();
  }

  close() {
    this.#bitmap?.close();
  }

  #sizeAt(scale) {
    return [Math.ceil(this.width / scale), Math.ceil(this.height / scale)];
  }

  async #decodeWhole() {
    this.#bitmap = await createImageBitmap(this.#file, { colorSpaceConversion: "none" }).catch(() => null);
    [this.width, this.height] = [this.#bitmap?.width ?? 0, this.#bitmap?.height ?? 0];
  }
}
