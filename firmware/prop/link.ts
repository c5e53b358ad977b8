// What passes between the prop and a way to reach it other than its serial port.
import type { InboxLine } from "../runtime/inbox.ts";
import { takeLine } from "./command-port.ts";
import { isInPlay } from "./match.ts";
import type { NetworkStep, PropEvent, Reply, StampedEvent, Status } from "./messages.ts";
import type { Prop } from "./prop.ts";
import type { SettingValues } from "./settings.ts";
import { nameOf, statusOf } from "./status.ts";

/** What a link is handed. It sees the owner's game alone, even in test mode. */
export interface LinkedProp {
  /** Differs from chip to chip. */
  readonly id: number;
  readonly settings: Readonly<SettingValues>;
  name(): string;
  /** Any event that led to it has been published by the time that this returns. */
  status(): Status;
  isInPlay(): boolean;
  emit(event: PropEvent): void;
  takeLine(
    line: InboxLine,
    isRemote: boolean,
    onReply: (reply: Reply) => void,
    isStale?: () => boolean,
  ): void;
}

export function linkedProp(prop: Prop): LinkedProp {
  const sessions = prop.sessions;
  return {
    id: prop.shutdown.core.system.id,
    settings: sessions.owner.settings,
    name: () => nameOf(prop),
    status() {
      prop.reporter.flush();
      return statusOf(prop, sessions.owner);
    },
    isInPlay: () => isInPlay(sessions.owner.match),
    emit: (event) => sessions.current.emit(event),
    takeLine: takeLine.bind(null, prop),
  };
}

/** No call may block or throw. */
export interface NetworkLink {
  /** Called for each event of the owner's game. */
  publish(event: StampedEvent): void;
  step(): NetworkStep;
  refusal(): Status["refusal"];
  rssi(): number | null;
  /** The firmware is about to give the board back to Espruino, or to reboot. */
  stop(): void;
}
