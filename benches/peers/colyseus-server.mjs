// Colyseus, in memory. Its only metrics hook is the optional @pm2/io, which is not installed.
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { newBoard, START, step } from "./game.mjs";

const Player = schema({ x: t.uint8(), y: t.uint8() }, "Player");
const State = schema({ player: Player, cells: t.array("uint8") }, "State");

class Grid extends Room {
  maxClients = 1;
  onCreate() {
    // Patches go out by hand. patchRate = null would start a 60 Hz clock timer per room.
    this.patchRate = 3_600_000;
    this.state = new State();
    Object.assign(this.state.player, START);
    this.state.cells.push(...newBoard());
    let seq = 0;
    this.onMessage("move", (_client, { dx }) => {
      step(this.state, ++seq, dx);
      this.broadcastPatch();
    });
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("grid", Grid);
await server.listen(0, "127.0.0.1");
console.log(`READY ${transport.server.address().port}`);
setTimeout(() => process.exit(1), 120_000);
