import assert from "node:assert/strict";

/** Prints the median, the 95th percentile and the greatest of some times, and their count. */
export function report(what: string, times: number[]): void {
  assert(times.length > 0, `nothing was timed for ${what}`);
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) =>
    sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(1).padStart(8);
  console.log(`${what.padEnd(40)}${at(0.5)}${at(0.95)}${at(1)}${String(times.length).padStart(7)}`);
}
