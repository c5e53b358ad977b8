// The Set up tab's side of the server. One board is set up at a time.
import { z } from "zod";
import { packagePath } from "../../support/package-files.ts";
import { ownAddresses } from "../builtin-broker/addresses.ts";
import { Refusal } from "../refusal.ts";
import { Job, type SetupParts } from "./job.ts";
import { PluggedBoard } from "./plugged-board.ts";
import type { PropRecord } from "./records.ts";
import { revokeProp } from "./replace.ts";
import type { Answer, IdleBoard, SetupView } from "./view.ts";
import { runWizard } from "./wizard.ts";

const PURPOSE = z.enum(["new", "update", "replace"]);

/** It works from any folder, and with no `stumbles` on the path. PowerShell runs no quoted program. */
function loginCommand(folder: string): string {
  const isWindows = process.platform === "win32";
  const quoted = (word: string): string =>
    isWindows ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
  const program = [isWindows ? "node" : process.execPath, packagePath("dist/lib/cli/main.js")];
  return [...program, "console", "--room-login", "--data", folder]
    .map((word) => (/^[\w./-]+$/.test(word) ? word : quoted(word)))
    .join(" ");
}

export class Setup {
  private job: Job | undefined;
  private ended: Promise<unknown> | undefined;

  constructor(private readonly parts: SetupParts) {
    if (parts.usb) parts.usb.isReplaced = (status) => parts.records.isReplaced(status);
  }

  answer(fields: Answer): void {
    if (!this.job?.answer(fields)) throw new Error("That question is no longer open.");
  }

  stop(): void {
    this.job?.stop();
  }

  remove(id: string | undefined): void {
    const record = this.recordOf(id);
    revokeProp(this.parts, record);
    this.parts.records.remove(record.id);
  }

  openBrokerTo(address: string | undefined): Promise<void> {
    if (!this.parts.builtin) throw new Error("This console does not use the built-in broker.");
    return this.parts.builtin.openTo(address);
  }

  async close(): Promise<void> {
    this.stop();
    await this.ended;
  }

  view(): SetupView {
    const { usb, records, builtin, folder } = this.parts;
    const kept = records.all.map(({ id, name, board, fate }) => {
      return { id, name, board, hasLogin: builtin?.logins.has(id) ?? false, hasBoard: !fate };
    });
    const own = { addresses: ownAddresses(), loginCommand: loginCommand(folder) };
    return {
      ports: usb?.ports ?? null,
      idle: Object.fromEntries(usb?.ports.map((port) => [port, this.idleOn(port)]) ?? []),
      kept: kept.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })),
      broker: builtin ? { port: builtin.port, address: builtin.address ?? null, ...own } : null,
      job: this.job?.view() ?? null,
    };
  }

  private idleOn(port: string): IdleBoard | undefined {
    const { usb, venue, records } = this.parts;
    const { id, standing = "prop" } = usb?.chips.get(port) ?? {};
    // Firmware 0.1.0 gave no chip, so the port is all that there is to go by.
    const old = venue.props.find((prop) => prop.needsUpdate && prop.view().usb === port);
    const name = (venue.find(`@${id}`) ?? records.find(id) ?? old)?.name;
    return name && standing !== "prop" ? { name, standing } : undefined;
  }

  private recordOf(id: string | undefined): PropRecord {
    const record = this.parts.records.all.find((record) => record.id === id);
    if (!record) throw new Refusal(404, "The console has no settings of that prop.");
    return record;
  }

  start({ port = "", purpose: asked, id }: Answer): void {
    const { usb } = this.parts;
    const purpose = PURPOSE.safeParse(asked).data;
    if (!purpose) throw new Refusal(400, `The purpose is one of ${PURPOSE.options.join(", ")}.`);
    if (this.job) throw new Error("A board is being set up already. Finish or stop that first.");
    if (!usb?.ports.includes(port)) throw new Refusal(404, "That board is no longer plugged in.");

    const board = new PluggedBoard(this.parts, usb, port);
    const replaced = purpose === "replace" ? this.recordOf(id) : undefined;
    const updated = purpose === "update" ? (board.prop ?? this.idleOn(port)) : undefined;
    if (purpose === "update" && !updated) throw new Error(`No prop answers on ${port}.`);
    board.id = updated && usb.chips.get(port)?.id;
    const name = (replaced ?? updated)?.name ?? "";
    const titles = { new: "A new prop", update: `Update ${name}`, replace: `Replace ${name}` };
    const job = (this.job = new Job(titles[purpose], board));
    this.parts.venue.report("setup");
    this.ended = runWizard({ ...this.parts, job, board, purpose, replaced }, name)
      .catch((error: Error) => {
        const problem = `A setup ended early: ${error.message}`;
        if (!job.stopped.aborted) this.parts.venue.report("setup", problem);
      })
      .finally(() => (this.job = undefined));
  }
}
