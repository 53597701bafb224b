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

/** Where a tag of half-size `half` goes: at `anchor`, or as near as it covers none of those `taken`. */
function freeSpot(anchor, half, room, taken) {
  const spots = [];
  for (let down = -8; down <= 8; down++) {
    for (let across = -3; across <= 3; across++) {
      const spot = [anchor[0] + across * half[0] * 0.7, anchor[1] + (down - 0.6) * half[1] * 1.1];
      spots.push(spot.map((value, axis) => Math.min(room[axis] - half[axis], Math.max(half[axis], value))));
    }
  }
  const covers = (spot, other) => spot.every((value, axis) => Math.abs(value - other.spot[axis]) < half[axis] + other.half[axis]);
  const distance = ([x, y]) => Math.hypot(x - anchor[0], y - anchor[1] + half[1]) + 2 * Math.max(0, y - anchor[1]);
  spots.sort((a, b) => distance(a) - distance(b));
  const spot = spots.find((each) => !taken.some((other) => covers(each, other))) ?? spots[0];
  taken.push({ spot, half });
  return spot;
}

/** The photo with its `marks`: {outline, shown, text, state, onTap}. Only the `shown` lines of an outline are drawn. */
export function photoFigure(photo, marks) {
  const { width, height } = photo;
  const unit = Math.max(width, height * 1.1) / (marks.length > 10 ? 42 : 26);
  const [areas, edges, tags, taken] = [[], [], [], []];
  for (const { outline, shown, text, state, onTap } of marks) {
    const half = [unit * (0.5 + 0.31 * text.length), unit * 0.7];
    const [x, y] = freeSpot(shown.anchor, half, [width, height], taken);
    const path = [...shown.lines, [shown.anchor, [x, y]]].map((line) => `M${line.join(" ")}`).join("");
    areas.push(svg("polygon", { class: state, points: outline.join(" "), onclick: onTap }));
    edges.push(svg("path", { class: state, d: path }));
    tags.push(
      svg(
        "g",
        { class: `tag ${state}`, onclick: onTap },
        svg("rect", { x: x - half[0], y: y - half[1], width: 2 * half[0], height: 2 * half[1], rx: unit * 0.45 }),
        svg("text", { x, y: y + unit * 0.35, "font-size": unit }, text),
      ),
    );
  }
  const picture = svg("image", { href: photo.url, width, height });
  return svg("svg", { class: "photo", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, picture, areas, edges, tags);
}
