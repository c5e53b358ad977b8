// Follows the props on USB cables, through every unplugging.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { SerialLink, explainNoFirmware } from "../../host/serial-link.ts";
import { listBoardPorts } from "../../host/serial-ports.ts";
import { STATUS } from "../untrusted.ts";
import type { Venue } from "../props/venue.ts";
import { inPageWords } from "../advice.ts";
import { follow } from "./follow.ts";

const RETRY_MS = 1000;

export interface Cables {
  open(port: string): Promise<SerialLink>;
  /** Whether a board with no firmware is as it should be, and no problem to report. */
  readonly expectsBlank?: boolean;
}

export class UsbProps {
  /** The ports that may have a board on them, whatever it runs, as of the last second. */
  ports: readonly string[] = [];
  private readonly stopped = new AbortController();
  private readonly sessions = new Map<string, Promise<unknown>>();
  private readonly links = new Map<string, SerialLink>();
  private readonly lent = new Set<string>();

  /** With "all", every port whose USB id could be a prop's, as they come and go. */
  constructor(
    private readonly venue: Venue,
    ports: readonly string[] | "all",
    readonly cables: Cables = SerialLink,
  ) {
    void this.watch(ports);
  }

  /** Closes a port and leaves it alone while `use` runs. Its prop is offline meanwhile. */
  async lend<Result>(port: string, use: () => Promise<Result>): Promise<Result> {
    if (this.lent.has(port)) throw new Error(`The board on ${port} is already being set up.`);
    this.lent.add(port);
    try {
      await this.links.get(port)?.close();
      await this.sessions.get(port);
      this.venue.report(port);
      return await use();
    } finally {
      this.lent.delete(port);
    }
  }

  async close(): Promise<void> {
    this.stopped.abort();
    await Promise.all([...this.links.values()].map((link) => link.close()));
    await Promise.all(this.sessions.values());
  }

  private mayUse(port: string): boolean {
    return !this.stopped.signal.aborted && !this.lent.has(port);
  }

  private async watch(named: readonly string[] | "all"): Promise<void> {
    const { signal } = this.stopped;
    while (!signal.aborted) {
      const ports = named === "all" ? await this.scan() : named;
      for (const gone of this.ports) if (!ports.includes(gone)) this.venue.report(gone);
      this.ports = ports;
      for (const port of ports) {
        if (this.sessions.has(port) || !this.mayUse(port)) continue;
        const session = this.attend(port).catch((error: Error) => {
          if (this.mayUse(port)) this.venue.report(port, inPageWords(error.message));
        });
        this.sessions.set(
          port,
          session.finally(() => this.sessions.delete(port)),
        );
      }
      await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
    }
  }

  private async scan(): Promise<string[]> {
    try {
      const ports = await listBoardPorts();
      this.venue.report("usb");
      return ports.map(({ path }) => path);
    } catch {
      this.venue.report("usb", "The serial ports cannot be listed. Name each one with --usb.");
      return [];
    }
  }

  private async attend(port: string): Promise<void> {
    const link = await this.cables.open(port);
    const closed = once(link, "close");
    this.links.set(port, link);
    try {
      if (!this.mayUse(port)) return;
      const found = await link.greet();
      if (found === "espruino" && this.cables.expectsBlank) return;
      if (typeof found === "string") throw new Error(explainNoFirmware(link.path, found));
      if (!STATUS.safeParse(found).success) {
        throw new Error(`The board on ${link.path} has another firmware. Run \`stumbles flash\`.`);
      }
      this.venue.report(port);
      follow(link, found, this.venue);
      await closed;
      this.venue.report(link.path);
    } finally {
      this.links.delete(port);
      await link.close();
    }
  }
}
