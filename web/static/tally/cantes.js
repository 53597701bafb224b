// What a side has sung in a deal.

import { menu } from "../common/controls.js";

/** @import { Rules } from "../common/types.js" */

/**
 * A menu of all that a side can sing.
 * @param {Rules} rules
 * @param {string} label
 * @param {number[]} sung
 * @param {(sung: number[]) => void} onChoose
 */
export function cantesMenu(rules, label, sung, onChoose) {
  const { choices } = rules.inputs.find((/** @type {{name: string}} */ input) => input.name === "cantes");
  const chosen = [...sung].sort((a, b) => b - a).join();
  return menu(label, [["", "—"], ...choices], chosen, (/** @type {string} */ value) => onChoose(value ? value.split(",").map(Number) : []));
}
