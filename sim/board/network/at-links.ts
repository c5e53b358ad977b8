// The ESP8266's five TCP connections: AT+CIPSTART, AT+CIPSEND, AT+CIPCLOSE and +IPD.
import type { AtFirmware, Hardware } from "./at-firmware.ts";
import type { Lan } from "./lan.ts";
import type { Wire } from "./wire.ts";

export const LINKS = 5;
const SEGMENT_BYTES = 1460;
export const MAX_SEND_BYTES = 2048;
/** The time for the far end to acknowledge, and to try again when it has not. */
const ACKNOWLEDGE_MS = 4;
const RETRANSMIT_MS = 250;
/** An assumption: when the chip's TCP stack gives up on a far end that has fallen silent. */
const SEND_TIMEOUT_MS = 20000;

export const OK = "\r\nOK\r\n";
export const ERROR = "\r\nERROR\r\n";

export class Links {
  private readonly wires = new Map<number, Wire>();

  constructor(
    private readonly modem: AtFirmware,
    private readonly hardware: Hardware,
    private readonly lan: Lan,
  ) {}

  isOpen(id: number): boolean {
    return this.wires.has(id);
  }

  open(id: number, host: string, port: number): void {
    const { modem, hardware, lan, wires } = this;
    const refusal = `${ERROR}${id},CLOSED\r\n`;
    if (id >= LINKS) return modem.answer(`ID ERROR\r\n${ERROR}`);
    if (wires.has(id)) return modem.answer(`ALREADY CONNECTED\r\n${ERROR}`);
    if (!lan.answers(host))
      return hardware.after(hardware.connectTimeoutMs, () => modem.answer(refusal));
    if (lan.refuses(port)) return hardware.after(ACKNOWLEDGE_MS, () => modem.answer(refusal));
    let hasOpened = false;
    const wire: Wire = lan.connect(host, port, {
      opened() {
        hasOpened = true;
        wires.set(id, wire);
        modem.answer(`${id},CONNECT\r\n${OK}`);
      },
      data(bytes) {
        const sender = modem.namesSender ? `,${host},${port}` : "";
        for (let at = 0; wires.get(id) === wire && at < bytes.length; at += SEGMENT_BYTES) {
          const segment = bytes.slice(at, at + SEGMENT_BYTES);
          hardware.say(`\r\n+IPD,${id},${segment.length}${sender}:${segment}`);
        }
      },
      closed() {
        if (!hasOpened) modem.answer(refusal);
        else if (wires.get(id) === wire && wires.delete(id)) hardware.say(`${id},CLOSED\r\n`);
      },
    });
  }

  /** The chip says SEND OK only once the far end has the data. */
  send(id: number, bytes: string): void {
    const { modem, hardware } = this;
    const wire = this.wires.get(id);
    const confirm = (waitedMs: number): void => {
      if (wire && waitedMs > SEND_TIMEOUT_MS) wire.abandon();
      if (!wire || this.wires.get(id) !== wire) modem.answer("\r\nSEND FAIL\r\n");
      else if (wire.blocked) hardware.after(RETRANSMIT_MS, () => confirm(waitedMs + RETRANSMIT_MS));
      else modem.answer("\r\nSEND OK\r\n");
    };
    hardware.say(`\r\nRecv ${bytes.length} bytes\r\n`);
    hardware.after(ACKNOWLEDGE_MS, () => confirm(0));
    wire?.send(bytes);
  }

  /** The id after the last closes them all. */
  close(id: number): void {
    const { modem, hardware, wires } = this;
    if (id !== LINKS && !wires.has(id)) return modem.answer(`UNLINK\r\n${ERROR}`);
    for (const [each, wire] of wires) {
      if (id !== LINKS && id !== each) continue;
      wires.delete(each);
      wire.close();
      hardware.say(`${each},CLOSED\r\n`);
    }
    modem.answer(OK);
  }
}
