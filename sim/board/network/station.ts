import type { Alarm } from "../clock.ts";
import type { Cpu } from "../espruino/cpu.ts";
import type { Range } from "../random.ts";
import type { World } from "../world.ts";
import { WIFI_SSID } from "./host.ts";
import type { Lan } from "./lan.ts";

export const ACCESS_POINT = { ssid: WIFI_SSID, mac: "02:00:00:00:00:01", channel: 6, rssi: -58 };

const JOIN_MS: Range = [1500, 3000];
/** How long a radio goes without beacons before it gives the network up. */
const BEACON_LOSS_MS = 6000;

export type JoinResult = "joined" | "no-network" | "wrong-password";

/** What both radios do alike: joining the access point, and losing it. */
export class Station {
  joined = false;
  onLost: (() => void) | undefined;
  private next: Alarm | undefined;

  constructor(
    private readonly machine: { world: World; cpu: Pick<Cpu, "hardwareAt"> },
    private readonly lan: Lan,
  ) {
    lan.onChange = () => this.listenForBeacons();
  }

  get hearsNetwork(): boolean {
    const { faults } = this.machine.world;
    return !faults.has("wifi-down") && !faults.has("radio-stuck");
  }

  join(ssid: string, password: string, done: (result: JoinResult) => void): void {
    this.leave();
    this.later(this.lan.random.within(JOIN_MS), () => {
      if (!this.hearsNetwork || ssid !== this.lan.wifi.ssid) return done("no-network");
      this.joined = password === this.lan.wifi.password;
      done(this.joined ? "joined" : "wrong-password");
    });
  }

  leave(): void {
    this.machine.world.clock.cancel(this.next);
    this.next = undefined;
    this.joined = false;
    this.lan.leave();
  }

  restart(): void {
    this.leave();
    this.machine.world.faults.spend("radio-stuck");
  }

  private listenForBeacons(): void {
    if (!this.joined) return;
    if (this.hearsNetwork) {
      this.machine.world.clock.cancel(this.next);
      this.next = undefined;
    } else if (!this.next) {
      this.later(BEACON_LOSS_MS, () => {
        this.leave();
        this.onLost?.();
      });
    }
  }

  private later(delayMs: number, act: () => void): void {
    const { cpu, world } = this.machine;
    this.next = cpu.hardwareAt(world.clock.nowMs + delayMs, () => {
      this.next = undefined;
      act();
    });
  }
}
