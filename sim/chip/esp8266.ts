// The Espruino WiFi's radio: its power, and its UART to the STM32. The pins are from the board's
// description, boards/ESPRUINOWIFI.py in Espruino's source.
import type { Circuit } from "../board/espruino/machine.ts";
import { byteMs } from "../board/line-speeds.ts";
import { AtFirmware, DEFAULT_BAUD } from "../board/network/at-firmware.ts";
import { Station } from "../board/network/station.ts";
import type { Line } from "../board/parts/pins.ts";
import type { Timeline } from "./peripherals/registers.ts";
import { understands, type Usart } from "./peripherals/usart.ts";

const POWER_PIN = "A14";
/** High while the STM32 has no room for more. */
const CTS_PIN = "A15";
/** From power to "ready". An assumption. */
const BOOT_MS = 400;
/** An assumption: well after the Wifi module has stopped waiting. */
const CONNECT_TIMEOUT_MS = 18000;

export class Esp8266 {
  private readonly station: Station;
  private readonly power: Line;
  private readonly cts: Line;
  private firmware: AtFirmware | undefined;
  /** Counts up with each start and stop, so that what the last boot had planned is dropped. */
  private boot = 0;
  private baud = DEFAULT_BAUD;
  private obeysCts = false;
  private unsent = "";
  private isSending = false;

  constructor(
    private readonly time: Timeline,
    private readonly circuit: Pick<Circuit, "world" | "pins" | "lan">,
    private readonly usart: Pick<Usart, "onSent" | "receive">,
  ) {
    const { world, pins, lan } = circuit;
    this.station = new Station({ world, cpu: { hardwareAt: time.at.bind(time) } }, lan);
    this.power = pins.lines.get(POWER_PIN) as Line;
    this.cts = pins.lines.get(CTS_PIN) as Line;
    this.power.onLevel = () => this.restart();
    this.cts.onLevel = () => this.sendNext(time.nowMs);
    usart.onSent = (byte, baud) => {
      if (understands(this.baud, baud)) this.firmware?.receive(String.fromCharCode(byte));
    };
  }

  get isJoined(): boolean {
    return this.station.joined;
  }

  /** The STM32 has stopped, and so lets go of the radio's power. */
  stop(): void {
    this.power.onLevel = this.cts.onLevel = undefined;
    this.boot++;
  }

  private restart(): void {
    const boot = ++this.boot;
    this.firmware = undefined;
    this.unsent = "";
    this.configureUart(DEFAULT_BAUD, false);
    this.station.restart();
    if (!this.power.level) return;
    const after = (delayMs: number, act: () => void): void =>
      void this.time.at(this.time.nowMs + delayMs, () => boot === this.boot && act());
    const say = (text: string): void => {
      if (boot !== this.boot) return;
      this.unsent += text;
      this.sendNext(this.time.nowMs);
    };
    const restart = (): void => this.restart();
    after(BOOT_MS, () => {
      const hardware = {
        say,
        after,
        restart,
        configureUart: this.configureUart,
        connectTimeoutMs: CONNECT_TIMEOUT_MS,
      };
      this.firmware = new AtFirmware(hardware, this.station, this.circuit.lan);
    });
  }

  private readonly configureUart = (baud: number, obeysCts: boolean): void => {
    this.baud = baud;
    this.obeysCts = obeysCts;
  };

  private sendNext(startMs: number): void {
    if (this.isSending || this.unsent === "" || (this.obeysCts && this.cts.level)) return;
    const { baud } = this;
    const byte = this.unsent.charCodeAt(0);
    const endMs = startMs + byteMs(baud);
    this.unsent = this.unsent.slice(1);
    this.isSending = true;
    this.time.at(endMs, () => {
      this.isSending = false;
      this.usart.receive(byte, baud);
      this.sendNext(endMs);
    });
  }
}
