// The file behind `stumbles bench --memory`. docs/bench.md gives its format.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import type { BoardName } from "../../firmware/boards/index.ts";
import type { FlashImage } from "./bench.ts";

const FORMAT = "stumbles-memory";
const VERSION = 1;

const headSchema = z.object({ format: z.literal(FORMAT), version: z.int() });
const bodySchema = z.object({
  board: z.string(),
  sha256: z.string(),
  pages: z.array(z.object({ address: z.int(), base64: z.base64() })),
});

type Pages = z.infer<typeof bodySchema>["pages"];

function digest(pages: Pages): string {
  const text = pages.map(({ address, base64 }) => `${address}:${base64}\n`).join("");
  return createHash("sha256").update(text).digest("hex");
}

function decode(text: string, board: BoardName): FlashImage {
  const json: unknown = JSON.parse(text);
  const head = headSchema.safeParse(json);
  if (!head.success) throw new Error("it is not a memory file");
  if (head.data.version !== VERSION) {
    throw new Error(`it has version ${head.data.version}, and this release reads ${VERSION}`);
  }
  const body = bodySchema.safeParse(json).data;
  if (!body || body.sha256 !== digest(body.pages)) throw new Error("it is damaged");
  if (body.board !== board) throw new Error(`it is for --board ${body.board}, not ${board}`);
  return body.pages.map(({ address, base64 }) => ({
    address,
    bytes: Buffer.from(base64, "base64"),
  }));
}

/** A file that is missing or empty is a new board. */
export function readMemory(path: string, board: BoardName): FlashImage {
  try {
    const text = existsSync(path) ? readFileSync(path, "utf8").trim() : "";
    return text === "" ? [] : decode(text, board);
  } catch (cause) {
    const why =
      cause instanceof SyntaxError
        ? "it is damaged, or not a memory file"
        : (cause as Error).message;
    throw new Error(`Cannot use ${path} as the board's memory: ${why}. It is unchanged.`, {
      cause,
    });
  }
}

/** Writes beside the file and renames, so that a run that is killed leaves a whole file. */
export function writeMemory(path: string, board: BoardName, image: FlashImage): void {
  const pages = image.map(({ address, bytes }) => ({
    address,
    base64: Buffer.from(bytes).toString("base64"),
  }));
  const file = { format: FORMAT, version: VERSION, board, sha256: digest(pages), pages };
  try {
    // The flash holds any WiFi and broker passwords.
    writeFileAtomic.sync(path, `${JSON.stringify(file, null, 2)}\n`, { mode: 0o600, fsync: false });
  } catch (cause) {
    throw new Error(`Cannot save the board's memory to ${path}: ${(cause as Error).message}`, {
      cause,
    });
  }
}
