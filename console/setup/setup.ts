// The Set up tab's side of the server. One board is set up at a time.
import { networkInterfaces } from "node:os";
import { z } from "zod";
import { Refusal } from "../refusal.ts";
import { Job, type SetupParts } from "./job.ts";
import { PluggedBoard } from "./plugged-board.ts";
import type { PropRecord } from "./records.ts";
import { revokeProp } from "./replace.ts";
import type { Answer, SetupView } from "./view.ts";
import { runWizard } from "./wizard.ts";

const PURPOSE = z.enum(["new", "update", "replace"]);

function ownAddresses(): string[] {
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address);
}

export class Setup {
  private job: Job | undefined;
  private ended: Promise<unknown> | undefined;

  constructor(private readonly parts: SetupParts) {}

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
    const { usb, records, builtin } = this.parts;
    const kept = records.all.map(({ id, name, board }) => {
      return { id, name, board, hasLogin: builtin?.logins.has(id) ?? false };
    });
    return {
      ports: usb?.ports ?? null,
      kept: kept.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })),
      broker: builtin
        ? { port: builtin.port, address: builtin.address ?? null, addresses: ownAddresses() }
        : null,
      job: this.job?.view ?? null,
    };
  }

  private recordOf(id: string | undefined): PropRecord {
    const record = this.parts.records.find(id);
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
    const updated = purpose === "update" ? board.prop : undefined;
    if (purpose === "update" && !updated) throw new Error(`No prop answers on ${port}.`);
    board.id = updated?.status.id;
    const name = (replaced ?? updated)?.name ?? "";
    const titles = { new: "A new prop", update: `Update ${name}`, replace: `Replace ${name}` };
    const job = (this.job = new Job(titles[purpose]));
    this.ended = runWizard({ ...this.parts, job, board, purpose, replaced }, name)
      .catch((error: Error) => {
        const problem = `A setup ended early: ${error.message}`;
        if (!job.stopped.aborted) this.parts.venue.report("setup", problem);
      })
      .finally(() => (this.job = undefined));
  }
}
