// Set up's last screen, and Ready check, say what is true of the prop now.
import { expect, test } from "vitest";
import { CHROMIUM } from "../../tools/programs/browsers.ts";
import { SOCAT } from "../support/pty.ts";
import { useChromium } from "./real-room.ts";
import { WIFI, addCrypt, openSetup, usbSocket } from "./setup-support.ts";
import { PROPS_ADDRESS } from "./support.ts";

const openPage = useChromium();
const it = test.skipIf(!CHROMIUM || !SOCAT || !PROPS_ADDRESS);

it("the last screen lists the tests that failed and were then skipped", async () => {
  const { desk, app } = await addCrypt("pico");
  desk.pace.speed = 30;
  expect(await app.answer("selftest")).toContain("No button answered");
  desk.pace.speed = 3;
  await app.answer("selftest", { choice: "skip" });
  await app.answer("locktest", { isShut: "on" });
  await app.answer("lock-verdict", { choice: "still" });
  await app.answer("locktest", { choice: "skip" });
  const { page, sees } = await openPage(`${app.link}&tab=setup`);
  await sees("crypt is not ready.");
  await sees("The self-test failed. No button answered.");
  await sees("The lock test failed. The lock did not open.");
  await sees("Leave its USB cable in");
  expect(await page.getByText(/skipped|is set up/).count()).toBe(0);
});

it("the last screen has the notices of the upload and of its config file", async () => {
  const usb = usbSocket();
  const desk = await usb.plugBlank();
  desk.tamper = (line) =>
    line.replace("process.env}", 'Object.assign({},process.env,{VERSION:"2v99"})}');
  const app = await openSetup(usb.path);
  await app.start("new");
  const config = "settings:\n  wifi-password: abcdefgh #1 def\n";
  expect(await app.answer("upload", { relay: "high", config, configName: "my.yaml" })).toBe("");
  await app.answer("name", { name: "crypt" });
  await app.answer("lock", { lock: "held" });
  await app.answer("difficulty", { difficulty: "hard" });
  await app.answer("wifi", { choice: "cable" });
  await app.answer("selftest", { choice: "skip" });
  await app.answer("locktest", { choice: "skip" });
  const { sees } = await openPage(`${app.link}&tab=setup`);
  await sees("Espruino 2v99 is newer than");
  await sees("my.yaml: line 2: the # starts a comment");
});

it("the last screen and Ready check follow the network, and Remove warns of a game", async () => {
  const { desk, app, id } = await addCrypt("wifi");
  await app.post("broker", { address: PROPS_ADDRESS });
  await app.answer("wifi", WIFI);
  await app.answer("selftest", { choice: "skip" });
  await app.answer("locktest", { choice: "skip" });
  const { page, sees, click } = await openPage(`${app.link}&tab=setup`);
  const promises = () => page.getByText(/no longer needs|is set up/).count();
  await sees("no longer needs this computer's cable");
  await sees("The self-test was skipped.");
  expect(await page.locator(".notice.good").count()).toBe(0);

  await app.post("broker", { address: "127.0.0.3" });
  await sees("finds no broker at the address");
  expect(await promises()).toBe(0);
  await app.post("broker", { address: PROPS_ADDRESS });
  await sees("no longer needs this computer's cable");

  await click("Finish");
  await app.venue.find("crypt")!.run("press stumble");
  await desk.unplug();
  await click("Remove");
  await sees("A game is under way on it, at stage 1 of 5");
  await click("Cancel");
  await desk.plug();
  await app.onCable("crypt");
  await app.venue.find("crypt")!.run("reset");

  app.builtin!.logins.revoke(id);
  await click("Ready check");
  await sees("does not take its login. Only its USB cable reaches it.");
  await sees("1 of 1 not ready");
});
