import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { BoardName } from "../../../../firmware/boards/index.ts";
import { connect, type SerialLink } from "../../../../host/serial-link.ts";
import type { Sink } from "./sink.ts";

const RETRY_MS = 500;

async function listen(link: SerialLink, sink: Sink, stop: AbortSignal): Promise<void> {
  const askHowItStands = (): void => link.send("status\nposition");
  link.on("line", (line) => sink.line(line));
  link.on("event", ({ type }) => (type === "boot" || type === "testing") && askHowItStands());
  askHowItStands();
  const [lost] = await once(link, "close", { signal: stop }).catch(() => []);
  if (lost) sink.lost((lost as Error).message);
  await link.close();
}

/** A power cut takes the port away too, so this waits for the same prop to come back. */
export async function fromUsb(
  port: string | undefined,
  sink: Sink,
  stop: AbortSignal,
): Promise<void> {
  const first = await connect(port);
  const { board, name } = first.status;
  try {
    sink.begin({ source: "usb", board: board as BoardName }, name);
    await listen(first.link, sink, stop);
  } finally {
    await first.link.close();
  }
  while (!stop.aborted) {
    await sleep(RETRY_MS);
    const again = await connect(port).catch(() => undefined);
    if (again?.status.name === name) await listen(again.link, sink, stop);
    else await again?.link.close();
  }
}
