// Plays a saved player against npm's rapid-draughts at equal depth, with `metahill checkers play` as the referee:
//   node bench/rapid_draughts.mjs METAHILL PLAYER [OPENINGS] [DEPTH]
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { EnglishDraughts, EnglishDraughtsComputerFactory } from "rapid-draughts/english";

const [metahill, player, openings = "54", depth = "4"] = process.argv.slice(2);
const opponent = EnglishDraughtsComputerFactory.alphaBeta({ maxDepth: Number(depth) });
const [light, dark] = [EnglishDraughts.setup(), EnglishDraughts.setup()].map((game, side) => {
  if (side === 0) game.move(game.moves[0]);
  return game.player;
});

/** Its bit for each square, from 1. @type {number[]} */
const bitOf = [];
for (let bit = 0; bit < 32; ++bit) {
  const { board } = EnglishDraughts.setup({ board: { light: 0, dark: (1 << bit) >>> 0, king: 0 } });
  bitOf[(board.find((square) => square.piece)?.position ?? NaN) + 1] = (1 << bit) >>> 0;
}

/** Three plies, chosen by the opening's number. @type {(number: number) => string} */
function openingFen(number) {
  const game = EnglishDraughts.setup();
  for (const choice of [number, Math.floor(number / 7), 3 * number + 1])
    game.move(game.moves[choice % game.moves.length]);
  /** @type {(side: unknown) => string} */
  const squares = (side) =>
    game.board
      .filter((square) => square.piece?.player === side)
      .map((square) => (square.position ?? NaN) + 1)
      .join();
  return `W:W${squares(light)}:B${squares(dark)}`;
}

/** Its move in the position of the referee's diagram. @type {(screen: string, white: boolean) => Promise<string>} */
async function reply(screen, white) {
  const board = { light: 0, dark: 0, king: 0 };
  for (const [, row] of screen.matchAll(/^ +((?:[.bwBW] +){4}(?:\d+ *){4})$/gm)) {
    const words = row.trim().split(/ +/);
    words.slice(0, 4).forEach((piece, i) => {
      if (piece !== ".") board[piece.toLowerCase() === "b" ? "dark" : "light"] += bitOf[Number(words[4 + i])];
      if ("BW".includes(piece)) board.king += bitOf[Number(words[4 + i])];
    });
  }
  const move = await opponent(EnglishDraughts.setup({ player: white ? light : dark, board }));
  const legal = screen.match(/Your move \((.*); or/)?.[1].split(/,? /) ?? [];
  const meant = new RegExp(`^${move.origin + 1}[-x](.*x)?${move.destination + 1}$`);
  // It stops a king's circular capture early; the referee's first move then stands in.
  return legal.find((text) => meant.test(text)) ?? legal[0];
}

/** Our points. @type {(fen: string, white: boolean, record: string) => Promise<number>} */
async function play(fen, white, record) {
  const options = ["--player", player, "--depth", depth, "--fen", fen, "-o", record, ...(white ? ["--white"] : [])];
  const referee = spawn(metahill, ["checkers", "play", ...options], { stdio: ["pipe", "pipe", "inherit"] });
  let screen = "";
  for await (const chunk of referee.stdout) {
    screen += chunk;
    if (!screen.endsWith("quit): ")) continue;
    referee.stdin.write(`${await reply(screen, white)}\n`);
    screen = "";
  }
  const black = { "1-0": 1, "0-1": 0, "1/2-1/2": 0.5 }[screen.match(/Result: (\S+)\./)?.[1] ?? ""];
  if (black === undefined) throw new Error(`the game did not end: ${screen}`);
  return white ? black : 1 - black;
}

const folder = mkdtempSync(join(tmpdir(), "metahill-"));
/** @type {number[]} */
const points = [];
for (let number = 0; number < 2 * Number(openings); ++number) {
  points.push(await play(openingFen(Math.floor(number / 2)), number % 2 === 0, join(folder, `${number}.pdn`)));
}
rmSync(folder, { recursive: true });
const [won, drawn, lost] = [1, 0.5, 0].map((value) => points.filter((own) => own === value).length);
const score = (won + drawn / 2) / points.length;
console.log(`won ${won}, drawn ${drawn}, lost ${lost}: ${(100 * score).toFixed(1)}%`);
process.exitCode = score >= 0.7 ? 0 : 1;
