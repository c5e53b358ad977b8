import { join } from "node:path";
import PDFDocument from "pdfkit";
import { vi } from "vitest";
import { formatSettingsFile, type SettingValues } from "../../host/settings/file.ts";
import { folderWith, run } from "./scratch.ts";

/** All that `stumbles manual` prints on the pages, for an export of these settings. */
export async function wordsOfManual(settings: SettingValues, ...args: string[]) {
  const folder = folderWith({ "prop.json": formatSettingsFile(settings) });
  const files = ["--settings", join(folder, "prop.json"), "--out", join(folder, "manual.pdf")];
  const text = vi.spyOn(PDFDocument.prototype, "text");
  try {
    await run("manual", ...files, ...args);
    const isPrinted = (_, i: number) => (text.mock.contexts[i] as any).info.Title !== "draft";
    const words = text.mock.calls
      .filter(isPrinted)
      .map(([words]) => words)
      .join(" ");
    return words.replace(/ +/g, " ").replace(/ ([.,])/g, "$1");
  } finally {
    text.mockRestore();
  }
}
