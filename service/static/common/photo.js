// Taking a photo, shrinking it, and drawing what was found on it.

import { h, icon, svg } from "./dom.js";

const LONG_SIDE = 2400;

/** A button that opens the camera, or with `capture: false` the gallery. Works on plain HTTP. */
export function photoButton(label, onFile, { capture = true, primary = false } = {}) {
  const input = h("input", {
    type: "file",
    accept: "image/*",
    capture: capture && "environment",
    onchange: () => {
      const [file] = input.files;
      input.value = "";
      if (file) onFile(file);
    },
  });
  return h("label", { class: primary ? "button primary" : "button" }, icon(capture ? "camera" : "picture"), label, input);
}

/** The photo upright and small: {blob, url, width, height}. One the browser cannot decode stays as it is, without a url. */
export async function shrink(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    const scale = Math.min(1, LONG_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
    const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.max(1, Math.round(side * scale)));
    const context = h("canvas", { width, height }).getContext("2d");
    context.fillStyle = "#606060";
    context.fillRect(0, 0, width, height);
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, width, height);
    const blob = await new Promise((done) => context.canvas.toBlob(done, "image/jpeg", 0.9));
    return { blob, url: URL.createObjectURL(blob), width, height };
  } catch {
    return { blob: file };
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** The photo with an outline for each of `marks`: {outline, text, state, onTap}. */
export function photoFigure(photo, marks) {
  const { width, height } = photo;
  const unit = Math.max(width, height * 1.1) / (marks.length > 10 ? 30 : 21);
  const within = (value, limit) => Math.min(limit - unit * 1.3, Math.max(unit * 1.3, value));
  const tags = [];
  const outlines = marks.map(({ outline, text, state, onTap }) => {
    const mean = (axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length;
    const [x, y] = [within(mean(0), width), within(mean(1), height)];
    const half = unit * (0.35 + 0.3 * text.length);
    tags.push(
      svg(
        "g",
        { class: `tag ${state}`, onclick: onTap },
        svg("rect", { x: x - half, y: y - unit * 0.7, width: 2 * half, height: unit * 1.4, rx: unit * 0.45 }),
        svg("text", { x, y: y + unit * 0.35, "font-size": unit }, text),
      ),
    );
    return svg("polygon", { class: state, points: outline.join(" "), onclick: onTap });
  });
  const picture = svg("image", { href: photo.url, width, height });
  return svg("svg", { class: "photo", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, picture, outlines, tags);
}
