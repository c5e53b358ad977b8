// One boot of the ESP8266's AT firmware: Espressif's ESP8266 AT Instruction Set, version 1.
// The virtual board and the emulated chip both talk to this.
import { ACCESS_POINT, type Lan } from "./lan.ts";
import type { Wire } from "./wire.ts";

export const DEFAULT_BAUD = 115200;
const ANSWER_MS = 1;
const MAX_SSID_BYTES = 32;
const MAX_PASSWORD_BYTES = 64;
/** How many TCP connections it can have. */
export const LINKS = 5;
const SEGMENT_BYTES = 1460;
const MAX_SEND_BYTES = 2048;
/** The time for the far end to acknowledge, and to try again when it has not. */
const ACKNOWLEDGE_MS = 4;
const RETRANSMIT_MS = 250;
/** An assumption: when the chip's TCP stack gives up on a far end that has fallen silent. */
const SEND_TIMEOUT_MS = 20000;
const OK = "\r\nOK\r\n";
const ERROR = "\r\nERROR\r\n";
const JOIN_ERRORS = { "wrong-password": 2, "no-network": 3 };
const JOINED = "WIFI CONNECTED\r\nWIFI GOT IP\r\n";
/** Settings that are accepted, and change nothing in this model. */
const PLAIN_SETTINGS = ["AT", "AT+CWMODE=", "AT+CIPMUX=", "AT+CWHOSTNAME=", "AT+CWDHCP_CUR="];

// How the ESP8266 reads a command's arguments: Espressif's AT Instruction Set, under AT+CWJAP_CUR.
// In a quoted string each `"`, `,` and `\` needs a backslash before it, and that is all that a
// backslash does: `\u00C3` is the five letters u00C3.
const ARGUMENT = /(?:"((?:\\.|[^"\\,])*)"|(\d+))(?:,(?=.)|$)/gsy;

type Argument = string | number;

/** Gives nothing for a list that the chip would answer with ERROR. */
export function parseArguments(text: string): Argument[] | undefined {
  const matches = [...text.matchAll(ARGUMENT)];
  if (matches.map(([whole]) => whole).join("") !== text) return undefined;
  return matches.map(([, quoted, digits]) => quoted?.replace(/\\(.)/gs, "$1") ?? Number(digits));
}

/** The chip around the firmware. */
export interface Hardware {
  /** When it gives up on a host that never answers, which no source says. */
  readonly connectTimeoutMs: number;
  say(text: string): void;
  after(delayMs: number, act: () => void): void;
  configureUart(baud: number, obeysCts: boolean): void;
  restart(): void;
  /** Hears of a command that is not modeled, which is answered with ERROR. */
  lacks?(name: string): void;
}

export class AtFirmware {
  /** Whether +IPD names the sender. */
  private namesSender = false;
  private readonly wires = new Map<number, Wire>();
  private echoes = true;
  private input = "";
  /** What the chip says to a command while it is still on the last. */
  private busy: "busy p..." | "busy s..." | undefined;
  private sending: { id: number; length: number } | undefined;

  constructor(
    private readonly hardware: Hardware,
    private readonly lan: Lan,
  ) {
    this.hardware.say("\r\nready\r\n");
  }

  /** Ends the command that is running. */
  private answer(text: string): void {
    this.busy = undefined;
    this.hardware.say(text);
  }

  receive(character: string): void {
    const { sending } = this;
    const input = (this.input += character);
    if (sending ? input.length < sending.length : !input.endsWith("\r\n")) return;
    this.input = "";
    this.sending = undefined;
    if (sending) return this.send(sending.id, input);
    if (this.echoes) this.hardware.say(`${input.slice(0, -1)}\r\n`);
    if (this.busy) return this.hardware.say(`${this.busy}\r\n`);
    this.busy = "busy p...";
    this.hardware.after(ANSWER_MS, () => {
      const nameEnd = input.indexOf("=") + 1 || input.length - 2;
      const args = parseArguments(input.slice(nameEnd, -2));
      const text = args ? this.run(input.slice(0, nameEnd), args) : ERROR;
      if (text !== undefined) this.answer(text);
    });
  }

