// One game on one prop, with the chance that decides it.
import type { Random } from "../../sim/board/random.ts";
import { order } from "./orders.ts";
import type { StormProp } from "./prop.ts";
import type { Venue } from "./venue.ts";

export class Turn {
  constructor(
    readonly venue: Venue,
    readonly prop: StormProp,
    readonly random: Random,
  ) {}

  maybe() {
    return this.random.below(2) === 0;
  }

  quiet() {
    return this.venue.quiet(this.prop);
  }

  /** From one game master, or from both at once. */
  order(line: string, isFromBoth = this.maybe()) {
    const { masters, report } = this.venue;
    return order(report, this.prop, isFromBoth ? masters : [this.random.pick(masters)], line);
  }

  /** From the page, or else with the prop's key. */
  async reset() {
    const { game } = this.prop;
    if (this.maybe()) await this.order("reset");
    if (this.prop.game === game) this.prop.turnResetKey();
    await this.quiet();
  }
}
