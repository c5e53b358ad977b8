// What goes wrong, and what the staff do, while a game is being played.
import {
  BUTTONS,
  POSITIONS,
  difficultyNames,
  type Button,
} from "../../../firmware/engine/terms.ts";
import { voices } from "../../../firmware/prop/clips.ts";
import { topicsOf } from "../../../firmware/prop/topics.ts";
import { NETWORK_FAULTS, type FaultName } from "../../board/faults.ts";
import type { Random } from "../../board/random.ts";
import type { Step } from "../../bench/steps.ts";
import { HOST_AWAY } from "./audit/conditions.ts";
import type { Run } from "./run.ts";

export const PROP_NAME = "soak";
export const COMMAND_TOPIC = topicsOf("stumbles", PROP_NAME).command;

/** The name under which it is counted, the steps that begin it, and any that end it. */
export interface Mishap {
  readonly name: string;
  readonly begin: readonly Step[];
  readonly end?: Step;
  /** It ends after at most this many of the player's moves. */
  readonly moves?: number;
}

const LASTING: readonly FaultName[] = [
  ...(["long-bounce", "spikes", "player-missing", "player-resetting", "card-missing"] as const),
  ...(["player-noise", "serial-noise"] as const),
];

function lasting(fault: FaultName, name: string = fault, moves = 12): Mishap {
  return { name, begin: [{ fault }], end: { repair: fault }, moves };
}

/** By serial, or by the broker if there is one. Noise may have left half a line on the port. */
export function commandStep(run: Run, random: Random, command: string): Step {
  if (!run.expected.conditions.isOnline || random.below(2)) return { send: command };
  return { publish: { topic: COMMAND_TOPIC, payload: command } };
}

function commandMishaps(run: Run, random: Random): Mishap[] {
  const { match, conditions, pending, nowMs } = run.expected;
  const game = match?.number ?? 1;
  const uptimeS = Math.floor((nowMs - conditions.bootedAtMs) / 1000);
  const button = random.pick(BUTTONS);
  const command = (text: string): Step => commandStep(run, random, text);
  const once = (name: string, ...texts: string[]): Mishap => ({
    name,
    begin: [command(random.pick(texts))],
  });
  const [setting, value] = random.pick([
    ["volume", 1 + random.below(30)],
    ["brightness", 10 + random.below(91)],
    ["tempo", 50 + random.below(101)],
    ["signal", random.pick(["strikes", "failure"])],
    ["lock", random.pick(["held", "pulse"])],
  ] as const);
  // With two of different lengths on their way, there would be no telling which had been lost.
  const lockTest = game % 3 ? `solve test ${1 + (game % 7)}` : "solve test";
  const overrides = Array.from({ length: random.below(8) ? 4 : 60 }, () => [
    command("solve"),
    { wait: 510 },
  ]);
  // Enough of them fill a bank, with no rest in which to erase the other.
  const deals = Array.from({ length: random.below(3) ? 3 : 45 }, (): Step[] => [
    command("reset"),
    { wait: 100 + random.below(300) },
    { tap: "stumble" },
    { wait: 200 },
  ]);
  const pulls = [`test close ${button}`, `test open ${button}`].flatMap((send) => [
    { wait: 20 + random.below(400) },
    { send },
  ]);
  return [
    once("", "status"),
    once("", `result ${Math.max(game - 1 - random.below(8), 0)}`),
    once("", "assist colorblind on", "assist wordlights on"),
    once("press command", `press ${button}`),
    once("override", "solve", `if game=${game} solve`, `if before=${uptimeS + 5} solve`),
    once("override that comes too late", `if game=${game - 1} solve`, `if before=${uptimeS} solve`),
    { name: "run of overrides", begin: overrides.flat() },
    { name: "run of deals", begin: deals.flat() },
    once("lock test", lockTest),
    { name: "lock test", begin: [command("reset"), { wait: 1500 }, command(lockTest)] },
    once("help", "forgive", "skip", "addtime 30", `if stage=${1 + random.below(2)},strikes=0 skip`),
    once("help", "say passed", "say nudge1", "say intro"),
    once("self-test command", "selftest"),
    { name: "disable command", begin: [command("disable")], end: command("enable"), moves: 3 },
    {
      name: "test mode",
      begin: [{ send: random.pick(["test on", "test on", "test watch"]) }, ...pulls],
      end: { send: "test off" },
      moves: 8,
    },
    // With two on their way, there would be no telling which had been lost.
    ...(pending.has(`set ${setting}`)
      ? []
      : [once("change of setting", `set ${setting} ${value}`)]),
  ];
}

