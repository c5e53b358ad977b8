import { expect } from "vitest";
import type { BoardName } from "../../../../firmware/boards/index.ts";
import type { BenchEvent, ProbeEvent } from "../../../../sim/board/events.ts";
import { interpreterRuntime } from "../../../../sim/bench/interpreter/index.ts";
import { VirtualBroker } from "../../../../sim/bench/network/virtual-broker.ts";
import { findEspruino } from "../../../../support/espruino-files.ts";
import { GameDriver } from "../../../../tools/benchmark/game-driver.ts";

export const noInterpreter = !findEspruino("interpreter");

/**
 * Runs a script in Node and on the real interpreter. Lights, sounds, frames, pins, flash writes,
 * lines and MQTT messages must be the same, at the same times. Returns the events.
 */
export function onBoth<Broker extends VirtualBroker>(
  board: BoardName,
  script: (player: GameDriver, broker: Broker) => void,
  createBroker = () => new VirtualBroker() as Broker,
) {
  const [inNode, onEspruino] = [undefined, interpreterRuntime()].map((runtime) => {
    const broker = createBroker();
    const player = new GameDriver({ board, runtime, network: broker });
    const log: (BenchEvent | ProbeEvent)[] = [];
    player.bench.onEvent((event) => log.push(event));
    player.bench.onProbe((probe) => log.push(probe));
    try {
      script(player, broker);
      return { log, memory: player.bench.exportMemory() };
    } finally {
      player.bench.close();
    }
  });
  // Only from the first difference, to keep a failure readable.
  const at = inNode.log.findIndex(
    (it, i) => JSON.stringify(it) !== JSON.stringify(onEspruino.log[i]),
  );
  const from = at < 0 ? inNode.log.length : at;
  expect(onEspruino.log.slice(from, from + 3)).toEqual(inNode.log.slice(from, from + 3));
  expect(JSON.stringify(onEspruino.memory) === JSON.stringify(inNode.memory), "flash").toBe(true);
  return onEspruino.log.filter((entry) => "event" in entry);
}
