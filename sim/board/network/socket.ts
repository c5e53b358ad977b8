// A client socket: socketClientConnectionsIdle and its kin in libs/network/socketserver.c.
import type { Cpu } from "../espruino/cpu.ts";
import { Emitter, type Callback } from "../espruino/emitter.ts";
import type { Peer } from "./host.ts";
import type { Wire } from "./wire.ts";

const CHUNK_BYTES = 536;

/** From libs/network/socketerrors.c. */
const NOT_FOUND = { code: -6, message: "not found" };
const UNSENT_DATA = { code: -8, message: "unsent data" };

export class Socket implements Peer {
  wire: Pick<Wire, "send" | "close"> | undefined;
  /** What the program sees. */
  readonly object: object;
  private state: "opening" | "open" | "failed" | "shut" | "done" = "opening";
  private announced = false;
  private ending = false;
  private unsent = "";
  private unread = "";
  private polling = false;
  private readonly emitter = new Emitter();

  constructor(
    private readonly cpu: Cpu,
    onConnect: Callback | undefined,
    /** A radio sends only when it is free. */
    private readonly isRadioBusy = (): boolean => false,
  ) {
    if (onConnect) this.emitter.methods.on("connect", onConnect);
    const write = (data: unknown): boolean => {
      if (this.ending || this.state === "done") throw new Error("This socket is closed");
      this.unsent += String(data);
      this.poll();
      return false;
    };
    const end = (data?: unknown): void => {
      if (data !== undefined) write(data);
      this.ending = true;
      this.poll();
    };
    this.object = { ...this.emitter.methods, write, end };
  }

  /** Espruino says "connect" as soon as a read does not fail, whether or not TCP is up. */
  announce(): void {
    if (!this.announced) this.emit("connect", this.object);
    this.announced = true;
  }

  opened(): void {
    if (this.state === "done") return this.wire?.close();
    if (this.state !== "opening") return;
    this.state = "open";
    this.announce();
    this.poll();
  }

  data(bytes: string): void {
    this.unread += bytes;
    this.poll();
  }

  closed(): void {
    if (this.state === "opening") this.state = "failed";
    else if (this.state === "open") this.state = "shut";
    this.poll();
  }

  /** Has the event loop look at this socket. */
  poll(): void {
    if (this.polling || this.state === "done") return;
    this.polling = true;
    this.cpu.queue(() => {
      this.polling = false;
      this.serve();
    });
  }

  private serve(): void {
    // Each turn of the loop moves one chunk each way.
    if (this.unread !== "") this.emit("data", this.unread.slice(0, CHUNK_BYTES));
    this.unread = this.unread.slice(CHUNK_BYTES);
    if (this.unread !== "") this.poll();
    if (this.unread !== "" && this.state === "shut") return;
    if (this.state === "failed") return this.finish(NOT_FOUND);
    if (this.state === "shut") return this.finish(this.unsent === "" ? undefined : UNSENT_DATA);
    if (this.unsent === "") return this.ending ? this.finish(undefined) : undefined;
    if (this.state !== "open" || !this.wire || this.isRadioBusy()) return;
    this.wire.send(this.unsent.slice(0, CHUNK_BYTES));
    this.unsent = this.unsent.slice(CHUNK_BYTES);
    if (this.unsent === "" && !this.ending) this.emit("drain", this.object);
    else this.poll();
  }

  private finish(error: object | undefined): void {
    if (this.state !== "opening") this.wire?.close();
    this.state = "done";
    if (error) this.emit("error", { ...error });
    this.emit("end");
    this.emit("close", error !== undefined);
  }

  private emit(event: string, ...args: unknown[]): void {
    this.cpu.queue(() => this.cpu.emit(this.emitter, event, ...args));
  }
}
