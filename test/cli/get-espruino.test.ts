import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findEspruino } from "../../support/espruino-files.ts";
import { contentsOf, folderWith, run } from "../hardware/scratch.ts";

const [PICO, WIFI] = ["pico_1r3", "wifi"].map(
  (board) => `simon-stumbles/espruino/espruino_2v29_${board}.bin`,
);

/** A vector table, and a little more. */
function image(stackTop: number, start: number) {
  return Buffer.from(Uint32Array.of(stackTop, start, 1, 2, 3).buffer).toString("latin1");
}
const GOOD = { [PICO]: image(0x20018000, 0x08010201), [WIFI]: image(0x20020000, 0x08020201) };

type Answer = (response: ServerResponse) => void;
const send = (file: string) => (response: ServerResponse) => response.end(file, "latin1");

/** A cache with these files, and a server that has the WiFi's image and answers so for the Pico's. */
async function setUp(answer: Answer, files: Record<string, string> = {}) {
  const cache = folderWith(files);
  vi.stubEnv("XDG_CACHE_HOME", cache).stubEnv("ESPRUINO_PICO_BIN", "");
  const complaints = vi.spyOn(console, "error").mockImplementation(() => {});
  const asked: unknown[] = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    (url!.includes("pico") ? answer : send(GOOD[WIFI]))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
    complaints.mockRestore();
    vi.unstubAllEnvs();
    process.exitCode = 0;
  });
  const from = ` HTTP://127.0.0.1:${(server.address() as AddressInfo).port}/images `;
  const get = () => run("get-espruino", "--from", from);
  return { cache, asked, get, said: () => complaints.mock.calls.join("\n") };
}

test("it saves both images where they are looked for, and only once", async () => {
  const { cache, asked, get, said } = await setUp(send(GOOD[PICO]));
  expect(findEspruino("pico")).toBeUndefined();
  await get();
  expect(await get()).toContain("already there");
  expect(asked).toEqual(["/images/espruino_2v29_pico_1r3.bin", "/images/espruino_2v29_wifi.bin"]);
  expect([contentsOf(cache), said()]).toEqual([GOOD, ""]);
  expect(findEspruino("pico")).toBe(join(cache, PICO));
  vi.stubEnv("ESPRUINO_PICO_BIN", "missing.bin");
  expect(findEspruino("pico")).toBe("missing.bin");
});

test("two runs at once replace a file that is no image", async () => {
  const { cache, get, said } = await setUp(send(GOOD[PICO]), { [PICO]: "junk" });
  await Promise.all([get(), get()]);
  expect([contentsOf(cache), said()]).toEqual([GOOD, ""]);
});

test.for<[string, Answer, string]>([
  ["a 404", (response) => response.writeHead(404).end(), "404 Not Found"],
  ["a web page", send("<!doctype html>Sorry"), "not firmware for the Espruino Pico"],
  ["the other board's image", send(GOOD[WIFI]), "not firmware for the Espruino Pico"],
  ["too much", send(GOOD[PICO].padEnd(600_000)), "too big"],
  [
    "a cut download",
    (response) => response.write(GOOD[PICO], "latin1", () => response.destroy()),
    "other side closed",
  ],
  [
    "a file of no stated length",
    (response) => response.socket!.end(`HTTP/1.0 200 OK\r\n\r\n${GOOD[PICO]}`, "latin1"),
    "may be cut short",
  ],
])("%s is named, and not saved", async ([, answer, reason]) => {
  const { cache, get, said } = await setUp(answer);
  await get();
  expect([process.exitCode, said()]).toEqual([1, expect.stringContaining(reason)]);
  expect(contentsOf(cache)).toEqual({ [WIFI]: GOOD[WIFI] });
});

test("a folder that cannot be made is named", async () => {
  const { cache, get, said } = await setUp(send(GOOD[PICO]), { "simon-stumbles": "a file" });
  await get();
  expect([process.exitCode, said()]).toEqual([1, expect.stringContaining(join(cache, PICO))]);
});
