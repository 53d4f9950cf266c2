// The browser's address: `#/PROJECT/VIEW`, or nothing for the first page.

import { changed } from "./activity";

export interface Route {
  id: string;
  address: string;
}

function read(): Route {
  const fragment = location.hash.replace(/^#\/?/, "");
  const [id = "", ...rest] = fragment.split("/");
  try {
    return { id, address: decodeURIComponent(rest.join("/")) };
  } catch {
    return { id, address: rest.join("/") };
  }
}

/** Each move makes a new object, even to the same address. */
export let route = read();
/** Whether Back would stay in the workbench. */
let hasMoved = false;

addEventListener("hashchange", () => {
  [route, hasMoved] = [read(), true];
  changed();
});

export function href(address: string, id = route.id): string {
  const encoded = encodeURI(address.replace(/\p{Surrogate}/gu, "")).replaceAll("#", "%23");
  return id ? `#/${id}${address && "/"}${encoded}` : "#";
}

/** Rewrites the address, without showing anything else. */
export function note(address: string, id = route.id): void {
  try {
    history.replaceState(null, "", href(address, id));
  } catch {
    // Safari refuses more than a hundred changes in ten seconds.
  }
}

export function go(address: string, { id = route.id, replace = false } = {}): void {
  if (replace || href(address, id) === location.hash) note(address, id);
  else history.pushState(null, "", href(address, id));
  hasMoved ||= !replace;
  route = { id, address };
  changed();
}

/** Follows a project to a new id, and leaves what is shown as it is. */
export function rename(from: string, to: string): void {
  if (route.id !== from) return;
  note(read().address, to);
  route.id = to;
}

export function back(): void {
  if (hasMoved) history.back();
  else go("", { replace: true });
}
