import { expect, onTestFinished, test } from "vitest";
import { FIREFOX, launchFirefox } from "../../tools/programs/browsers.ts";
import { MOSQUITTO } from "../../tools/programs/mosquitto.ts";
import { openRoom } from "./real-room.ts";
import { openConsole, until } from "./support.ts";

test.skipIf(!FIREFOX || !MOSQUITTO)("the console works in Firefox, across a restart", async () => {
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const { app, prop, mosquitto } = await openRoom();
  const page = await browser.newPage();
  await page.goto(app.link);
  const sees = (text: string) =>
    until(async () => expect(await page.evaluate("document.body.innerText")).toContain(text));
  const click = (name: string) => page.locator(`button::-p-text(${JSON.stringify(name)})`).click();

  await sees("Next: stumble");
  await app.close();
  await sees("has lost the console's computer");
  const port = Number(new URL(app.origin).port);
  await openConsole({ broker: mosquitto.broker, folder: app.folder, port });
  await sees("1 of 1 online");
  await click("Solve");
  await click("Yes, solve it");
  await until(() => expect(prop.status().opened).toBe(true));
  await click("Games");
  await sees("Solved by staff");
});
