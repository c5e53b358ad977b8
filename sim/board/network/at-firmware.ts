// One boot of the ESP8266's AT firmware: Espressif's ESP8266 AT Instruction Set, version 1.
// The virtual board and the emulated chip both talk to this.
import type { Lan } from "./lan.ts";
import { ACCESS_POINT, type Station } from "./station.ts";
import { ERROR, Links, MAX_SEND_BYTES, OK } from "./at-links.ts";

export const DEFAULT_BAUD = 115200;
const ANSWER_MS = 1;
const MAX_SSID_BYTES = 32;
const MAX_PASSWORD_BYTES = 64;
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
  namesSender = false;
  private readonly links: Links;
  private echoes = true;
  private input = "";
  /** What the chip says to a command while it is still on the last. */
  private busy: "busy p..." | "busy s..." | undefined;
  private sending: { id: number; length: number } | undefined;

  constructor(
    private readonly hardware: Hardware,
    private readonly station: Station,
    private readonly lan: Lan,
  ) {
    this.links = new Links(this, hardware, lan);
    this.hardware.say("\r\nready\r\n");
  }

  /** Ends the command that is running. */
  answer(text: string): void {
    this.busy = undefined;
    this.hardware.say(text);
  }

  receive(character: string): void {
    const { sending } = this;
    const input = (this.input += character);
    if (sending ? input.length < sending.length : !input.endsWith("\r\n")) return;
    this.input = "";
    this.sending = undefined;
    if (sending) return this.links.send(sending.id, input);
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
    const { station, links, hardware } = this;
    const { ssid } = this.lan.wifi;
    const { mac, channel, rssi } = ACCESS_POINT;
    switch (name) {
      case "ATE0":
      case "ATE1":
        this.echoes = name === "ATE1";
        return OK;
      case "AT+RST":
        this.hardware.after(ANSWER_MS, () => hardware.restart());
        return OK;
      case "AT+UART_CUR=":
        this.hardware.after(ANSWER_MS, () =>
          hardware.configureUart(Number(first), Number(fifth) >= 2),
        );
        return OK;
      case "AT+CIPDINFO=":
        this.namesSender = first === 1;
        return OK;
      case "AT+CWJAP=":
      case "AT+CWJAP_CUR=":
        return this.join(first, second);
      case "AT+CWJAP?":
      case "AT+CWJAP_CUR?":
        if (!station.joined) return `No AP\r\n${OK}`;
        return `${name.slice(2, -1)}:"${ssid}","${mac}",${channel},${rssi}\r\n${OK}`;
      case "AT+CIPSTART=":
        if (!station.joined) return `no ip\r\n${ERROR}`;
        if (second !== "TCP") return ERROR;
        return void links.open(Number(first), String(third), Number(fourth));
      case "AT+CIPSEND=":
        if (!links.isOpen(Number(first))) return `link is not valid\r\n${ERROR}`;
        if (Number(second) > MAX_SEND_BYTES) return `too long\r\n${ERROR}`;
        this.sending = { id: Number(first), length: Number(second) };
        this.busy = "busy s...";
        return void this.hardware.say(`${OK}> `);
      case "AT+CIPCLOSE=":
        return void links.close(Number(first));
      default:
        if (PLAIN_SETTINGS.includes(name)) return OK;
        hardware.lacks?.(name);
        return ERROR;
    }
  }

  private join(ssid: Argument, password: Argument): string | undefined {
    const { station } = this;
    if (typeof ssid !== "string" || typeof password !== "string") return ERROR;
    if (ssid.length > MAX_SSID_BYTES || password.length > MAX_PASSWORD_BYTES) return ERROR;
    // After a loss, the chip keeps trying by itself.
    const rejoin = (): void =>
      station.join(ssid, password, (result) =>
        result === "joined" ? this.hardware.say(JOINED) : rejoin(),
      );
    if (station.joined) this.hardware.say("WIFI DISCONNECT\r\n");
    station.join(ssid, password, (result) => {
      if (result !== "joined") return this.answer(`+CWJAP:${JOIN_ERRORS[result]}\r\n\r\nFAIL\r\n`);
      station.onLost = () => {
        this.hardware.say("WIFI DISCONNECT\r\n");
        rejoin();
      };
      this.answer(JOINED + OK);
    });
    return undefined;
  }
}
