// An STM32's output to USB: jshTransmit in src/jsdevices.c, jshIdle in targets/stm32/jshardware.c,
// and USBD_CDC_HID_SOF in targetlibs/stm32usb/usbd_cdc_hid.c.
import { USB_TO_HOST_BYTE_MS, USB_TO_HOST_PACKET_BYTES } from "../line-speeds.ts";
import type { WiredCpu } from "./machine.ts";
import { linesOf, Transmitter } from "./serial.ts";

/** The control register of the endpoint that sends. */
export const OTG_FS_DIEPCTL3 = 0x50000960;
const EPENA = 2 ** 31;

/** Espruino gives up on a host that has taken nothing for ten ticks of the system timer. */
const GIVE_UP_MS = 2000;

export class UsbOutput {
  private readonly transmitter: Transmitter;
  /** Output that waits for a host that is not reading. Its first packet is in the endpoint. */
  private unread = "";
  private givesUpAtMs = Infinity;

  constructor(
    private readonly machine: WiredCpu,
    private readonly onGiveUp: () => void,
  ) {
    this.transmitter = new Transmitter(machine.cpu, machine.world.chip.outputBufferBytes);
  }

  readonly isConnected = (): boolean =>
    this.machine.hostCable.pluggedIn && this.machine.cpu.nowMs < this.givesUpAtMs;

  get endpointRegister(): number {
    return this.unread === "" ? 0 : EPENA;
  }

  transmit(bytes: string): void {
    const { world, cpu, hostCable } = this.machine;
    if (!this.isConnected()) return;
    if (hostCable.reading) {
      return this.transmitter.send(linesOf(bytes), USB_TO_HOST_BYTE_MS, (line) => {
        if (hostCable.pluggedIn) hostCable.fromBoard(line);
      });
    }
    if (this.unread === "") {
      this.givesUpAtMs = cpu.nowMs + GIVE_UP_MS;
      cpu.effectAt(this.givesUpAtMs, this.onGiveUp);
    }
    this.unread += bytes;
    if (this.unread.length < USB_TO_HOST_PACKET_BYTES + world.chip.outputBufferBytes) return;
    cpu.block(this.givesUpAtMs - cpu.nowMs);
  }

  /** Giving up empties Espruino's buffer and not the endpoint, so the host gets the start of a line. */
  hostChanged(): void {
    const { world, hostCable } = this.machine;
    if (hostCable.pluggedIn && !hostCable.reading) return;
    const hasGivenUp = world.clock.nowMs >= this.givesUpAtMs;
    const kept = hasGivenUp ? this.unread.slice(0, USB_TO_HOST_PACKET_BYTES) : this.unread;
    this.unread = "";
    this.givesUpAtMs = Infinity;
    if (hostCable.reading && kept !== "") hostCable.fromBoard(kept);
  }
}
