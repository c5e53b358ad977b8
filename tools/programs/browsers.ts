import { chromium, type Browser } from "playwright-core";
import { launch, type Browser as Firefox } from "puppeteer-core";
import { findProgram } from "./find-program.ts";

export const CHROMIUM =
  process.env.CHROMIUM_BIN ?? findProgram("chromium", "chromium-browser", "google-chrome");
export const FIREFOX = process.env.FIREFOX_BIN ?? findProgram("firefox-esr", "firefox");

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
}

/** Playwright cannot drive a stock Firefox. Puppeteer talks WebDriver BiDi to it. */
export function launchFirefox(): Promise<Firefox> {
  return launch({ browser: "firefox", executablePath: FIREFOX, timeout: 120_000 });
}
