import { BOARD_NAMES, BOARDS, type BoardName, type Wiring } from "../../firmware/boards/index.ts";
import { MAX_SEED } from "../../firmware/engine/chance.ts";
import { Clock, type Alarm } from "./clock.ts";
import type { Emulator } from "./espruino/machine.ts";
import { Cpu } from "./espruino/cpu.ts";
import { Espruino } from "./espruino/espruino.ts";
import { FlashWriter } from "./espruino/flash-writer.ts";
import { ResetFlags, type ResetCause } from "./espruino/reset-flags.ts";
import { savedProgram } from "./espruino/saved-program.ts";
import { upload } from "./espruino/upload.ts";
import { Faults } from "./faults.ts";
import { esp32Radio } from "./network/esp32.ts";
import { esp8266Radio } from "./network/esp8266.ts";
import type { NetworkHost } from "./network/host.ts";
import { Lan } from "./network/lan.ts";
import { Contacts } from "./parts/contacts.ts";
import type { Language } from "../../hardware/language/messages.ts";
import { dfPlayer, type Card } from "./parts/dfplayer.ts";
import { FlashMemory, type FlashImage } from "./parts/flash.ts";
import { HostCable } from "./parts/host-cable.ts";
import { Pins } from "./parts/pins.ts";
import { Pixels } from "./parts/pixels.ts";
import { PlayerCable } from "./parts/player-cable.ts";
import { Random } from "./random.ts";
import { hostRuntime, type Runtime } from "./runtime.ts";
import { crash, type World } from "./world.ts";

/** From a reset to the program's first line, with every pin floating. An assumption. */
const RESET_MS = 100;

const RADIOS = { "at-commands": esp8266Radio, "on-chip": esp32Radio };

export interface BoardOptions {
  readonly board: BoardName;
  /** The program's text, one byte to a character. */
  readonly bundle: string;
  /** Fixes all chance. The default is 1. */
  readonly seed?: number;
  /** The flash of an earlier run. The bundle is uploaded over it. */
  readonly memory?: FlashImage;
  /** Makes the first boot look like one after this kind of reset. */
  readonly firstReset?: ResetCause;
  /** A maker's own wiring. The parts are wired so, and Storage holds it for the firmware. */
  readonly wiring?: Wiring;
  /** The player's card. The default has all four languages, and no theme. */
  readonly card?: Card;
  /** That of the card's first folder. The default is English. */
  readonly language?: Language;
  /** Lets script take no time, which shows a part's own timing by itself. */
  readonly instant?: boolean;
  readonly runtime?: Runtime;
  /** Runs Espruino's own firmware, in place of the model of it and the runtime. */
  readonly emulator?: Emulator;
  /** Leaves the bundle out. The board starts what `memory` holds, or is as from the shop. */
  readonly blank?: boolean;
  /** What is behind the access point. With none, no address answers. */
  readonly network?: NetworkHost;
}

/** A whole prop: the chip, the parts that are wired to it, and its power. It starts unplugged. */
export class VirtualBoard {
  readonly world: World;
  readonly pins: Pins;
  readonly contacts: Contacts;
  readonly pixels: Pixels;
  readonly hostCable: HostCable;
  readonly playerCable: PlayerCable;
  readonly flash: FlashMemory;
  readonly flashWriter: FlashWriter;
  readonly lan: Lan;
  readonly resetFlags = new ResetFlags();
  /** The noise that an STM32 reads from its ADC. */
  readonly entropy: Random;
  readonly emulator: Emulator | undefined;
  powered = false;
  boots = 0;
  /** Until someone has used its prompt, a board that was given a program must never lose it. */
  mayBeBlank: boolean;
  /** Unset while the board is off or in a reset. */
  espruino: Espruino | undefined;
  /** The text that the model of Espruino last started. */
  program: string | undefined;
  private readonly powerPlayer: (on: boolean) => void;
  private readonly firstReset: ResetCause | undefined;
  private readonly runtime: Runtime;
  private isRunning = false;
  private poweredAtMs = 0;
  private booting: Alarm | undefined;

