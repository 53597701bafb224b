// A seat's secret, and the requests that need it.
//
// Each tab has its own secret, so two people can share a browser. The browser also remembers every
// seat that it took, so that closing the tab does not lose one.

import { randomKey, request } from "../common/api.js";
import { recent } from "../common/dom.js";
import { language } from "../common/words.js";

const seats = recent("seat", 20);

/** The seats taken in this browser, latest first: {id, secret, name, title}. */
export const rememberedSeats = seats.list;

export const rememberSeat = (seat) => seats.add(seat.secret, seat);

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

export function send(id, secret, action, body) {
  return request("POST", `/v1/tables/${id}/${action}`, body, { headers: { "Seat-Secret": secret } });
}

/** Take a seat at the table `id`, or the one this browser has there, and go to it. */
export async function sitAndGo(id, name) {
  const secret = rememberedSeats().find((seat) => seat.id === id && seat.name === name)?.secret ?? randomKey();
  await send(id, secret, "seats", { name });
  location.assign(`${seatPath(id, secret)}&lang=${language}`);
}
