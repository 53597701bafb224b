// Taking a photo, making it fit to send, and drawing what was found on it.

import { blobOf } from "./blobs.js";
import { h, icon, svg } from "./dom.js";

const MOST_BYTES = 6e6;
const MOST_PIXELS = 26e6;
const LONG_SIDE = 4032; // an iPhone's canvas holds no more
const VIEW_SIDE = 1400;

/** A button that opens the camera, or with `capture: false` the gallery. Works on plain HTTP. A `bare` one is its icon. */
export function photoButton(label, onFile, { capture = true, primary = false, bare = false } = {}) {
  const input = h("input", {
    type: "file",
    accept: "image/*",
    "aria-label": label,
    capture: capture && "environment",
    onchange: () => {
      const [file] = input.files;
      input.value = "";
      if (file) onFile(file);
    },
  });
  return h("label", { class: primary ? "button primary" : "button" }, icon(capture ? "camera" : "picture"), !bare && label, input);
}

async function shrunk(image, longSide, quality) {
  const scale = Math.min(1, longSide / Math.max(image.naturalWidth, image.naturalHeight));
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.max(1, Math.round(side * scale)));
  const context = h("canvas", { width, height }).getContext("2d");
  context.fillStyle = "#606060";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  const blob = await new Promise((done) => context.canvas.toBlob(done, "image/jpeg", quality));
  context.canvas.width = 0; // Safari counts it against its limit until then
  if (!blob) throw new Error("no memory for the canvas");
  return { blob, width, height };
}

/**
 * What to send of a photo, its upright size, and a copy to show: {blob, width, height, view}.
 *
 * Compressing a photo again can cost a card, so a usual JPEG or PNG goes byte for byte, and is read
 * as the command reads it. So does a file that the browser cannot decode, which has no `view`,
 * and any file if `mostBytes` is Infinity.
 */
export async function prepare(file, mostBytes = MOST_BYTES) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    const [width, height] = [image.naturalWidth, image.naturalHeight];
    const usual = mostBytes === Infinity || (["image/jpeg", "image/png"].includes(file.type) && file.size <= mostBytes && width * height <= MOST_PIXELS);
    const sent = usual ? { blob: file, width, height } : await shrunk(image, LONG_SIDE, 0.95);
    return { ...sent, view: (await shrunk(image, VIEW_SIDE, 0.85)).blob };
  } catch {
    return { blob: file };
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** The addresses of the photos' views. Each goes when nothing holds its photo any longer. */
const views = new WeakMap();
const unheld = new FinalizationRegistry((url) => URL.revokeObjectURL(url));

async function viewOf(photo) {
  const blob = await blobOf(photo.id, "view");
  const url = blob && URL.createObjectURL(blob);
  if (url) unheld.register(photo, url);
  return url;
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

/**
 * The photo with its `marks`: {outline, shown, text, state, onTap}. Only the `shown` lines of an
 * outline are drawn. Its `groups` and `backs` are drawn whole, and a group may have a tag too.
 */
export function photoFigure(photo, marks, groups, backs) {
  const { width, height } = photo;
  const unit = Math.max(width, height * 1.1) / (marks.filter(({ shown }) => shown).length > 10 ? 42 : 26);
  const [areas, edges, tags, taken] = [[], [], [], []];
  for (const { outline, state, onTap } of marks) areas.push(svg("polygon", { class: state, points: outline.join(" "), onclick: onTap }));
  for (const { outline } of backs) edges.push(svg("path", { class: "back", d: `M${outline.join(" ")}Z` }));
  for (const { outline, state = "" } of groups) edges.push(svg("path", { class: `group ${state}`, d: `M${outline.join(" ")}Z` }));
  const numbered = groups.filter(({ text }) => text).map((group) => ({ ...group, shown: { lines: [], anchor: group.outline[0] } }));
  for (const { shown, text, state, onTap } of [...numbered, ...marks.filter(({ shown }) => shown)]) {
    const half = [unit * (0.5 + 0.31 * text.length), unit * 0.7];
    const [x, y] = freeSpot(shown.on_card ? [shown.anchor[0], shown.anchor[1] + half[1]] : shown.anchor, half, [width, height], taken);
    const path = [...shown.lines, [shown.anchor, [x, y]]].map((line) => `M${line.join(" ")}`).join("");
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
  const picture = svg("image", { width, height });
  if (!views.has(photo)) views.set(photo, viewOf(photo));
  views.get(photo).then((url) => url && picture.setAttribute("href", url));
  return svg("svg", { class: "photo", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, picture, areas, edges, tags);
}
