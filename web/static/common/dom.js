// Building elements. Strings become text nodes, so nothing that a player types is ever markup.

export { memory, recent } from "./memory.js";

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace an element's children. Arrays are flattened; false, null and undefined are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

/** h("button", {class: "primary", onclick}, "Save") */
export function h(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const ICONS = {
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  picture: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9h.01",
  cards: "M10 4h10v15H10zM10 6 3 8l4 13 6-2",
  tally: "M5 5h14v14H5zM5 19 19 5",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  undo: "M8 5 3 10l5 5M3 10h12a5 5 0 0 1 0 10h-3",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  close: "M6 6l12 12M18 6 6 18",
  flag: "M6 21V4h12l-3 4 3 4H6",
  phone: "M7 2h10v20H7zM11 18h2",
  live: "M3 8V4h4M17 4h4v4M21 16v4h-4M7 20H3v-4M9 8h6v8H9z",
  scissors: "M8 3l7 13M16 3 9 16M7 15.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M17 15.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  plus: "M12 5v14M5 12h14",
};

export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
}