  /** Gives the answer, or nothing if it is to come later. */
  private run(name: string, [first, second, third, fourth, fifth]: Argument[]): string | undefined {
    const { lan, hardware } = this;
    const { mac, channel, rssi } = ACCESS_POINT;
    switch (name) {
      case "ATE0":
      case "ATE1":
        this.echoes = name === "ATE1";
        return OK;
      case "AT+RST":
        hardware.after(ANSWER_MS, () => hardware.restart());
        return OK;
      case "AT+UART_CUR=":
        hardware.after(ANSWER_MS, () => hardware.configureUart(Number(first), Number(fifth) >= 2));
        return OK;
      case "AT+CIPDINFO=":
        this.namesSender = first === 1;
        return OK;
      case "AT+CWJAP=":
      case "AT+CWJAP_CUR=":
        return this.join(first, second);
      case "AT+CWJAP_CUR?":
        if (!lan.joined) return `No AP\r\n${OK}`;
        return `+CWJAP_CUR:"${lan.wifi.ssid}","${mac}",${channel},${rssi}\r\n${OK}`;
      case "AT+CIPSTART=":
        if (!lan.joined) return `no ip\r\n${ERROR}`;
        if (second !== "TCP") return ERROR;
        return void this.open(Number(first), String(third), Number(fourth));
      case "AT+CIPSEND=":
        if (!this.wires.has(Number(first))) return `link is not valid\r\n${ERROR}`;
        if (Number(second) > MAX_SEND_BYTES) return `too long\r\n${ERROR}`;
        this.sending = { id: Number(first), length: Number(second) };
        this.busy = "busy s...";
        return void this.hardware.say(`${OK}> `);
      case "AT+CIPCLOSE=":
        return void this.close(Number(first));
      default:
        if (PLAIN_SETTINGS.includes(name)) return OK;
        // Anything else is data that has slipped out of step, which the chip just refuses.
        if (name.startsWith("AT")) hardware.lacks?.(name);
        return ERROR;
    }
  }

  private join(ssid: Argument, password: Argument): string | undefined {
    const { lan } = this;
    if (typeof ssid !== "string" || typeof password !== "string") return ERROR;
    if (ssid.length > MAX_SSID_BYTES || password.length > MAX_PASSWORD_BYTES) return ERROR;
    // After a loss, the chip keeps trying by itself.
    const rejoin = (): void =>
      lan.join(ssid, password, (result) =>
        result === "joined" ? this.hardware.say(JOINED) : rejoin(),
      );
    if (lan.joined) this.hardware.say("WIFI DISCONNECT\r\n");
    lan.join(ssid, password, (result) => {
      if (result !== "joined") return this.answer(`+CWJAP:${JOIN_ERRORS[result]}\r\n\r\nFAIL\r\n`);
      lan.onLost = () => {
        this.hardware.say("WIFI DISCONNECT\r\n");
        rejoin();
      };
      this.answer(JOINED + OK);
    });
    return undefined;
  }

  private open(id: number, host: string, port: number): void {
    const { hardware, lan, wires } = this;
    const refusal = `${ERROR}${id},CLOSED\r\n`;
    if (id >= LINKS) return this.answer(`ID ERROR\r\n${ERROR}`);
    if (wires.has(id)) return this.answer(`ALREADY CONNECTED\r\n${ERROR}`);
    if (!lan.answers(host))
      return hardware.after(hardware.connectTimeoutMs, () => this.answer(refusal));
    if (lan.refuses(port)) return hardware.after(ACKNOWLEDGE_MS, () => this.answer(refusal));
    let hasOpened = false;
    const wire: Wire = lan.connect(host, port, {
      opened: () => {
        hasOpened = true;
        wires.set(id, wire);
        this.answer(`${id},CONNECT\r\n${OK}`);
      },
      data: (bytes) => {
        const sender = this.namesSender ? `,${host},${port}` : "";
        for (let at = 0; wires.get(id) === wire && at < bytes.length; at += SEGMENT_BYTES) {
          const segment = bytes.slice(at, at + SEGMENT_BYTES);
          hardware.say(`\r\n+IPD,${id},${segment.length}${sender}:${segment}`);
        }
      },
      closed: () => {
        if (!hasOpened) this.answer(refusal);
        else if (wires.get(id) === wire && wires.delete(id)) hardware.say(`${id},CLOSED\r\n`);
      },
    });
  }

  /** The chip says SEND OK only once the far end has the data. */
  private send(id: number, bytes: string): void {
    const { hardware, lan } = this;
    const wire = this.wires.get(id);
    const confirm = (waitedMs: number): void => {
      if (wire && waitedMs > SEND_TIMEOUT_MS) wire.abandon();
      if (!wire || this.wires.get(id) !== wire) this.answer("\r\nSEND FAIL\r\n");
      else if (lan.isBlocked)
        hardware.after(RETRANSMIT_MS, () => confirm(waitedMs + RETRANSMIT_MS));
      else this.answer("\r\nSEND OK\r\n");
    };
    hardware.say(`\r\nRecv ${bytes.length} bytes\r\n`);
    hardware.after(ACKNOWLEDGE_MS, () => confirm(0));
    wire?.send(bytes);
  }

  /** The id after the last closes them all. */
  private close(id: number): void {
    const { hardware, wires } = this;
    if (id !== LINKS && !wires.has(id)) return this.answer(`UNLINK\r\n${ERROR}`);
    for (const [each, wire] of wires) {
      if (id !== LINKS && id !== each) continue;
      wires.delete(each);
      wire.close();
      hardware.say(`${each},CLOSED\r\n`);
    }
    this.answer(OK);
  }
}
