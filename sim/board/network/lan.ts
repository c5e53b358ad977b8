import { Random } from "../random.ts";
import type { World } from "../world.ts";
import { WIFI_PASSWORD, WIFI_SSID, type NetworkHost, type Peer } from "./host.ts";
import { Wire } from "./wire.ts";

const OUTAGES = ["wifi-down", "radio-stuck", "broker-unreachable"] as const;

/** The way from the board's radio to the host, and the faults along it. */
export class Lan {
  /** The radio's wish to hear of each change in the faults. */
  onChange: (() => void) | undefined;
  readonly random: Random;
  readonly wifi: NonNullable<NetworkHost["wifi"]>;
  private readonly wires = new Set<Wire>();

  constructor(
    private readonly world: World,
    private readonly host: NetworkHost | undefined,
  ) {
    const { faults } = world;
    this.random = new Random(world.seed, "network");
    this.wifi = host?.wifi ?? { ssid: WIFI_SSID, password: WIFI_PASSWORD };
    host?.attach?.(world);
    for (const outage of OUTAGES) {
      faults.onChange(outage, () => {
        for (const wire of this.wires) wire.setBlocked(this.isBlocked());
        this.onChange?.();
      });
    }
    faults.onChange("broker-lost", (lost) => lost && this.wires.forEach((wire) => wire.reset()));
  }

  answersPing(address: string): boolean {
    return this.answers(address) && !this.world.faults.has("ping-blocked");
  }

  answers(address: string): boolean {
    return !this.isBlocked() && this.host?.has(address) === true;
  }

  refuses(port: number): boolean {
    return this.world.faults.has("broker-lost") || this.host?.refuses(port) !== false;
  }

  /** Only for an address that `answers` and a port that does not refuse. */
  connect(address: string, port: number, peer: Peer): Wire {
    const wire: Wire = new Wire(this.world, this.random, peer, () => this.wires.delete(wire));
    this.wires.add(wire);
    wire.open((farPeer) => (this.host as NetworkHost).connect(address, port, farPeer));
    return wire;
  }

  /** The board has left the network. Its sockets close, and the far ends are not told. */
  leave(): void {
    for (const wire of this.wires) wire.abandon();
  }

  private isBlocked(): boolean {
    return OUTAGES.some((outage) => this.world.faults.has(outage));
  }
}
