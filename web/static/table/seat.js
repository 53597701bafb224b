// A seat's secret, and the requests that need it.
//
// Each tab has its own secret, so two people can share a browser. The browser also remembers every
// seat that it took, so that closing the tab does not lose one.

import { addressOf } from "../common/addresses.js";
import { request } from "../common/api.js";
import { memory, recent } from "../common/dom.js";
import { language } from "../common/words.js";

const seats = recent("seat");

/** The seats taken in this browser, latest first: {id, secret, shownAs}. */
export const rememberedSeats = seats.list;

export const rememberSeat = (seat) => seats.add(`${seat.id}.${seat.secret}`, seat);

export const forgetSeat = ({ id, secret }) => memory.remove(`seat.${id}.${secret}`);

/** The other seats that this browser took at a table. */
export const otherSeats = (id, secret) => seats.list().filter((seat) => seat.id === id && seat.secret !== secret);

/** Make `secret` this tab's. A history entry outlives a reload, and no other tab sees it. */
export function keepSecret(secret) {
  const address = new URL(location);
  address.searchParams.delete("seat"); // so that the address is safe to pass on
  history.replaceState({ secret }, "", address);
  return secret;
}

/** The secret in the address, or the one that this tab already has, if any. */
export function tabSecret() {
  return new URLSearchParams(location.search).get("seat")?.match(/^[\w-]{22,200}$/)?.[0] ?? history.state?.secret;
}

/** The address that opens one seat. */
export const seatPath = (id, secret) => `/table/${id}?seat=${secret}`;

export const ask = (action, body, options) => request("POST", `/page/tables/${action}`, body, options);

export const goTo = (id, secret) => location.assign(addressOf(`/table/${id}`, { seat: secret, lang: language }));
