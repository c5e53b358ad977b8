import { spawnSync } from "node:child_process";
import { statfsSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { adviceFor } from "../../hardware/card/volume.ts";

vi.mock("node:child_process");
vi.mock("node:fs", () => {
  const same = (path: string) => path;
  return {
    realpathSync: Object.assign(same, { native: same }),
    statSync: (path: string) => ({ dev: path }),
    statfsSync: vi.fn(),
  };
});

const CARD = "/Volumes/Tür (1)";
const [WARNING, FINE] = ["may not read this card", "Eject the card"];

function adviceOn(platform: string, { gigabytes = 16, type = 0, mounts = "" }) {
  const real = vi.spyOn(process, "platform", "get").mockReturnValue(platform as any);
  onTestFinished(() => real.mockRestore());
  vi.mocked(statfsSync).mockReturnValue({ blocks: gigabytes * 1e6, bsize: 1000, type } as any);
  vi.mocked(spawnSync).mockReturnValue({ stdout: mounts || null } as any);
  return adviceFor(CARD);
}

test.each([
  [`/dev/disk4s1 on ${CARD} (exfat, local, nodev, nosuid, noowners, noatime, fskit)`, WARNING],
  [`/dev/disk4s1 on ${CARD.normalize("NFD")} (exfat, local)`, WARNING],
  [`exfat://disk4s1/CARD on ${CARD} (lifs, local)`, WARNING],
  [`/dev/disk4s1 on ${CARD} (hfs, local, journaled)`, WARNING],
  [`/dev/disk4s1 on ${CARD} (msdos, local, nodev, nosuid, noowners)`, FINE],
  [`msdos://disk4s1/CARD on ${CARD} (lifs, local)`, FINE],
])("on macOS, %s", (line, advice) => {
  const others = [`/dev/disk5s1 on ${CARD} 1 (exfat, local)`, "/dev/disk6s1 on /Volumes/B (msdos)"];
  const mounts = ["/dev/disk3s1s1 on / (apfs, sealed)", line, ...others, ""].join("\n");
  expect(adviceOn("darwin", { mounts })).toContain(advice);
});

test("where `mount` gives no answer, only the size counts", () => {
  expect(adviceOn("darwin", {})).toContain(FINE);
  expect(adviceOn("darwin", { gigabytes: 64 })).toContain(WARNING);
});

test("on Linux, statfs tells exFAT from FAT", () => {
  expect(adviceOn("linux", { type: 0x2011bab0 })).toContain(WARNING);
  expect(adviceOn("linux", { type: 0x4d44 })).toContain(FINE);
});
