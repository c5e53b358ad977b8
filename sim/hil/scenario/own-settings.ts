// An owner's settings, as steps. So a recording holds them, and the audit knows of them.
import { hasRadio, type BoardName } from "../../../firmware/boards/index.ts";
import { NETWORK_SETTINGS, SETTINGS } from "../../../firmware/prop/settings-table.ts";
import type { SettingName, SettingValue } from "../../../firmware/prop/settings-table.ts";
import { ALL_SETTINGS, type SettingValues } from "../../../host/settings/file.ts";
import type { FlashImage } from "../../bench/bench.ts";
import {
  BROKER_ADDRESS,
  BROKER_PORT,
  WIFI_PASSWORD,
  WIFI_SSID,
} from "../../bench/network/index.ts";
import { createBench, type NewBenchOptions, type RigOptions } from "../targets/rig.ts";
import { isBench } from "../targets/target.ts";
import { benchTarget } from "../targets/virtual.ts";
import type { Scenario, ScenarioStep } from "./format.ts";
import { parseScenarios } from "./parse.ts";
import { runOnTarget } from "./run.ts";

/** Time for the board to boot and for its player to start. */
const BOOT_MS = 3000;
const SAVE_MS = 1000;
const ONLINE_WITHIN_MS = 30_000;

type Setup = Pick<RigOptions, "target" | "charger"> & { readonly board?: BoardName };

/** A physical prop stays off the network, where room software would hear of a test's solve. */
const hasBenchNetwork = ({ target = "virtual", board }: Setup): boolean =>
  isBench(target) && board !== undefined && hasRadio(board);

/** The bench's network stands in for the owner's, so no password of theirs ever reaches a run. */
function onBenchNetwork(values: SettingValues): SettingValues {
  if (!Object.keys(values).some((name) => name in NETWORK_SETTINGS)) return {};
  return {
    "mqtt-prefix": values["mqtt-prefix"] ?? NETWORK_SETTINGS["mqtt-prefix"].initial,
    "mqtt-user": "",
    "mqtt-password": "",
    "mqtt-port": BROKER_PORT,
    "mqtt-host": values["mqtt-host"] ? BROKER_ADDRESS : "",
    "wifi-password": values["wifi-ssid"] ? WIFI_PASSWORD : "",
    "wifi-ssid": values["wifi-ssid"] ? WIFI_SSID : "",
  };
}

/** A new prop has the defaults already, and a game that was dealt on them. */
function stepsToStore(values: SettingValues, setup: Setup, isNew: boolean): ScenarioStep[] {
  const store = (some: [string, SettingValue][]): ScenarioStep[] =>
    some
      .filter(([name, value]) => !isNew || value !== ALL_SETTINGS[name as SettingName].initial)
      .map(([name, value]) => ({ command: `set ${name} ${value === "" ? '""' : value}` }));
  const ofGame = Object.entries(values).filter(([name]) => name in SETTINGS);
  const ofNetwork = hasBenchNetwork(setup) ? Object.entries(onBenchNetwork(values)) : [];
  return [...store(ofGame), ...(isNew ? [{ command: "reset" }] : []), ...store(ofNetwork)];
}

/** The scenario, on a prop with these settings. A virtual one then starts at power-on, as ever. */
export function withSettings(scenario: Scenario, values: SettingValues, setup: Setup): Scenario {
  const { target = "virtual", charger } = setup;
  const store = stepsToStore(values, setup, true);
  const steps: ScenarioStep[] = isBench(target)
    ? [
        ...(charger ? [{ repair: "usb-unplugged" } as const] : []),
        ...[{ wait: BOOT_MS }, ...store, { wait: SAVE_MS }, { power: "off" } as const],
        ...(charger ? [{ fault: "usb-unplugged" } as const] : []),
        ...[{ wait: SAVE_MS }, { power: "on" } as const],
      ]
    : store;
  const { line } = scenario;
  return { ...scenario, steps: [...steps.map((step) => ({ line, step })), ...scenario.steps] };
}

/** The flash of a bench with these options, once it has these settings. A saved game is kept. */
export async function memoryWith(
  values: SettingValues,
  options: NewBenchOptions,
): Promise<FlashImage> {
  const bench = createBench({ ...options, charger: false });
  const store = stepsToStore(values, { board: bench.board }, !options.memory?.length);
  const steps = [{ wait: BOOT_MS }, ...store, { wait: SAVE_MS }].map((step) => ({ line: 1, step }));
  const { stop } = await runOnTarget({ name: "", file: "", line: 1, steps }, benchTarget(bench));
  bench.close();
  if (stop) throw new Error(`The settings could not be stored: ${stop.reason}`);
  return bench.exportMemory();
}

/** The ready suite needs the defaults, so this is its test of an owner's settings, from `file`. */
export function gameOnSettings(values: SettingValues, setup: Setup, file: string): Scenario {
  const goesOnline = hasBenchNetwork(setup) && values["wifi-ssid"] && values["mqtt-host"];
  const online = { line: { type: "network", step: "online" }, within: ONLINE_WITHIN_MS };
  const opens = { output: { solved: "on" }, within: 200 };
  const lock =
    values.mode !== "room"
      ? [{ never: { output: { solved: "on" }, during: 1000 } }]
      : values.lock === "pulse"
        ? [{ expect: opens }, { expect: { output: { solved: "off" } } }]
        : [{ expect: { ...opens, during: 2000 } }];
  const steps = [
    goesOnline ? { expect: online } : { wait: BOOT_MS },
    { play: "solved" },
    { expect: { line: { type: "solved", by: "play", strikes: 0 } } },
    ...lock,
    { command: "status" },
    { expect: { line: { type: "status", faults: [] } } },
  ];
  const name = "on your own settings a whole game is played, and the lock does as they say";
  return parseScenarios(JSON.stringify({ name, steps }), file)[0];
}
