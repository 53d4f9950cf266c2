// What is under way, and telling the page that something has changed.

let pending = 0;

/** Counts `work` as under way until it is over. */
export async function track<T>(work: Promise<T>): Promise<T> {
  pending += 1;
  try {
    return await work;
  } finally {
    pending -= 1;
  }
}

export const isBusy = () => pending > 0;

const listeners = new Set<() => void>();

/** Has the page drawn again. */
export const changed = () => listeners.forEach((listener) => listener());

export function onChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export let notice: { text: string } | undefined;

/** Shows a message over the page, until it is pressed or some time has passed. */
export function tell(text: string): void {
  const own = (notice = { text });
  changed();
  setTimeout(() => {
    if (notice === own) notice = undefined;
    changed();
  }, 10_000);
}

/** A failure as a sentence. */
export function explain(error: unknown): string {
  const words = error instanceof Error ? error.message : String(error);
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.?]$/.test(words) ? "" : ".");
}

/** Does something that the designer has asked for, and tells them if it fails. */
export function attempt(work: Promise<unknown>): void {
  track(work).catch((error) => tell(explain(error)));
}

export const token = () => (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0).toString(36);
