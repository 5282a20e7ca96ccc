// The workload: a 50x30 board; a move shifts the player and changes three cells.
const W = 50,
  H = 30;
export const START = { x: 25, y: 15 };
export const newBoard = () => new Array(W * H).fill(1);
export function step({ player, cells }, seq, dx) {
  player.x = Math.max(0, Math.min(W - 1, player.x + Math.sign(dx)));
  for (let k = 0; k < 3; k++) {
    const i = (seq * 7 + k * 500) % (W * H);
    cells[i] = (cells[i] % 9) + 1;
  }
}
// The same move on a board stored as 30 rows of 50.
export function stepRows({ player, cells }, seq, dx) {
  player.x = Math.max(0, Math.min(W - 1, player.x + Math.sign(dx)));
  for (let k = 0; k < 3; k++) {
    const i = (seq * 7 + k * 500) % (W * H),
      row = cells[Math.floor(i / W)];
    row[i % W] = (row[i % W] % 9) + 1;
  }
}
export const newRows = () => Array.from({ length: H }, () => new Array(W).fill(1));
// The same board as a Zbieracz level: a floor to walk on, and two trolls that move every turn.
export const level = () => {
  const rows = Array.from({ length: H }, (_, y) =>
    new Array(W).fill(y === START.y + 1 || y === START.y + 3 ? "M" : "_"),
  );
  rows[START.y][START.x] = "!";
  for (const [dx, symbol] of [
    [-9, "M"],
    [-4, "X"],
    [3, "Z"],
    [9, "M"],
  ])
    rows[START.y + 2][START.x + dx] = symbol;
  rows[START.y][0] = "E";
  return `${W}\n${H}\n${rows.map((row) => row.join(";")).join("\n")}\n""\n`;
};
export const ADMIN_TOKEN = "a-token-for-this-benchmark-only";
