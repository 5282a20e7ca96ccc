import Socket from "partysocket/ws";

const HEALTH_TIMEOUT = 5000;

/** A socket to `/ws/{room}` that connects again whenever it closes, until `close` is called. */
export function reconnectingSocket(address: string): Socket {
  let isFirst = true;

  // After failed WebSocket connections, Firefox delays the next by up to a minute. It does not
  // delay a fetch, so a fetch finds out when the server is back.
  async function addressIfUp(): Promise<string> {
    if (!isFirst && !(await isUp(new URL("../healthz", address)))) throw new Error("no server");
    isFirst = false;
    return address.replace(/^http/, "ws");
  }

  // The delays are random, so that a class does not come back all in the same instant.
  return new Socket(addressIfUp, null, {
    minReconnectionDelay: 250 + Math.random() * 750,
    maxReconnectionDelay: 2000 + Math.random() * 2000,
    connectionTimeout: 8000,
    maxEnqueuedMessages: 0,
  });
}

/** A server that can't save moves still takes a socket, and tells the player what is wrong. */
async function isUp(health: URL): Promise<boolean> {
  try {
    const signal = AbortSignal.timeout(HEALTH_TIMEOUT);
    const response = await fetch(health, { cache: "no-store", signal });
    return response.status < 500 || (await response.json()).code === "not-saved";
  } catch {
    return false;
  }
}
