// The ESP32's variables while its router is off, among the 30 other networks that its model hears.
import { ESP32_MIN_VARIABLES } from "../../host/flash/chip-families.ts";
import type { Figure, Options } from "./figure.ts";
import { GameDriver, tour } from "./game-driver.ts";
import { CHIP_EXTRA_VARIABLES } from "./memory.ts";
import { Recorder } from "./recorder.ts";
import { countVariables } from "./variables.ts";

const OUTAGE_MS = 3_600_000;
const SELF_TEST_MS = 5000;
const REJOIN_MS = 60_000;
const OUTAGE = "outage";

/** The router goes as the tour starts, so that all of the tour's peaks fall in the outage. */
class CutOffPlayer extends GameDriver {
  override setUp(): void {
    super.setUp();
    this.step({ fault: "wifi-down" });
  }
}

export async function measureOutage({ boards }: Options): Promise<Figure[]> {
  if (!boards.includes("esp32")) return [];
  const recorder = new Recorder();
  const player = new CutOffPlayer({ board: "esp32", runtime: recorder });
  recorder.scene = OUTAGE;
  tour(player, SELF_TEST_MS);
  recorder.scene = "waiting";
  player.step({ wait: OUTAGE_MS });
  recorder.scene = OUTAGE;
  player.command("status");
  // The replay never lets go of a connection, so it would count the next on top of the last.
  recorder.scene = "rejoining";
  player.step({ repair: "wifi-down" }, { wait: REJOIN_MS });
  const status = player.command("status");
  if (status.type !== "status" || status.network !== "online") {
    throw new Error(`The prop did not come back: ${JSON.stringify(status)}`);
  }

  const samples = await countVariables(recorder, (turn) => turn.scene === OUTAGE);
  const program = samples.reduce((highest, { peak }) => Math.max(highest, peak), 0);
  const radio = player.bench.prop.espruino?.radio?.variables?.peak ?? NaN;
  const value = program + radio + CHIP_EXTRA_VARIABLES;
  const unit = "variables";
  return [
    {
      name: "esp32: estimated peak, an hour with no router",
      value,
      unit,
      atMost: ESP32_MIN_VARIABLES,
    },
    { name: "esp32:   of those, held by Espruino's WiFi code", value: radio, unit },
  ];
}
