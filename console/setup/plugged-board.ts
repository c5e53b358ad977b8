// The board that is being set up. Its port is borrowed for one step at a time, so a setup that is
// left half done keeps no prop from the room, and its cable may come out between any two steps.
import type { Wiring } from "../../firmware/boards/index.ts";
import type { Reply, Status } from "../../firmware/prop/messages.ts";
import { needsUpdate } from "../../host/old-firmware.ts";
import { explainNoFirmware, type SerialLink } from "../../host/serial-link.ts";
import type { SettingValues } from "../../host/settings/file.ts";
import { leaveTestMode, readSettings } from "../../host/settings/prop.ts";
import type { Prop } from "../props/prop.ts";
import type { UsbProps } from "../usb/usb-props.ts";
import { Problems } from "../advice.ts";
import type { SetupParts } from "./job.ts";

/** A prop that needs an update has no Reset on its card, so the upload asks about its game. */
export function refuseMidGame(status: Status): void {
  const { name, started, result, stage } = status;
  if (!started || result || needsUpdate(status)) return;
  throw new Problems({
    what: `A game is under way on ${name}, at stage ${stage}, so nothing was done.`,
    fixes: ["Wait for it to end. If nobody is playing, press Reset on its card, and try again."],
  });
}

/** Like `ask`, but a refusal is an error too. */
export async function order(link: SerialLink, line: string): Promise<Reply> {
  const reply = await link.ask(line);
  if (reply.type === "error") throw new Error(`The prop refused \`${line}\`: ${reply.message}.`);
  return reply;
}

export async function readWiring(link: SerialLink): Promise<Wiring> {
  return ((await order(link, "wiring")) as { wiring: Wiring }).wiring;
}

export class PluggedBoard {
  /** Once this is known, any other chip is refused. */
  id: string | undefined;
  /** As of the last step. Each is set by the upload, which comes first. */
  status!: Status;
  settings!: SettingValues;

  constructor(
    private readonly parts: SetupParts,
    private readonly usb: UsbProps,
    private readonly firstPort: string,
  ) {}

  /** A board that is plugged in again may get another port. */
  get port(): string {
    const { props } = this.parts.venue;
    return props.find(({ key }) => key === this.id)?.line?.usb ?? this.firstPort;
  }

  /** Whichever prop the console sees on that port. */
  get prop(): Prop | undefined {
    return this.parts.venue.props.find(({ line }) => line?.usb === this.port);
  }

  /** `use` gets the status if the firmware answers. `stopped` cuts it short. */
  async withLink(
    use: (link: SerialLink, found: Status | "espruino" | "silent") => Promise<void>,
    stopped?: AbortSignal,
  ): Promise<void> {
    const { port, prop } = this;
    // Before its port is taken, which would hide the game from the staff.
    if (prop) refuseMidGame(prop.status);
    await this.usb.lend(port, async () => {
      const link = await this.usb.cables.open(port);
      const hangUp = (): Promise<void> => link.close();
      stopped?.addEventListener("abort", hangUp);
      try {
        stopped?.throwIfAborted();
        const found = await link.greet();
        await use(link, typeof found === "string" ? found : await this.vet(link, found));
      } finally {
        stopped?.removeEventListener("abort", hangUp);
        await hangUp();
      }
    });
  }

  withProp(use: (link: SerialLink) => Promise<void>, stopped?: AbortSignal): Promise<void> {
    return this.withLink(async (link, found) => {
      if (typeof found === "string") throw new Error(explainNoFirmware(link.path, found));
      this.status = found;
      await use(link);
      await this.takeNote(link);
    }, stopped);
  }

  /** Reads what the prop now holds, and keeps that for a spare. */
  async takeNote(link: SerialLink): Promise<void> {
    this.status = await this.vet(link, await link.status());
    this.id = this.status.id;
    this.settings = await readSettings(link);
    this.parts.records.keep(this.status, this.settings, await link.ask("wiring"));
  }

  private async vet(link: SerialLink, found: Status): Promise<Status> {
    if (this.id && found.id !== this.id) {
      throw new Problems({
        what: `The board on ${link.path} is ${found.name}, not the one that this setup began with.`,
        fixes: ["Plug that one in again, or stop this setup and start another."],
      });
    }
    const status = await leaveTestMode(link, found);
    refuseMidGame(status);
    return status;
  }
}
