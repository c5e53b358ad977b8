// The props of the console's benchmark, in play in a process of their own.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { RADIO_BOARDS } from "../../firmware/boards/index.ts";
import { VirtualProp } from "../../console/demo/virtual-prop.ts";
import { BUTTONS } from "../../firmware/engine/terms.ts";
import { setLine, type SettingValues } from "../../host/settings/file.ts";
import type { Status } from "../../firmware/prop/messages.ts";
import { messageOf } from "../../sim/bench/lines.ts";
import { Random } from "../../sim/board/random.ts";

export interface Press {
  prop: string;
  /** The event's own `t`, which names it. */
  t: number;
  /** The time of day at which the button closed. */
  atMs: number;
  /** What the prop's card must then show. */
  stage: number;
  strikes: number;
  colors: string;
  solved: boolean;
}

/** Far brisker than people, and just long enough for the pause after a strike. */
const PRESS_EVERY_MS = 1200;
const PRESSES_PER_MISTAKE = 12;

const settingsOfEach = JSON.parse(process.argv[2]) as SettingValues[];
const pressesEach = Number(process.argv[3]);
const presses: Press[] = [];

async function play(prop: VirtualProp, name: string, index: number): Promise<void> {
  const random = new Random(index, "team");
  let atMs = 0;
  let strikes = 0;
  prop.bench.onEvent((event) => {
    const said = messageOf(event);
    if (said?.type === "game") strikes = 0;
    if (said?.type !== "press") return;
    if (said.result === "strike") strikes++;
    const { t, stage, colors } = said;
    presses.push({ prop: name, t, atMs, stage, strikes, colors, solved: said.result === "solved" });
  });

  await sleep((index / settingsOfEach.length) * PRESS_EVERY_MS);
  for (let pressed = 0; pressed < pressesEach;) {
    const hint = prop.ask("hint");
    await sleep(PRESS_EVERY_MS / 2);
    if (hint?.type === "hint") {
      const slips = random.below(PRESSES_PER_MISTAKE) === 0;
      atMs = Date.now();
      prop.press(slips ? BUTTONS[random.below(BUTTONS.length)] : hint.button);
      pressed++;
    } else {
      prop.ask("reset");
    }
    await sleep(PRESS_EVERY_MS / 2);
  }
}

const props = settingsOfEach.map((settings, index) => {
  const board = RADIO_BOARDS[index % RADIO_BOARDS.length];
  return { name: `${settings.name}`, prop: new VirtualProp(board, index + 1, settings) };
});

process.on("disconnect", () => process.exit());
// A login is good for one chip, so the ids go out, the logins come back, and then the word to play.
process.send?.(props.map(({ prop }) => (prop.ask("status") as Status).id));
const [logins] = (await once(process, "message")) as [SettingValues[]];
for (const [index, { prop }] of props.entries()) {
  for (const [name, value] of Object.entries(logins[index])) prop.ask(setLine(name, value));
}
await once(process, "message");
await Promise.all(props.map(({ prop, name }, index) => play(prop, name, index)));
process.send?.(presses);
