// A venue with no hardware: a broker on loopback, and virtual props that run the real bundles.
import { randomInt } from "node:crypto";
import { RADIO_BOARDS } from "../../firmware/boards/index.ts";
import { BUTTONS } from "../../firmware/engine/terms.ts";
import type { Broker } from "../broker/connection.ts";
import { LOOPBACK, startMqttServer } from "../builtin-broker/mqtt-server.ts";
import { ALL_RIGHTS, isCommandTopic } from "../builtin-broker/rights.ts";
import { BlankBoard } from "./blank-board.ts";
import { VirtualProp, roomSettings } from "./virtual-prop.ts";

/** `pressMs` is the pace of its pretend team, if it has one. */
const DEMO_PROPS = [
  { name: "crypt", pressMs: 1700 },
  { name: "laboratory", pressMs: 2900 },
  { name: "library" },
  { name: "vault" },
] as const;

const PRESSES_PER_MISTAKE = 15;
const CELEBRATION_MS = 30_000;

/** Plays with a slip now and then, and some time after the end begins again. */
function pretendTeam(prop: VirtualProp, pressMs: number): NodeJS.Timeout {
  let overForMs = 0;
  return setInterval(() => {
    const hint = prop.ask("hint");
    overForMs = hint?.type === "error" ? overForMs + pressMs : 0;
    if (hint?.type === "hint") {
      const slips = randomInt(PRESSES_PER_MISTAKE) === 0;
      prop.press(slips ? BUTTONS[randomInt(BUTTONS.length)] : hint.button);
    } else if (overForMs > CELEBRATION_MS) {
      prop.ask("reset");
    }
  }, pressMs);
}

/** Its broker is the built-in one, but on loopback alone, and it takes any login. */
export async function startDemo(
  wantedPort: number,
  prefix: string,
): Promise<{ broker: Broker; blankBoard: BlankBoard; close(): Promise<void> }> {
  const server = await startMqttServer({
    isCommand: (topic) => isCommandTopic(prefix, topic),
    rightsOf: () => ALL_RIGHTS,
  });
  const { port } = await server.listen(LOOPBACK, wantedPort).catch(async (cause) => {
    await server.close();
    const why = `the demo's broker cannot have port ${wantedPort} (${cause.code}).`;
    throw new Error(`${why} Choose another --demo-port.`, { cause });
  });

  const teams: NodeJS.Timeout[] = [];
  const props = DEMO_PROPS.map((plan, index) => {
    const settings = { ...roomSettings(plan.name, port), "mqtt-prefix": prefix };
    const board = RADIO_BOARDS[index % RADIO_BOARDS.length];
    // The same chip at each run, or the console would take it for a spare, beside a dead prop.
    const prop = new VirtualProp(board, index + 1, settings);
    prop.ask(`reset ${randomInt(2 ** 32)}`);
    if ("pressMs" in plan) teams.push(pretendTeam(prop, plan.pressMs));
    return prop;
  });
  const blankBoard = new BlankBoard(props.length + 1, port);
  return {
    broker: { url: `mqtt://${LOOPBACK}:${port}`, prefix },
    blankBoard,
    async close() {
      teams.forEach(clearInterval);
      for (const prop of [...props, blankBoard]) prop.close();
      await server.close();
    },
  };
}
