// The only thing in the project that downloads Espruino.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { InvalidArgumentError } from "@commander-js/extra-typings";
import writeFileAtomic from "write-file-atomic";
import { BOARDS, type BoardName } from "../firmware/boards/index.ts";
import { FLASH_BYTES } from "../sim/chip/cpu/memory.ts";
import { CHIP_BOARDS, modelOf, parseImage } from "../sim/chip/models.ts";
import { cachePathOf, ESPRUINO_FILES } from "../support/espruino-files.ts";
import { subcommand } from "./options.ts";

const OFFICIAL_FOLDER = "https://www.espruino.com/binaries/";
const TIME_LIMIT_SECONDS = 120;

function parseFolder(typed: string): string {
  const folder = typed.trim().replace(/\/*$/, "/");
  if (/^https?:\/\//i.test(folder) && URL.canParse(folder)) return folder;
  throw new InvalidArgumentError("Give an address that starts with http:// or https://.");
}

/** `fetch` keeps the real reason in its error's cause, which may have only a code. */
function reasonOf(error: unknown): string {
  const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  return message || String(code);
}

async function download(url: URL): Promise<Buffer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000) });
  const { ok, status, statusText, headers, body } = response;
  if (!ok) throw new Error(`the server says ${status} ${statusText}`);
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    if ((bytes += chunk.length) > FLASH_BYTES) throw new Error("it is too big for the chip");
    chunks.push(chunk);
  }
  // Espruino publishes no checksum, so only HTTP can tell that a download was cut.
  if (!headers.has("content-length") && !headers.has("transfer-encoding")) {
    throw new Error("the server gives no length, so the file may be cut short");
  }
  return Buffer.concat(chunks);
}

async function getImage(board: BoardName, folder: string): Promise<void> {
  const { image } = modelOf(board);
  const { name, variable } = ESPRUINO_FILES[image];
  const [url, path] = [new URL(name, folder), cachePathOf(image)];
  try {
    if (existsSync(path) && parseImage(board, readFileSync(path))) {
      console.log(`${path} is already there. Delete it to get it again.`);
    } else {
      const file = await download(url);
      if (!parseImage(board, file))
        throw new Error(`it is not firmware for the ${BOARDS[board].title}`);
      mkdirSync(dirname(path), { recursive: true });
      // A reader or a second run must never meet half a file.
      await writeFileAtomic(path, file);
      console.log(`Saved ${path} (${file.length} bytes).`);
    }
    if (process.env[variable]) console.log(`  It is not used while ${variable} is set.`);
  } catch (error) {
    console.error(`stumbles: Cannot save ${url} as ${path}: ${reasonOf(error)}`);
    process.exitCode = 1;
  }
}

export const command = subcommand("get-espruino")
  .description("Download Espruino's firmware for the emulated chips.")
  .option("--from <address>", "the web folder that has the images", parseFolder, OFFICIAL_FOLDER)
  .action(async ({ from }) => {
    for (const board of CHIP_BOARDS) await getImage(board, from);
  });
