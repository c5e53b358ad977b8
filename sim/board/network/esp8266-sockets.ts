// `require("net")` on the Espruino WiFi: netCallbacks in devices/EspruinoWiFi.js. Nothing blocks.
import type { Cpu } from "../espruino/cpu.ts";
import type { Callback } from "../espruino/emitter.ts";
import { LINKS } from "./at-links.ts";
import type { AtModule, LineListener } from "./at-module.ts";
import { Socket } from "./socket.ts";

const CONNECT_TIMEOUT_MS = 10000;
const SEND_TIMEOUT_MS = 2000;
const CLOSE_TIMEOUT_MS = 1000;

export class Esp8266Sockets {
  /** Unset while the chip has no power. */
  at: AtModule | undefined;
  /** The module notes a join, and never a loss. */
  private hasJoined = false;
  /** By the chip's number for each. One that is forgotten here may still be open there. */
  private readonly sockets = new Map<number, Socket>();
  /** What is to be written at the chip's next prompt. */
  private unsent = "";

  constructor(
    private readonly cpu: Cpu,
    private readonly emit: (event: string) => void,
  ) {}

  readonly exports = {
    connect: ({ host, port }: { host: string; port: number }, callback?: Callback): object => {
      const { at, sockets } = this;
      let link = 0;
      while (sockets.has(link)) link++;
      if (!at || !this.hasJoined || link >= LINKS) throw new Error("Unable to create socket");
      const socket = new Socket(this.cpu, this, callback);
      const isOwn = (): boolean => sockets.get(link) === socket;
      const forget = (): void => void (isOwn() && this.forget(link));
      socket.wire = {
        send: (chunk) => this.sendOn(link, chunk, forget),
        close: () => isOwn() && at.cmd(`AT+CIPCLOSE=${link}\r\n`, CLOSE_TIMEOUT_MS, forget),
      };
      sockets.set(link, socket);
      at.cmd(`AT+CIPSTART=${link},"TCP","${host}",${port}\r\n`, CONNECT_TIMEOUT_MS, (line) =>
        line === "OK" ? socket.opened() : forget(),
      );
      // A read of a socket that is still waiting gives "", which Espruino takes for connected.
      socket.announce();
      return socket.object;
    },
  };

  isBusy(): boolean {
    return this.at?.exports.isBusy() ?? true;
  }

  /** True for a line that is news, and so no answer to a command. */
  line(line: string): boolean {
    const [, link, news] = /^(\d),(CONNECT|CLOSED)/.exec(line) ?? [];
    if (news === "CLOSED") this.forget(Number(link));
    else if (line === "> ") this.at?.write(this.unsent);
    else if (line === "WIFI GOT IP") this.emit("connected");
    else if (line === "WIFI CONNECTED") {
      this.hasJoined = true;
      this.emit("associated");
    }
    // The module waits for "WIFI DISCONNECTED" and the chip says "WIFI DISCONNECT", so the program
    // never hears of a loss.
    else return news !== undefined;
    return true;
  }

  data(link: number, bytes: string): void {
    this.sockets.get(link)?.data(bytes);
  }

  readonly idle = (): void => this.sockets.forEach((socket) => socket.poll());

  powerDown(): void {
    if (this.at) this.at.hasPower = false;
    this.at = undefined;
    for (const link of this.sockets.keys()) this.forget(link);
  }

  private sendOn(link: number, chunk: string, fail: () => void): void {
    const hear: LineListener = (line) => {
      this.unsent = line === "OK" ? chunk : "";
      if (["OK", `Recv ${chunk.length} bytes`, "busy s..."].includes(`${line}`)) return hear;
      if (line !== "SEND OK") fail();
    };
    this.at?.exports.cmd(`AT+CIPSEND=${link},${chunk.length}\r\n`, SEND_TIMEOUT_MS, hear);
  }

  private forget(link: number): void {
    this.sockets.get(link)?.closed();
    this.sockets.delete(link);
  }
}
