// What a line at Espruino's prompt can call, besides all that a program can.
import { BOOT_FILE } from "../../../host/flash/plan/program.ts";
import { ERASED } from "../parts/flash.ts";
import type { Globals } from "../runtime.ts";
import type { Espruino } from "./espruino.ts";
import { flashModule } from "./flash-module.ts";
import type { WiredCpu } from "./machine.ts";
import { storageModule } from "./storage-module.ts";

/** The ESP32's NVS partition. Its first byte stands for the entry that turns Bluetooth off. */
const NVS_ADDRESS = 0x9000;
/** The second is an estimate, from a comment in targets/esp32/jswrap_esp32.c. */
const ESP32_VARIABLES = { withBluetooth: 2860, without: 4660 };

/** jswrap_ESP32_enableBLE keeps the choice in flash, erases the saved code and restarts. */
function enableBle(machine: WiredCpu, isOn: boolean): void {
  const { cpu, flash, flashWriter, reset } = machine;
  const page = flash.pageAt(NVS_ADDRESS);
  if (isOn && page) flashWriter.erase(cpu, page);
  else flashWriter.write(cpu, NVS_ADDRESS, Uint8Array.of(0));
  storageModule(machine).erase(BOOT_FILE);
  cpu.halt(() => reset("software"));
}

export function promptGlobals({ machine, globals }: Espruino): Globals {
  const { world, cpu, flash, restart } = machine;
  const { require, getSerial, process } = globals;
  const env = { VERSION: process.version, BOARD: world.board.espruinoBuild, SERIAL: getSerial() };
  // Espruino finishes the line first.
  const restartSoon = (runsProgram: boolean): void =>
    cpu.queue(() => cpu.halt(() => restart(runsProgram)));
  const Flash = flashModule(machine, false);
  const common = {
    ...globals,
    require: (name: string) => (name === "Flash" ? Flash : require(name)),
    load: () => restartSoon(true),
    reset: () => restartSoon(false),
    process: { ...process, env },
  };
  if (world.chip.family !== "esp32") return common;
  const hasBluetooth = flash.read(NVS_ADDRESS, 1)[0] === ERASED;
  const total = hasBluetooth ? ESP32_VARIABLES.withBluetooth : ESP32_VARIABLES.without;
  return {
    ...common,
    ESP32: {
      enableBLE: (isOn: boolean) => enableBle(machine, isOn),
      getState: () => ({ BLE: hasBluetooth }),
    },
    process: { ...common.process, memory: () => ({ total }) },
  };
}
