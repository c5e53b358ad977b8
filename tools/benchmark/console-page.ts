import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { startConsole, type ConsoleOptions, type RunningConsole } from "../../console/start.ts";
import { launchChromium } from "../programs/browsers.ts";

type Undo = (() => unknown)[];

const JOIN_TIMEOUT_MS = 90_000;

/** Gives `work` a folder, and a list of what to undo when it ends. */
export async function withScratch<T>(work: (folder: string, undo: Undo) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "stumbles-console-"));
  const undo: Undo = [() => rmSync(folder, { recursive: true })];
  try {
    return await work(folder, undo);
  } finally {
    for (const step of undo.reverse()) await step();
  }
}

export async function openConsole(
  options: Pick<ConsoleOptions, "folder" | "broker" | "builtin">,
  undo: Undo,
): Promise<RunningConsole> {
  const running = await startConsole({ host: "127.0.0.1", port: 0, ...options });
  undo.push(running.close);
  return running;
}

/** The console in Chromium, once all its props are online. */
export async function openPage(running: RunningConsole, props: number, undo: Undo): Promise<Page> {
  const browser = await launchChromium();
  undo.push(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.goto(running.link);
  await page.getByText(`${props} of ${props} online`).waitFor({ timeout: JOIN_TIMEOUT_MS });
  return page;
}
