// The built page in Chromium, on a clock that the test moves.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { staticFiles } from "../../../sim/web/static-files.ts";
import { POSITIONS, type Flash } from "../../../firmware/engine/index.ts";
import { launchChromium } from "../../../tools/programs/browsers.ts";

/** The page has to work from any folder of any host. */
const FOLDER = "/some/folder";

export const PHONE = { viewport: { width: 320, height: 700 }, hasTouch: true, isMobile: true };

export class Visitor {
  constructor(readonly page: Page) {}

  async wait(ms: number) {
    for (let left = ms; left > 0; left -= 1000) {
      await this.page.clock.fastForward(Math.min(left, 1000));
    }
    // One more tick brings the answers to what the page asked in the last.
    await this.page.clock.fastForward(100);
  }

  async until(condition: () => Promise<unknown>) {
    for (let ms = 0; !(await condition()); ms += 400) {
      if (ms > 60_000) throw new Error(`Waited a minute at: ${await this.text("main")}`);
      await this.wait(400);
    }
  }

  dome(button: string) {
    return this.page.locator(`[data-button=${button}]`);
  }

  /** No time passes between down and up, as the clock stands still. */
  async press(button: string) {
    await this.dome(button).click({ force: true });
    await this.wait(500);
  }

  async click(name: string, role: "button" | "switch" = "button") {
    await this.page.getByRole(role, { name, exact: true }).click({ force: true });
    await this.wait(50);
  }

  async choose(label: string, value: string) {
    await this.page.getByLabel(label, { exact: true }).selectOption(value);
    await this.wait(100);
    await this.wait(100);
  }

  chosen(...labels: string[]) {
    return Promise.all(
      labels.map((label) => this.page.getByLabel(label, { exact: true }).inputValue()),
    );
  }

  async reload() {
    await this.page.reload();
    await this.page.locator("main").waitFor();
  }

  async type(command: string) {
    await this.page.getByLabel("Command").fill(command);
    await this.page.keyboard.press("Enter");
    await this.wait(50);
  }

  async text(selector: string) {
    return (await this.page.locator(selector).allTextContents()).join("\n");
  }

  /** By the buttons' labels, such as "Up, red". */
  async colors() {
    const labels = POSITIONS.map((position) => this.dome(position).getAttribute("aria-label"));
    return (await Promise.all(labels)).map((label) => label!.split(", ")[1]);
  }

  async layout() {
    return (await this.colors()).map((color) => color[0].toUpperCase()).join("");
  }

  announcements() {
    return this.page.locator("[role=log] p").allTextContents();
  }

  /** Waits for that flash's caption. */
  async flash(number: number) {
    const caption = new RegExp(`^Flash ${number} (\\w+) “(\\w+)”$`, "i");
    let seen: RegExpExecArray | null = null;
    await this.until(
      async () => (seen = caption.exec((await this.text(".caption")).toLowerCase())),
    );
    return { color: seen![1], word: seen![2] } as Flash;
  }
}

/** Serves the built page while the file's tests run. The result gives its address. */
export function useServer(extra?: () => Promise<Map<string, Buffer>>) {
  const server = createServer((request, response) => {
    request.url = request.url!.startsWith(FOLDER) ? request.url!.slice(FOLDER.length) : "/outside";
    serve(request, response);
  });
  let serve: ReturnType<typeof staticFiles>;
  beforeAll(async () => {
    serve = staticFiles("simulator", await extra?.());
    await once(server.listen(0, "127.0.0.1"), "listening");
  });
  afterAll(() => void server.close());
  return (query = "") =>
    `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}/${query}`;
}

export function useSimulator(extra?: () => Promise<Map<string, Buffer>>) {
  const urlOf = useServer(extra);
  let browser: Browser;
  const errors: string[] = [];

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  return async (query = "", options: BrowserContextOptions = {}) => {
    const viewport = { width: 900, height: 760 };
    const page = await browser.newPage({ viewport, reducedMotion: "reduce", ...options });
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("response", (response) => response.ok() || errors.push(response.url()));
    // The page draws its board's seed from here, so each run of a test is the same.
    await page.addInitScript("crypto.getRandomValues = (array) => array.fill(1)");
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.goto(urlOf(query));
    await page.locator("main").waitFor();
    return new Visitor(page);
  };
}
