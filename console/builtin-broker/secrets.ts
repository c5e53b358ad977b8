// secrets.json: the broker's logins and the WiFi passwords. Only its owner may read it.
import { createHash, randomBytes } from "node:crypto";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readText, replaceFile } from "../data-folder.ts";
import { NAME, readJson } from "../untrusted.ts";

export const ROOM_USER = "room";

const FILE = z.object({
  version: z.literal(1),
  /** This computer's address on the props' network, once the owner has opened the broker to it. */
  address: z.ipv4().optional(),
  roomPassword: z.string().min(16).optional(),
  /** A prop's password is kept by the prop alone. */
  logins: z.array(z.object({ user: z.string(), name: NAME, digest: z.string() })),
  /** The last one used comes first. */
  networks: z.array(z.object({ ssid: z.string(), password: z.string() })),
});

type Stored = z.infer<typeof FILE>;

export const newPassword = (): string => randomBytes(16).toString("hex");

/** A password is 128 random bits, so it needs no salt and no slow hash. */
export const digestOf = (password: string): string =>
  createHash("sha256").update(password).digest("hex");

export class Secrets {
  readonly #path: string;
  #stored: Stored = { version: 1, logins: [], networks: [] };

  constructor(folder: string) {
    this.#path = join(folder, "secrets.json");
    if (!existsSync(this.#path)) return;
    // A copy from a backup may have come back readable by all.
    chmodSync(this.#path, 0o600);
    const advice =
      "Put back a copy, or move it away and give each WiFi prop and your room software a new login.";
    const stored = readJson(FILE, readText(this.#path));
    if (!stored) throw new Error(`${this.#path} is damaged, or from a newer release. ${advice}`);
    this.#stored = stored;
  }

  get stored(): Readonly<Stored> {
    return this.#stored;
  }

  /** A change that cannot be saved is not made. */
  change(changes: Partial<Stored>): void {
    // In the order above, so that a line can be deleted by hand and leave no stray comma.
    const stored = FILE.parse({ ...this.#stored, ...changes });
    replaceFile(this.#path, `${JSON.stringify(stored, null, 2)}\n`);
    this.#stored = stored;
  }
}

export function describeRoomLogin(folder: string): string {
  const { roomPassword } = new Secrets(folder).stored;
  if (roomPassword) return `User: ${ROOM_USER}\nPassword: ${roomPassword}`;
  throw new Error(`the built-in broker has not run in ${folder}. Start it once, or check --data.`);
}
