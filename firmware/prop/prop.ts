// The running prop, as its parts see it. start.ts puts it together.
import type { Timer } from "../runtime/time.ts";
import type { Machine } from "./machine.ts";
import type { Fault } from "./messages.ts";
import type { Parts } from "./parts.ts";
import type { Reporter } from "./reporter.ts";
import type { Sessions } from "./session.ts";
import type { Scene } from "./show/scene.ts";
import type { Show } from "./show/show.ts";
import type { Shutdown } from "./shutdown.ts";
import type { Store } from "./store.ts";

export interface PropParts {
  readonly sessions: Sessions;
  readonly show: Show;
  readonly scene: Scene;
  readonly parts: Parts;
  readonly reporter: Reporter;
  readonly store: Store;
  readonly shutdown: Shutdown;
  /** Eight hex digits that differ from chip to chip. */
  readonly id: string;
  /** By part: see health.ts. */
  readonly faultOf: Record<string, Fault | null>;
  /** Ends test mode when its host has gone. */
  readonly hostSilence: Timer;
}

export type Prop = PropParts & Readonly<Machine>;