/** What a team does between its moves. A room meets the same, and must take no notice. */
export function teamMishaps(run: Run, random: Random): Mishap[] {
  const { pending, conditions } = run.expected;
  const [one, other] = [random.pick(POSITIONS), random.pick(POSITIONS)];
  const order = (send: string): Step[] => [{ send }, { wait: 400 }];
  const hold = (button: Button, ms: number): Step => ({ hold: { button, for: ms } });
  const scene = order(random.pick(["reset", "reset", "reset", "solve", "skip"]));
  const pair: Step[] = [{ close: one }, hold(other, 1900 + random.below(900)), { open: one }];
  const choices = Array.from({ length: random.below(9) }, (): Step[] => [
    { tap: random.pick([one, other]) },
    { wait: random.below(1500) },
  ]);
  const leaving = random.pick([[], [], [{ tap: "stumble" } as const], [{ wait: 31_000 }]]);
  const waker = random.pick(["status", "status", "press stumble", "skip", "say passed", "reset"]);
  const nap = [...order("set sleep 1"), { wait: 55_000 + random.below(25_000) }, ...order(waker)];
  const clue = [...order("solve"), { wait: 16_000 }];
  const difficulty = random.pick(difficultyNames());
  // With two on their way, or one from the menu, there would be no telling which had been lost.
  const choosing = {
    "team's language": order(`assist language ${random.pick(voices())}`),
    "team's difficulty": [...scene, ...order(`assist difficulty ${difficulty}`)],
    "change of difficulty": [...order(`set difficulty ${difficulty}`), ...scene],
  };
  return Object.entries<Step[]>({
    "two held buttons": [...pair, ...choices.flat()],
    "visit to the menu": [...scene, ...pair, ...choices.flat(), ...leaving],
    "held stumble": [hold("stumble", 4800 + random.below(800))],
    "minute alone": nap,
    "long thought": [...scene, { tap: "stumble" }, { wait: 115_000 + random.below(60_000) }],
    "stumble after the clue": [...clue, { tap: "stumble" }, { wait: 7000 }],
    "new team": [...order("disable"), ...order("reset"), ...order("enable"), { wait: 6000 }],
    ...(pending.any() || conditions.inMenu ? {} : choosing),
  }).map(([name, begin]) => ({ name, begin }));
}

function restarts(run: Run, random: Random): Mishap[] {
  const { conditions, pending, match } = run.expected;
  const pause = (mostMs: number): Step => ({ wait: random.below(mostMs) });
  const cut: Step[] = [{ power: "off" }, pause(3000), { power: "on" }];
  const tear: Mishap = { name: "", begin: [{ tear: 1 + random.below(4) }] };
  const powerCut = (...begin: Step[]): Mishap => ({ name: "power cut", begin });
  const cuts = [powerCut(...cut), powerCut(...cut), tear, tear, tear];
  if (!conditions.isSteady) return cuts;
  /** Half of these fall while a press is being judged. */
  const during = (...steps: Step[]): Step[] => {
    const button = match?.book.phase === "playing" ? match.book.rightButton() : "stumble";
    const lateMs = random.below(conditions.isChip ? 120 : 16);
    return random.below(2)
      ? steps
      : [{ close: button }, { wait: lateMs }, ...steps, { wait: 20 }, { open: button }];
  };
  const isLineClean =
    !pending.any() && !conditions.faults.list().some((fault) => /^(serial|usb|host)-/.test(fault));
  return [
    ...cuts,
    powerCut(...during(...cut)),
    // When the clock has gone longest without being saved.
    powerCut({ wait: 24_000 }, pause(8000), ...cut),
    // A solenoid rests after a boot.
    {
      name: "power cut after a solve",
      begin: [...cut, { wait: 700 }, { send: "solve" }, pause(3000), ...cut],
    },
    { name: "hang", begin: during({ fault: "hang" }) },
    { name: "reboot", begin: [commandStep(run, random, "reboot"), pause(400)] },
    ...(conditions.isChip
      ? []
      : [{ name: "exception", begin: [...during({ fault: "exception" }), { wait: 1500 }] }]),
    ...(isLineClean ? [{ name: "repl", begin: [{ send: "\nrepl" }, pause(3000), ...cut] }] : []),
  ];
}

