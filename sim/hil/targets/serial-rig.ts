import type { BoardName } from "../../../firmware/boards/index.ts";
import type { SerialLink } from "../../../host/serial-link.ts";
import { closeOnFailure, connectToProp } from "./cable.ts";
import { checkBoard, type BorrowOptions } from "./guards.ts";
import { SerialTarget } from "./serial.ts";
import { SwitchedSerialTarget, powerSwitchOf } from "./switched-serial.ts";
import type { Rig } from "./target.ts";

export interface SerialRigOptions extends BorrowOptions {
  /** The prop's port. The default for the serial target is the only board's. */
  readonly port?: string;
  readonly powerCommand?: string;
}

export async function openSerialRig(options: SerialRigOptions): Promise<Rig> {
  const { powerCommand } = options;
  const switchPower = powerCommand === undefined ? undefined : powerSwitchOf(powerCommand);
  const first = await connectToProp(options.port);
  await closeOnFailure(first.link, () => checkBoard(first.status, options.board));
  const board = first.status.board as BoardName;
  const { path } = first.link;
  let link: SerialLink | undefined = first.link;
  const close = async (): Promise<void> => {
    await link?.close();
    link = undefined;
  };

  return {
    name: "serial",
    board,
    close,
    async open(_board, _seed, extras = {}) {
      if (switchPower && extras.cutsPower) {
        await close();
        return SwitchedSerialTarget.open(path, switchPower, { ...options, ...extras });
      }
      const cable = (link ??= (await connectToProp(path)).link);
      const target = new SerialTarget(board, () => cable, extras);
      cable.removeAllListeners("line").on("line", (line) => target.reader.read(line));
      await closeOnFailure(target, () => target.start("on"));
      return target;
    },
  };
}
