// The text of a scenario that is as large as the largest that designers have made.

const WORDS =
  "ancient bridge candle damp ember fallen gate hollow iron jade keep lantern moss".split(" ");
const SIDE = 48;
/** Each town has so many chains of four nodes. */
const CHAINS = 25;

function sentence(seed: number): string {
  const word = (index: number) => WORDS[(seed * (index + 3) + index * index) % WORDS.length];
  return `${Array.from({ length: 28 }, (_, index) => word(index)).join(" ")} of room ${seed}.`;
}

function town(number: number, count: number): string {
  const symbol = (x: number, y: number) =>
    x === 5 && y === 5
      ? "@"
      : x % 8 === 0 && y % 8 !== 4
        ? "#"
        : y % 8 === 0 && x % 8 !== 4
          ? "#"
          : ".";
  const sides = Array.from({ length: SIDE }, (_, index) => index);
  const rows = sides.map((y) => `  ${sides.map((x) => symbol(x, y)).join("")}`);
  const chains = Array.from({ length: CHAINS }, (_, chain) => {
    const [seed, first] = [number * CHAINS + chain, 4 * chain];
    const flag = (of: number) => `${1 + Math.floor(of / 10)}:${of % 10}`;
    const last =
      chain === 0
        ? `Generic Stairway 5,5 town=${(number + 1) % count}`
        : `Display Message "${sentence(seed + 5000)}"`;
    return [
      `at ${10 + 8 * (chain % 5)},${10 + 8 * Math.floor(chain / 5)} spot=${first}`,
      `${first}: Stuff Done Equal? ${flag((seed + 1) % (count * CHAINS))} value=1 then=${first + 3} -> ${first + 1}`,
      `${first + 1}: Set Flag ${flag(seed)} "${sentence(seed)}" -> ${first + 2}`,
      `${first + 2}: Display Message "${sentence(seed + 9000)}" -> ${first + 3}`,
      `${first + 3}: ${last}`,
    ].join("\n");
  });
  return [`town ${number} "Town ${number}"`, "map", ...rows, "end", ...chains].join("\n");
}

/** Each town has 100 nodes. */
export function largeScenario(towns: number): string {
  return ['title "Large"', ...Array.from({ length: towns }, (_, it) => town(it, towns)), ""].join(
    "\n\n",
  );
}
