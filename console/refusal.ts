import { createHash, timingSafeEqual } from "node:crypto";

/** An error that has its own HTTP status. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Takes the same time however much of the secret was guessed. */
export function sameSecret(offered: string, secret: string): boolean {
  const digest = (of: string): Buffer => createHash("sha256").update(of).digest();
  return timingSafeEqual(digest(offered), digest(secret));
}
