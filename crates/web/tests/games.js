// How to play a little of each game.

/**
 * `start` leads from the main menu into a game, `play` makes moves in any game, and each key of
 * `pace` changes the screen. `command` plays a longer game in the terminal.
 */
export const GAMES = [
  {
    name: "rogue",
    start: "1<Enter>",
    play: "dsaw",
    pace: ["a", "d"],
    command: ["rogue", "--seed=0x69879ddb", "--keys=dadadada"],
  },
  {
    name: "taxi",
    start: "2<Enter>",
    play: "^3<Down>>",
    pace: ["2", "3"],
    command: ["taxi", "--seed=3", "--keys=^3<Down>><Down>^2<Space>r<Down>^4"],
  },
  {
    name: "empire",
    // With units left idle, no turn passes by itself.
    start: "3<Down><Down><Down><Right><Enter>",
    play: "eyey",
    pace: ["m"],
    command: [
      "empire",
      "--seed=5",
      "--start=quick",
      "--players=human,hard",
      `--keys=${"<Tab>x".repeat(2)}${"ey".repeat(20)}`,
    ],
  },
  {
    name: "exile",
    start: "4<Enter><Enter><Enter>",
    play: "<Right><Enter>f",
    pace: ["p"],
    command: [
      "exile",
      "--seed=2",
      "--party=HHNS",
      `--keys=${"<Right><Enter>f<Right><Enter>f".repeat(12)}`,
    ],
  },
];

/** A record's setup, actions, state hashes and last state. @param {string} record */
export const course = (record) =>
  record.split("\n").filter((line) => /^(setup|snapshot|[\d?=]) /.test(line));

/** @param {string} record */
export const head = (record) => JSON.parse(record.match(/^head (.*)$/m)[1]);
