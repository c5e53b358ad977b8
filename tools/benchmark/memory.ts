// The variables of the ESP32, which has no emulated chip, counted on Espruino's Linux build.
import { ESP32_MIN_VARIABLES } from "../../host/flash/chip-families.ts";
import type { Figure } from "./figure.ts";
import { GameDriver, tour } from "./game-driver.ts";
import { Recorder } from "./recorder.ts";
import { countVariables, type Sample } from "./variables.ts";

/** The Pico's bundle takes about this many more on its chip than on the Linux build. */
const CHIP_EXTRA_VARIABLES = 360;

const GAMES = 1000;
/** Growth is the lowest count in this many last games, less the lowest in as many first ones. */
const WINDOW_GAMES = 100;
const WHOLE_SELF_TEST_MS = 90_000;
const OUTAGE_MS = 3_600_000;
const REJOIN_MS = 60_000;

const figure = (name: string, value: number, atMost?: number): Figure => ({
  name,
  value,
  unit: "variables",
  atMost,
});

const peakOf = (samples: Sample[]): number =>
  samples.reduce((highest, { peak }) => Math.max(highest, peak), 0);

export function measureMemory(games = GAMES): Figure[] {
  const recorder = new Recorder();
  const player = new GameDriver({ board: "esp32", runtime: recorder });
  player.setUp();
  tour(player, WHOLE_SELF_TEST_MS);
  recorder.isCounted = false;
  const endings = new Set<unknown>();
  for (let game = 0; game < games; game++) {
    player.command("reset");
    player.solve({ mistakes: [game % 20] });
    player.step({ wait: 4000 });
    endings.add(recorder.turns.at(-1));
  }

  const samples = countVariables(
    recorder,
    (turn) => turn.isCounted || turn.erases || endings.has(turn),
  );
  const rests = samples.filter(({ turn }) => endings.has(turn)).map(({ atRest }) => atRest);
  const window = Math.min(WINDOW_GAMES, Math.ceil(games / 2));
  const [first, last] = [rests.slice(0, window), rests.slice(-window)].map((it) => Math.min(...it));
  return [
    figure("estimated peak", peakOf(samples) + CHIP_EXTRA_VARIABLES, ESP32_MIN_VARIABLES),
    figure("  peak on Linux", peakOf(samples)),
    figure("  at rest on Linux", first),
    // Over a few games, what the prop happens to be doing hides any growth.
    figure(`growth over ${rests.length} games`, last - first, games >= GAMES ? 0 : undefined),
  ];
}

/** The router is off through the whole tour, among the 30 other networks that the model hears. */
export function measureOutage(): Figure[] {
  const recorder = new Recorder();
  const player = new GameDriver({ board: "esp32", runtime: recorder });
  player.setUp();
  player.step({ fault: "wifi-down" });
  tour(player);
  recorder.isCounted = false;
  player.step({ wait: OUTAGE_MS });
  recorder.isCounted = true;
  player.command("status");
  // The replay never lets go of a connection, so it would count the next on top of the last.
  recorder.isCounted = false;
  player.step({ repair: "wifi-down" }, { wait: REJOIN_MS });
  const status = player.command("status");
  if (status.type !== "status" || status.network !== "online") {
    throw new Error(`The prop did not come back: ${JSON.stringify(status)}`);
  }

  const program = peakOf(countVariables(recorder, (turn) => turn.isCounted));
  const radio = player.bench.prop.espruino?.radio?.variables?.peak ?? NaN;
  const peak = program + radio + CHIP_EXTRA_VARIABLES;
  return [
    figure("estimated peak, an hour with no router", peak, ESP32_MIN_VARIABLES),
    figure("  of those, held by Espruino's WiFi code", radio),
  ];
}
