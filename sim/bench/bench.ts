import type { BoardName, Wiring } from "../../firmware/boards/index.ts";
import CLIP_MS from "../../hardware/voice/durations.json" with { type: "json" };
import { CrashPlaces } from "../../host/crash/places.ts";
import { Signal } from "../../support/signal.ts";
import { utf8Of } from "../../support/user-text.ts";
import { VirtualBoard, type BoardOptions } from "../board/board.ts";
import { toBytes, toByteString } from "../board/bytes.ts";
import { inspect, type Inspection } from "../board/inspect.ts";
import { TAP_MS } from "../board/parts/contacts.ts";
import type { Card } from "../board/parts/dfplayer.ts";
import type { FlashImage } from "../board/parts/flash.ts";
import { offsetOf } from "../board/runtime.ts";
import type { World } from "../board/world.ts";
import { checkBundleFits } from "./bundle-board.ts";
import type { BenchEvent, ProbeEvent } from "../board/events.ts";
import { parseStep, type Step } from "./steps.ts";

export type { FlashImage, Inspection };

export interface BenchOptions extends BoardOptions {
  /** Starts with no host on USB, as the fault `usb-unplugged` does. */
  readonly charger?: boolean;
  /** The text of the bundle's source map, for the place of a crash. Another bundle's is not used. */
  readonly sourceMap?: string;
}

type Listener<Value> = (value: Value) => void;

/** A virtual prop, powered on at t = 0 and driven by steps. It runs in Node and in a browser. */
export class Bench {
  /** @internal For the local port, which is no step. */
  readonly prop: VirtualBoard;
  private readonly places: CrashPlaces;
  private readonly eventListeners = new Signal<BenchEvent>();
  private readonly probeListeners = new Signal<ProbeEvent>();
  private readonly serialListeners = new Signal<Uint8Array>();
  private events: BenchEvent[] = [];
  /** Listeners are told once a step is over, so that they can throw, or take steps of their own. */
  private readonly outbox: (() => void)[] = [];
  private told = 0;

  constructor(private readonly options: BenchOptions) {
    checkBundleFits(options.bundle, options.board);
    const places = (this.places = new CrashPlaces(options.bundle, options.sourceMap));
    const outside: Pick<World, "emit" | "probe" | "placeOf"> = {
      emit: (event) => this.emit(event),
      probe: (event) => this.post(this.probeListeners, event),
      placeOf: (error) => {
        // An upload through the board's prompt can replace the bundle that the map is for.
        if (this.prop.program !== options.bundle || !(error instanceof Error)) return undefined;
        // One with no name stands for an error that the real interpreter holds.
        if (!error.name) return error.stack && places.ofStack(error.stack);
        const offset = offsetOf(error);
        return offset === undefined ? undefined : places.at(offset);
      },
    };
    this.prop = new VirtualBoard(options, outside);
    this.prop.world.faults.set("usb-unplugged", options.charger ?? false);
    this.prop.hostCable.toHost = (bytes) => {
      if (this.serialListeners.isHeard) this.post(this.serialListeners, toBytes(bytes));
    };
  }

  get board(): BoardName {
    return this.options.board;
  }

  get wiring(): Wiring {
    return this.prop.world.wiring;
  }

  get card(): Card {
    return this.options.card ?? CLIP_MS;
  }

  get nowMs(): number {
    return this.prop.world.clock.nowMs;
  }

  /** Whether it started on a charger, and no step has brought it a host. */
  get isOnCharger(): boolean {
    return Boolean(this.options.charger) && !this.prop.hostCable.pluggedIn;
  }

  /** Counts up whenever `exportMemory` would give something new. */
  get memoryRevision(): number {
    return this.prop.flash.revision;
  }

  /** Why this bench cannot take the step, if it cannot. */
  cannot(step: Step): string | undefined {
    const { network, emulator } = this.options;
    if ("publish" in step && !network?.publish) {
      return '"publish" needs a bench whose network is the virtual broker';
    }
    if ("fault" in step && step.fault === "exception" && emulator) {
      return "nothing outside a chip can make its program throw";
    }
    return undefined;
  }

  /** Takes one step, and returns what happened in it. A bad step throws, and changes nothing. */
  step(step: Step): BenchEvent[] {
    const checked = parseStep(step);
    const obstacle = this.cannot(checked);
    if (obstacle) throw new Error(obstacle);
    this.start();
    this.prop.world.clock.advance(this.begin(checked));
    const { events } = this;
    this.events = [];
    while (this.told < this.outbox.length) this.outbox[this.told++]();
    this.outbox.length = this.told = 0;
    return events;
  }

  /** Each of these returns a function that ends the listening. */
  onEvent(listener: Listener<BenchEvent>): () => void {
    return this.eventListeners.subscribe(listener);
  }

  onProbe(listener: Listener<ProbeEvent>): () => void {
    return this.probeListeners.subscribe(listener);
  }

  /** The bytes that the host reads from the serial port. */
  onSerial(listener: Listener<Uint8Array>): () => void {
    return this.serialListeners.subscribe(listener);
  }

  /** Bytes from the host to the serial port. Unlike `send`, they are not paced, and can be lost. */
  writeSerial(bytes: Uint8Array): void {
    this.start();
    this.prop.hostCable.send(toByteString(bytes));
  }

  inspect(): Inspection {
    return inspect(this.prop);
  }

  /** For the `memory` option of a later bench. */
  exportMemory(): FlashImage {
    return this.prop.flash.export();
  }

  /** Pulls the plug, which ends any process or connection that the board holds. */
  close(): void {
    this.prop.setPower(false);
    this.options.emulator?.close();
    this.options.network?.close?.();
  }

  /** The power comes on with the first step, so that listeners miss nothing. */
  private start(): void {
    if (this.prop.boots > 0) return;
    this.prop.setPower(true);
    this.prop.world.clock.advance(0);
  }

  /** Sets a step going, and returns how long it takes. */
  private begin(step: Step): number {
    const { prop } = this;
    if ("wait" in step) return step.wait;
    if ("tap" in step) {
      prop.contacts.tap(step.tap);
      return TAP_MS;
    }
    if ("hold" in step) {
      prop.contacts.hold(step.hold.button, step.hold.for);
      return step.hold.for;
    }
    if ("close" in step) prop.contacts.set(step.close, true);
    else if ("open" in step) prop.contacts.set(step.open, false);
    else if ("send" in step) prop.hostCable.sendLines(utf8Of(`${step.send}\n`));
    else if ("power" in step) prop.setPower(step.power === "on");
    else if ("fault" in step) prop.world.faults.set(step.fault, true);
    else if ("repair" in step) prop.world.faults.set(step.repair, false);
    else if ("tear" in step) prop.flashWriter.tear(step.tear);
    else this.options.network?.publish?.(step.publish);
    return 0;
  }

  private emit(event: BenchEvent): void {
    if (event.event === "serial") event = { ...event, line: this.places.nameIn(event.line) };
    this.events.push(event);
    this.post(this.eventListeners, event);
  }

  private post<Value>(listeners: Signal<Value>, value: Value): void {
    if (listeners.isHeard) this.outbox.push(() => listeners.tell(value));
  }
}
