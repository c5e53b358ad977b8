// The Espruino WiFi's radio: its power, and its UART to the STM32. The pins are from the board's
// description, boards/ESPRUINOWIFI.py in Espruino's source.
import type { Circuit } from "../board/espruino/machine.ts";
import { byteMs } from "../board/line-speeds.ts";
import { AtFirmware, DEFAULT_BAUD } from "../board/network/at-firmware.ts";
import type { Line } from "../board/parts/pins.ts";
import type { Processor } from "../board/processor.ts";
import { understands, type Usart } from "./peripherals/usart.ts";

const POWER_PIN = "A14";
/** High while the STM32 has no room for more. */
const CTS_PIN = "A15";
/** From power to "ready". An assumption. */
const BOOT_MS = 400;
/** An assumption: well after the Wifi module has stopped waiting. */
const CONNECT_TIMEOUT_MS = 18000;

export class Esp8266 {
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
    private readonly core: Processor,
    private readonly circuit: Pick<Circuit, "pins" | "lan">,
    private readonly usart: Pick<Usart, "onSent" | "receive">,
  ) {
    this.power = circuit.pins.lines.get(POWER_PIN) as Line;
    this.cts = circuit.pins.lines.get(CTS_PIN) as Line;
    this.power.onLevel = this.restart;
    this.cts.onLevel = () => this.sendNext(core.nowMs);
    usart.onSent = (byte, baud) => {
      if (understands(this.baud, baud)) this.firmware?.receive(String.fromCharCode(byte));
    };
  }

  /** The STM32 has stopped, and so lets go of the radio's power. */
  stop(): void {
    this.power.onLevel = this.cts.onLevel = undefined;
    this.boot++;
  }

  private readonly restart = (): void => {
    const boot = ++this.boot;
    this.firmware = undefined;
    this.unsent = "";
    this.configureUart(DEFAULT_BAUD, false);
    this.circuit.lan.restartRadio();
    if (!this.power.level) return;
    const after = (delayMs: number, act: () => void): void =>
      void this.core.at(this.core.nowMs + delayMs, () => boot === this.boot && act());
    const say = (text: string): void => {
      if (boot !== this.boot) return;
      this.unsent += text;
      this.sendNext(this.core.nowMs);
    };
    const { configureUart, restart } = this;
    const hardware = { say, after, restart, configureUart, connectTimeoutMs: CONNECT_TIMEOUT_MS };
    after(BOOT_MS, () => (this.firmware = new AtFirmware(hardware, this.circuit.lan)));
  };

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
    this.core.at(endMs, () => {
      this.isSending = false;
      this.usart.receive(byte, baud);
      this.sendNext(endMs);
    });
  }
}