  constructor(options: BoardOptions, outside: Pick<World, "emit" | "probe">) {
    const { board: name, seed = 1, memory = [], wiring } = options;
    if (!BOARD_NAMES.includes(name)) {
      throw new Error(`Unknown board "${name}". The boards are ${BOARD_NAMES.join(", ")}`);
    }
    if (!Number.isInteger(seed) || seed < 0 || seed > MAX_SEED) {
      throw new Error(`A seed is a whole number from 0 to ${MAX_SEED}, not ${seed}`);
    }
    const emulator = (this.emulator = options.emulator);
    if (emulator && emulator.board !== name) {
      throw new Error(`The emulator is for the ${emulator.board} board, not ${name}`);
    }
    const board = BOARDS[name];
    const world = (this.world = {
      ...outside,
      board,
      wiring: wiring ?? board.wiring,
      chip: BOARDS[name].chip,
      seed,
      isInstant: options.instant ?? false,
      clock: new Clock(),
      faults: new Faults(),
    });
    this.mayBeBlank = options.blank ?? false;
    this.runtime = options.runtime ?? hostRuntime;
    this.firstReset = options.firstReset;
    this.entropy = new Random(seed, "entropy");

    this.pins = new Pins(world);
    this.contacts = new Contacts(world, this.pins);
    this.pixels = new Pixels(world);
    this.playerCable = new PlayerCable(world, this.pins);
    this.powerPlayer = dfPlayer(world, this.playerCable, options);
    this.hostCable = new HostCable(world);
    this.lan = new Lan(world, options.network);
    const hostChanged = (): void => (emulator ?? this.espruino?.ports)?.hostChanged();
    world.faults.onChange(["usb-unplugged", "host-not-reading"], hostChanged);
    world.faults.onChange("hang", () => emulator && world.faults.spend("hang") && emulator.hang());

    this.flash = new FlashMemory(world.chip);
    this.flashWriter = new FlashWriter(world, this.flash, () => {
      world.emit({ event: "power", t: world.clock.nowMs, on: false });
      this.setPower(false);
    });
    for (const { address, bytes } of memory) this.flash.set(address, bytes);
    if (!options.blank) upload(world, this.flash, options.bundle, wiring && JSON.stringify(wiring));
  }

  setPower(on: boolean): void {
    if (on === this.powered) return;
    const { clock } = this.world;
    this.powered = on;
    this.world.probe({ probe: "power", t: clock.nowMs, on });
    this.stop();
    this.powerPlayer(on);
    this.hostCable.setPower(on);
    if (!on) return this.pixels.powerOff();
    this.poweredAtMs = clock.nowMs;
    this.resetFlags.powerOn();
    if (this.firstReset && this.boots === 0) this.resetFlags.reset(this.firstReset);
    this.startAfter("power", 0);
  }

  /** Espruino starts afresh with no reset of the chip, as after `load()` or `reset()`. */
  readonly restart = (runsProgram: boolean): void => {
    this.stop();
    this.boot("reset", runsProgram);
  };

  /** The LEDs and the player have their own power, and carry on through a reset. */
  readonly reset = (cause: ResetCause): void => {
    this.stop();
    this.hostCable.noteReset();
    this.resetFlags.reset(cause);
    this.startAfter(cause, this.emulator ? 0 : RESET_MS);
  };

  private startAfter(after: "power" | ResetCause, delayMs: number): void {
    const { world, flash } = this;
    world.probe({ probe: "start", t: world.clock.nowMs, after, memory: flash.export() });
    this.booting = world.clock.after(delayMs, () => this.boot(after === "power" ? after : "reset"));
  }

  readonly stop = (): void => {
    this.world.clock.cancel(this.booting);
    if (!this.isRunning) return;
    this.isRunning = false;
    (this.emulator ?? this.espruino?.machine.cpu)?.stop();
    this.espruino = this.hostCable.toBoard = this.playerCable.toBoard = undefined;
    this.runtime.stop();
    this.flashWriter.stop();
    this.pins.release();
    this.lan.restartRadio();
  };

  private boot(cause: "power" | "reset", runsProgram = true): void {
    const { world, flash } = this;
    this.boots++;
    this.isRunning = true;
    this.pins.pullUpForBoot();
    if (this.emulator) return this.emulator.boot(this, cause);
    const board = world.board.name as BoardName;
    const program = (this.program = runsProgram ? savedProgram(board, flash) : undefined);
    if (program === undefined && !this.mayBeBlank) crash(world, "The board has no program");
    const machine = { ...this, cpu: new Cpu(world, this.poweredAtMs) };
    const radio = world.board.radio ? RADIOS[world.board.radio](machine) : undefined;
    const { globals, ports } = (this.espruino = new Espruino(machine, radio, program));
    machine.cpu.start(() => {
      if (program !== undefined) return this.runtime.boot(program, globals);
      // Forced, since a console that follows the cable out is reported as the program's fault.
      ports.setConsole(world.board.hostPort, { force: true });
    });
  }
}
