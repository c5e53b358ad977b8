import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { standBy } from "../../console/demo/blank-board.ts";
import { withProp } from "../../host/settings/prop.ts";
import { CHROMIUM } from "../../tools/programs/browsers.ts";
import { SOCAT } from "../support/pty.ts";
import { start, stumbles } from "../support/stumbles.ts";
import { useChromium } from "./real-room.ts";
import { WIFI, lockMoves, lowRelay, usbSocket } from "./setup-support.ts";
import { PROPS_ADDRESS, openClient, scratchFolder, takePort, until } from "./support.ts";

const openPage = useChromium();
const it = test.skipIf(!CHROMIUM || !SOCAT || !PROPS_ADDRESS);

it("a blank board becomes a room prop, and is helped, solved and replaced", async () => {
  const usb = usbSocket();
  const desk = await usb.plugBlank(lowRelay("wifi"));
  const data = ["--data", scratchFolder()];
  const { port, release } = await takePort();
  await release();
  const ports = ["--usb", usb.path, "--port", "0", "--broker-port", `${port}`];
  const running = start(["console", ...data, ...ports]);
  onTestFinished(() => void running.child.kill("SIGKILL"));
  await until(() => expect(running.printed()).toContain("Ctrl-C"));
  const { page, click, sees } = await openPage(running.printed().match(/http\S+/)![0]);
  const served: Promise<string>[] = [];
  page.on("response", (response) => served.push(response.text().catch(() => "")));
  const choose = (name: RegExp) => page.getByLabel(name).check();

  await sees("No props yet");
  await click("Set up");
  await sees("listens on this computer alone");
  await click("Set up as a new prop");
  await sees("What switches the lock?");
  await choose(/switches on low/);
  await click("Upload");
  await sees("The prop's name");
  await page.getByLabel("The prop's name").fill("crypt");
  await click("Next");
  await sees("Which lock does it open?");
  expect(await page.locator(":checked").count()).toBe(0);
  await choose(/Maglock/);
  await click("Next");
  await choose(/Medium Recommended for first-timers/);
  await click("Next");

  await sees("A WiFi prop cannot reach the broker yet");
  await page.getByLabel("This computer's address").fill(PROPS_ADDRESS!);
  await click("Open the broker to that network");
  await page.getByText("cannot reach the broker yet").waitFor({ state: "detached" });
  await page.getByLabel("WiFi network").fill(WIFI["wifi-ssid"]);
  await page.getByLabel("WiFi password").fill(WIFI["wifi-password"]);
  await click("Join");

  await sees("Stand by the prop");
  standBy(desk.bench);
  desk.pace.speed = 10;
  await click("Start the self-test");
  await sees("opens the maglock");
  desk.pace.speed = 3;
  expect(lockMoves(desk)).toEqual([]);
  await choose(/The lock is shut/);
  await click("Open the lock");
  await sees("Did the lock open");
  expect(lockMoves(desk)).toEqual([true, false]);
  await click("Yes");
  await sees("crypt is set up.");
  await click("Finish");

  // From here on it is reached by WiFi alone.
  await desk.unplug();
  desk.pace.speed = 1;
  await click("Props");
  await sees("No board at");
  await sees("Next: stumble");
  desk.bench.step({ tap: "stumble" });
  await sees("In play");
  await click("Help the team");
  await click("Skip this stage");
  await sees("Done: Skip this stage");
  await click("Close");
  await click("Solve");
  await click("Yes, solve it");
  await sees("Solved by staff");
  expect(lockMoves(desk)).toEqual([true, false, true]);

  const spare = await usb.plugBlank(lowRelay("wifi"));
  await click("Set up");
  await page.getByLabel("The prop to replace").selectOption({ label: "crypt (online)" });
  await sees("with a login");
  await click("Replace");
  await sees("This board gets the name");
  await click("Upload");
  await sees("crypt is still online");
  await click("Yes, go on");
  await sees("Stand by the prop");
  await click("Skip");
  await sees("opens the maglock");
  await click("Skip");
  await sees("The old board's login is revoked");
  await click("Finish");
  await spare.unplug();
  await click("Props");
  await sees("Waiting");
  await sees("1 of 1 online");
  await desk.plug();
  await withProp(desk.path, (link) =>
    until(async () => expect(await link.ask("status")).toMatchObject({ refusal: "login" })),
  );

  // Room software opens the spare, whose relay is driven as the old one's was.
  const password = (await stumbles("console", "--room-login", ...data)).out.match(
    /Password: (\w+)/,
  )![1];
  const { client } = await openClient(`mqtt://${PROPS_ADDRESS}:${port}`, {
    username: "room",
    password,
  });
  expect(lockMoves(spare)).toEqual([]);
  client.publish("stumbles/crypt/command", "solve");
  await sees("Solved by staff");
  expect(lockMoves(spare)).toEqual([true]);
  expect(spare.storage().read("stumbles.json")).toBe(desk.storage().read("stumbles.json"));

  running.child.kill("SIGTERM");
  const { code, out, err } = await running.exited;
  expect(code).toBe(0);
  const files = readdirSync(data[1], { recursive: true, withFileTypes: true }).filter(
    (it) => it.isFile() && it.name !== "secrets.json",
  );
  const texts = files.map((it) => readFileSync(join(it.parentPath, it.name), "utf8"));
  const everything = [out, err, ...texts, ...(await Promise.all(served))].join();
  expect(everything).toContain(WIFI["wifi-ssid"]);
  expect(everything).not.toContain(WIFI["wifi-password"]);
  // The broker's passwords are 32 hex digits.
  expect(everything).not.toMatch(/\b[0-9a-f]{32}\b/);
});
