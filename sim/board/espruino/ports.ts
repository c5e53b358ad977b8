// The serial ports and the console: jsiOneSecondAfterStartup in src/jsinteractive.c, and jshIdle in
// targets/stm32/jshardware.c.
import { byteMs } from "../line-speeds.ts";
import { PLAYER_BAUD } from "../parts/dfplayer-frames.ts";
import { crash } from "../world.ts";
import type { Gpio } from "./gpio.ts";
import { hostOutput, type HostOutput } from "./host-output.ts";
import type { WiredCpu } from "./machine.ts";
import { Serial, Transmitter, type SetupOptions } from "./serial.ts";

/** For this long after boot, an STM32's console is on no port. */
const LIMBO_MS = 1000;
/** USB input waits while the input buffer is three quarters full, which leaves room for edges. */
const USB_PAUSE_FREE_BYTES = 253;

export class Ports {
  console: Serial | undefined;
  readonly output: HostOutput;
  private consoleForced = false;
  private inLimbo: boolean;
  private readonly host: Serial;
  private readonly serials: Serial[];

  constructor(
    private readonly machine: WiredCpu,
    private readonly gpio: Gpio,
  ) {
    const { world, cpu, hostCable } = machine;
    const { isUsb } = hostCable;
    this.output = hostOutput(machine, () => this.followUsb());
    this.host = new Serial(cpu, world.board.hostPort, this.output);
    this.serials = [this.host, ...Object.keys(world.chip.uarts).map((name) => this.uart(name))];
    hostCable.toBoard = (bytes) => {
      if (isUsb && cpu.inputs.freeBytes <= USB_PAUSE_FREE_BYTES) return false;
      cpu.inputs.pushText(bytes, this.host.deliver);
      return true;
    };
    hostCable.unreadBytes = () => cpu.inputs.unread(this.host.deliver);

    this.inLimbo = isUsb;
    if (!isUsb) this.moveConsole(this.host);
    cpu.at(cpu.nowMs + LIMBO_MS, () => {
      if (!this.inLimbo) return;
      this.inLimbo = false;
      this.followUsb();
    });
  }

  globals(): object {
    return Object.fromEntries(this.serials.map(({ name, object }) => [name, object]));
  }

  setConsole(device: unknown, options?: { force?: boolean }): void {
    const serial = this.serials.find(({ name, object }) => device === object || device === name);
    if (!serial && device !== null) throw new Error("Unknown device type");
    this.inLimbo = false;
    this.consoleForced = options?.force ?? false;
    this.moveConsole(serial);
  }

  /** The cable has come or gone, or the host has started or stopped reading. */
  hostChanged(): void {
    this.output.hostChanged();
    if (this.machine.hostCable.isUsb) this.followUsb();
  }

  private followUsb(): void {
    if (this.consoleForced || this.inLimbo) return;
    const uart = this.serials.find(({ name }) => name === "Serial1");
    this.moveConsole(this.output.isConnected?.() ? this.host : uart);
  }

  private moveConsole(to: Serial | undefined): void {
    const { world } = this.machine;
    if (to !== this.console && to?.name === world.wiring.player.serial) {
      crash(world, `Misuse: the console moved to ${to.name}, where the player types into the REPL`);
    }
    this.console = to;
    for (const serial of this.serials) serial.isConsole = serial === to;
  }

  private uart(name: string): Serial {
    const { world, cpu, playerCable } = this.machine;
    const choices = world.chip.uarts[name];
    const transmitter = new Transmitter(cpu, world.chip.outputBufferBytes);
    let current: { baud: number; reachesPlayer: boolean } | undefined;

    const setup = (baud: number, pins: SetupOptions): void => {
      const [tx, rx] = (["tx", "rx"] as const).map((role) => {
        const pin = this.gpio.lineOf(pins[role] ?? choices[role][0]).name;
        if (!choices[role].includes(pin)) throw new Error(`Pin ${pin} is not ${name}'s ${role}`);
        return pin === world.wiring.player[role];
      });
      const understood = baud === PLAYER_BAUD;
      if ((tx || rx) && !understood) {
        cpu.misuse(`the player talks at ${PLAYER_BAUD} baud, not ${baud}`);
      }
      if (rx && understood)
        playerCable.toBoard = (bytes) => cpu.inputs.pushText(bytes, serial.deliver);
      current = { baud, reachesPlayer: tx && understood };
    };
    const transmit = (bytes: string): void => {
      if (!current) setup(9600, {});
      const { baud, reachesPlayer } = current as NonNullable<typeof current>;
      transmitter.send(bytes, byteMs(baud), (byte) => {
        if (reachesPlayer) playerCable.fromBoard(byte.charCodeAt(0) & 255);
      });
    };
    const serial = new Serial(cpu, name, { setup, transmit });
    return serial;
  }
}
