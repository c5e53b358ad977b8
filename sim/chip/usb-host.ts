// The computer's side of USB: it sets the device up (USB 2.0, 9.1.2), and then carries its serial
// port to the host cable.
import { toByteString, toBytes } from "../board/bytes.ts";
import type { Alarm } from "../board/clock.ts";
import type { HostCable } from "../board/parts/host-cable.ts";
import type { Processor } from "../board/processor.ts";
import { BUS_EVENTS, type OtgFs } from "./peripherals/otg-fs.ts";

const FRAME_MS = 1;
/** A device suspends after this long with no frames: 7.1.7.6. */
const SUSPEND_MS = 3;
/** A packet of 64 bytes takes about this long at 12 Mbit/s. */
const PACKET_MS = 0.05;
/** Espruino's serial port: targetlibs/stm32usb/usbd_cdc_hid.c. */
const DATA_ENDPOINT = 3;

/** The frame in which each step comes, counted from the attach: 7.1.7.3 and 9.2.6. */
const RESET_FRAME = 100;
const FIRST_FRAME = 110;
const REQUESTS: Readonly<Record<number, Uint8Array>> = {
  // SET_ADDRESS 1, then SET_CONFIGURATION 1.
  120: Uint8Array.of(0, 5, 1, 0, 0, 0, 0, 0),
  130: Uint8Array.of(0, 9, 1, 0, 0, 0, 0, 0),
};

export class UsbHost {
  private isAttached = false;
  private wasPluggedIn = false;
  private next: Alarm | undefined;

  constructor(
    private readonly core: Processor,
    private readonly device: OtgFs,
    private readonly cable: HostCable,
  ) {
    cable.toBoard = (bytes) => device.out(DATA_ENDPOINT, toBytes(bytes));
    device.onPacketReady = () => core.at(core.nowMs + PACKET_MS, () => this.poll());
    device.onAttach = (isAttached) => {
      this.isAttached = isAttached;
      this.restart();
    };
  }

  /** The cable has come or gone, or the host has started or stopped reading. */
  hostChanged(): void {
    if (this.cable.pluggedIn !== this.wasPluggedIn) this.restart();
    else this.poll();
  }

  private restart(): void {
    const { core, device } = this;
    core.cancel(this.next);
    this.wasPluggedIn = this.cable.pluggedIn;
    if (!this.isAttached) return;
    if (this.cable.pluggedIn) this.frame(0, core.nowMs);
    else this.next = core.at(core.nowMs + SUSPEND_MS, () => device.busEvent(BUS_EVENTS.suspend));
  }

  private frame(count: number, atMs: number): void {
    const { device } = this;
    if (count === RESET_FRAME) device.busEvent(BUS_EVENTS.reset);
    if (count === FIRST_FRAME) device.busEvent(BUS_EVENTS.enumerated);
    if (count > FIRST_FRAME) device.busEvent(BUS_EVENTS.frame);
    if (count in REQUESTS) device.setup(REQUESTS[count]);
    this.next = this.core.at(atMs + FRAME_MS, () => this.frame(count + 1, atMs + FRAME_MS));
  }

  private poll(): void {
    const { device, cable } = this;
    if (cable.pluggedIn) device.in(0);
    const packet = cable.reading && device.in(DATA_ENDPOINT);
    if (packet) cable.fromBoard(toByteString(packet));
  }
}
