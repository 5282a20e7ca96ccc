// boardgame.io, in memory, in the fastest of the four set-ups tried: whole state per move, board as rows.
import { Server } from "boardgame.io/dist/cjs/server.js";
import { newRows, START, stepRows } from "./game.mjs";

const game = {
  name: "grid",
  disableUndo: true,
  setup: () => ({ player: { ...START }, cells: newRows() }),
  moves: {
    move: ({ G, ctx }, dx) => {
      stepRows(G, ctx.numMoves + 1, dx);
    },
  },
};
// run() hands `port` to listen(); a bare number would bind every interface.
const { appServer } = await Server({ games: [game], origins: false }).run({
  port: { port: 0, host: "127.0.0.1" },
});
console.log(`READY ${appServer.address().port}`);
setTimeout(() => process.exit(1), 120_000);