/**
 * The audit hears a chip's lines only as its host does. So that host is away only while nothing is
 * due but the reply to one `status`, or else comes back within the stall that the reply causes.
 */
function absencesFromChip(run: Run, random: Random): Mishap[] {
  const { conditions, pending, match, closures, isTesting, player, faults } = run.expected;
  const isTouched = BUTTONS.some((button) => closures.wasHeld(button, 0));
  const maySleep = !run.expected.isRoom && run.expected.settings.get("sleep") === "1";
  const isTimed = match?.timeLimit || maySleep || run.expected.settings.get("auto-reset") !== "off";
  const isSettled = !run.isNetworked || conditions.isLinkSettled;
  const isTaken = isTouched || isTesting || !conditions.reportsPresses;
  if (conditions.isFaulty || pending.any() || isTaken || isTimed || !isSettled) return [];
  // These have lines that come by themselves: a lock test's end, a warning, a fault or its mending.
  const mayFault = faults.size > 0 || !player.isWell || !player.hasReported(player.lackedUntilMs);
  if (run.expected.lockTest || match?.strikeLimit || mayFault) return [];
  const rest = { wait: 500 };
  const away = (fault: FaultName, ...steps: Step[]): Mishap => ({
    name: fault,
    begin: [rest, { fault }, { send: "status" }, ...steps, { repair: fault }, rest],
  });
  const taps = Array.from({ length: 3 }, () => [
    { tap: random.pick(BUTTONS) },
    { wait: random.below(250) },
  ]);
  const long = (fault: FaultName): Mishap => away(fault, { wait: random.below(4000) });
  return [away("host-not-reading", { wait: 400 }, ...taps.flat()), ...HOST_AWAY.map(long)];
}

function networkMishaps(run: Run, random: Random): Mishap[] {
  const publish = (payload: string, retain = false): Step => ({
    publish: { topic: COMMAND_TOPIC, payload, retain },
  });
  const line = random.pick(["status", "hint", "if game=0 solve"]).padEnd(random.pick([0, 256]));
  const commands = Array.from({ length: 24 }, () => publish(line));
  const burst = [...commands, { tap: random.pick(BUTTONS) }, { wait: 8000 }];
  return [
    ...(run.expected.conditions.isFaulty ? [] : [{ name: "burst of commands", begin: burst }]),
    ...(Object.keys(NETWORK_FAULTS) as FaultName[]).map((fault) => lasting(fault, fault, 25)),
    { name: "retained solve", begin: [publish("solve", true)] },
    { name: "serial command by the broker", begin: [publish(random.pick(["repl", "test on"]))] },
  ];
}

export function mishapsFor(run: Run, random: Random, withRestarts: boolean): Mishap[] {
  const button = random.pick(BUTTONS);
  const brush: Step[] = [{ close: "reset" }, { wait: random.below(99) }, { open: "reset" }];
  return [
    ...LASTING.map((fault) => lasting(fault)),
    lasting("player-wedged"),
    lasting("serial-flood", "serial-flood", 2),
    lasting(`stuck-${button}`, "stuck button"),
    lasting(`chatter-${button}`, "chattering button"),
    { name: "disable input", begin: [{ close: "disable" }], end: { open: "disable" }, moves: 3 },
    { name: "brush of the reset input", begin: brush },
    ...(run.expected.conditions.isChip
      ? absencesFromChip(run, random)
      : HOST_AWAY.map((fault) => lasting(fault))),
    ...commandMishaps(run, random),
    ...(withRestarts ? restarts(run, random) : []),
    ...(run.isNetworked ? networkMishaps(run, random) : []),
  ];
}
