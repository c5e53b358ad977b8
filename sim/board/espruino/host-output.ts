// Output to the host. For an STM32's USB: jshTransmit in src/jsdevices.c, jshIdle in
// targets/stm32/jshardware.c, and USBD_CDC_HID_SOF in targetlibs/stm32usb/usbd_cdc_hid.c.
import { BRIDGE_BAUD, byteMs, USB_PACKET_BYTES } from "../line-speeds.ts";
import type { WiredCpu } from "./machine.ts";
import { Transmitter, type Driver } from "./serial.ts";

/** The control register of the endpoint that sends. */
export const OTG_FS_DIEPCTL3 = 0x50000960;
const EPENA = 2 ** 31;

const TO_HOST_PACKET_BYTES = USB_PACKET_BYTES - 1;
/** Espruino gives up on a host that has taken nothing for ten ticks of the system timer. */
const GIVE_UP_MS = 2000;
/** A CP2102's receive buffer, from its data sheet. */
const BRIDGE_BUFFER_BYTES = 576;

const linesOf = (bytes: string): string[] => bytes.split(/(?<=\n)/);

export interface HostOutput extends Driver {
  endpointRegister(): number;
  hostChanged(): void;
}

export function hostOutput({ world, cpu, hostCable }: WiredCpu, onGiveUp: () => void): HostOutput {
  const transmitter = new Transmitter(cpu, world.chip.outputBufferBytes);
  /** Output that waits for a host that is not reading. On USB, its first packet is in the endpoint. */
  let unread = "";
  let givesUpAtMs = Infinity;
  const isConnected = (): boolean => hostCable.pluggedIn && cpu.nowMs < givesUpAtMs;

  function toUsb(bytes: string): void {
    if (!isConnected()) return;
    if (hostCable.reading) {
      return transmitter.send(linesOf(bytes), 1 / TO_HOST_PACKET_BYTES, (line) => {
        if (hostCable.pluggedIn) hostCable.fromBoard(line);
      });
    }
    if (unread === "") {
      givesUpAtMs = cpu.nowMs + GIVE_UP_MS;
      cpu.effectAt(givesUpAtMs, onGiveUp);
    }
    unread += bytes;
    if (unread.length < TO_HOST_PACKET_BYTES + world.chip.outputBufferBytes) return;
    cpu.block(givesUpAtMs - cpu.nowMs);
  }

  /** The bridge has no flow control: what does not fit its buffer is lost, and nothing stalls. */
  function toBridge(bytes: string): void {
    transmitter.send(linesOf(bytes), byteMs(BRIDGE_BAUD), (line) => {
      if (hostCable.reading) hostCable.fromBoard(line);
      else if (hostCable.pluggedIn) unread = (unread + line).slice(0, BRIDGE_BUFFER_BYTES);
    });
  }

  function checkBaud(baud: number): void {
    if (baud !== BRIDGE_BAUD) cpu.misuse(`the host talks at ${BRIDGE_BAUD} baud, not ${baud}`);
  }

  return {
    ...(hostCable.isUsb ? { isConnected } : { setup: checkBaud }),
    transmit(text) {
      cpu.effect(() => world.probe({ probe: "written", t: world.clock.nowMs, text }));
      (hostCable.isUsb ? toUsb : toBridge)(text);
    },
    endpointRegister: () => (unread === "" ? 0 : EPENA),
    /** Giving up empties Espruino's buffer and not the endpoint, so the host gets a line's start. */
    hostChanged() {
      if (hostCable.pluggedIn && !hostCable.reading) return;
      const hasGivenUp = world.clock.nowMs >= givesUpAtMs;
      const kept = hasGivenUp ? unread.slice(0, TO_HOST_PACKET_BYTES) : unread;
      unread = "";
      givesUpAtMs = Infinity;
      if (hostCable.reading && kept !== "") hostCable.fromBoard(kept);
    },
  };
}
