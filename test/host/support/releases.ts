import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import type { FlashImage } from "../../../sim/bench/bench.ts";
import { packagePath } from "../../../support/package-files.ts";

const read = (release: number, name: string) =>
  readFileSync(packagePath(`test/data/release-${release}/memory`, name));

/** By release and the name of each flash image, what it reported after it started from that. */
export const RELEASES: Record<number, Record<string, any>> = Object.fromEntries(
  [1, 2].map((release) => [release, JSON.parse(String(read(release, "expected.json")))]),
);

export function releaseFlash(release: number, name: string): FlashImage {
  const { pages } = JSON.parse(String(gunzipSync(read(release, `${name}.json.gz`))));
  return pages.map(({ address, base64 }: any) => ({
    address,
    bytes: Buffer.from(base64, "base64"),
  }));
}
