import type { Alarm } from "../clock.ts";
import { Random, type Range } from "../random.ts";
import type { World } from "../world.ts";
import { WIFI_PASSWORD, WIFI_SSID, type NetworkHost, type Peer } from "./host.ts";
import { Wire } from "./wire.ts";

export const ACCESS_POINT = { ssid: WIFI_SSID, mac: "02:00:00:00:00:01", channel: 6, rssi: -58 };

const OUTAGES = ["wifi-down", "radio-stuck", "broker-unreachable"] as const;
const JOIN_MS: Range = [1500, 3000];
/** How long a radio goes without beacons before it gives the network up. */
const BEACON_LOSS_MS = 6000;

type JoinResult = "joined" | "no-network" | "wrong-password";

/** The way from any radio to the host: joining the access point, losing it, and the faults between. */
export class Lan {
  joined = false;
  onLost: (() => void) | undefined;
  readonly random: Random;
  readonly wifi: NonNullable<NetworkHost["wifi"]>;
  readonly wires = new Set<Wire>();
  /** The end of a join, or of the wait for beacons. */
  private next: Alarm | undefined;

  constructor(
    private readonly world: World,
    private readonly host: NetworkHost | undefined,
  ) {
    const { faults } = world;
    this.random = new Random(world.seed, "network");
    this.wifi = host?.wifi ?? { ssid: WIFI_SSID, password: WIFI_PASSWORD };
    host?.attach?.(world);
    faults.onChange(OUTAGES, () => {
      for (const wire of this.wires) wire.resume();
      if (this.joined) this.listenForBeacons();
    });
    faults.onChange("broker-lost", (lost) => lost && this.wires.forEach((wire) => wire.reset()));
  }

  get hearsNetwork(): boolean {
    return !this.world.faults.has("wifi-down") && !this.world.faults.has("radio-stuck");
  }

  get isBlocked(): boolean {
    return OUTAGES.some((outage) => this.world.faults.has(outage));
  }

  get isJoining(): boolean {
    return !this.joined && this.next !== undefined;
  }

  join(ssid: string, password: string, done: (result: JoinResult) => void): void {
    this.leave();
    this.next = this.world.clock.after(this.random.within(JOIN_MS), () => {
      this.next = undefined;
      if (!this.hearsNetwork || ssid !== this.wifi.ssid) return done("no-network");
      this.joined = password === this.wifi.password;
      done(this.joined ? "joined" : "wrong-password");
    });
  }

  restartRadio(): void {
    this.leave();
    this.world.faults.spend("radio-stuck");
  }

  answers(address: string): boolean {
    return this.joined && !this.isBlocked && this.host?.has(address) === true;
  }

  refuses(port: number): boolean {
    return this.world.faults.has("broker-lost") || this.host?.refuses(port) !== false;
  }

  /** Only for an address that `answers` and a port that does not refuse. */
  connect(address: string, port: number, peer: Peer): Wire {
    const host = this.host as NetworkHost;
    return new Wire(this.world, this, peer, (farPeer) => host.connect(address, port, farPeer));
  }

  /** The board's sockets close, and the far ends are not told. */
  private leave(): void {
    this.stopWaiting();
    this.joined = false;
    for (const wire of this.wires) wire.abandon();
  }

  private listenForBeacons(): void {
    if (this.hearsNetwork) return this.stopWaiting();
    this.next ??= this.world.clock.after(BEACON_LOSS_MS, () => {
      this.leave();
      this.onLost?.();
    });
  }

  private stopWaiting(): void {
    this.world.clock.cancel(this.next);
    this.next = undefined;
  }
}
