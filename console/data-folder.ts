// What the console keeps between runs. Only its owner may read it.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readJson } from "./untrusted.ts";

const MIN_TOKEN_LENGTH = 16;

export function openDataFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (cause) {
    const why = (cause as NodeJS.ErrnoException).code;
    throw new Error(`cannot keep data in ${folder} (${why}). Choose a folder with --data.`, {
      cause,
    });
  }
}

/** Less any byte order mark. A file that is not there is empty. */
export function readText(path: string): string {
  return existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : "";
}

/** A power cut leaves the old file or the new, never half of one. */
export function replaceFile(path: string, text: string): void {
  writeFileSync(`${path}.new`, text, { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
}

/** `advice` is for a file that cannot be read. */
export function readDataFile<Data>(path: string, shape: z.ZodType<Data>, advice: string): Data {
  const data = readJson(shape, readText(path));
  if (data) return data;
  throw new Error(`${path} is damaged, or from a newer release. ${advice}`);
}

/** A file with one entry for each prop. */
export function readPropsFile<Row>(path: string, row: z.ZodType<Row>, advice: string): Row[] {
  const shape = z.object({ version: z.literal(1), props: z.array(row) });
  return readText(path).trim() ? readDataFile(path, shape, advice).props : [];
}

export function writePropsFile(path: string, props: readonly unknown[]): void {
  replaceFile(path, JSON.stringify({ version: 1, props }));
}

/** Made once and kept, so that bookmarks and other programs' URLs outlive a restart. */
export function loadToken(folder: string, given?: string): string {
  const path = join(folder, "token");
  if (given === undefined && !existsSync(path)) {
    replaceFile(path, `${randomBytes(24).toString("base64url")}\n`);
  }
  const token = (given ?? readText(path)).trim();
  if (token.length < MIN_TOKEN_LENGTH || /[^\w-]/.test(token)) {
    const where = given === undefined ? `${path} (delete it for a new one)` : "STUMBLES_TOKEN";
    throw new Error(
      `the token in ${where} must be at least ${MIN_TOKEN_LENGTH} letters, digits, - and _.`,
    );
  }
  return token;
}
