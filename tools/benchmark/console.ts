// How long a press takes to reach the screen, with many props in play on the built-in broker.
import { fork, type ChildProcess } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { BuiltinBroker } from "../../console/builtin-broker/builtin-broker.ts";
import { roomSettings } from "../../console/demo/virtual-prop.ts";
import { openConsole, openPage, withScratch } from "./console-page.ts";
import type { Press } from "./console-props.ts";
import type { Figure } from "./figure.ts";

const PROPS = 50;
const PRESSES_EACH = 30;

/** Runs in the page. After each frame is painted, notes what the cards that changed in it show. */
function watchCards(): void {
  const shown: Press[] = [];
  const changed = new Set<Element>();
  Object.assign(window, { shown });
  new MutationObserver((mutations) => {
    const frameIsDue = changed.size > 0;
    for (const { target } of mutations) {
      const card = (target instanceof Element ? target : target.parentElement)?.closest("article");
      if (card) changed.add(card);
    }
    if (frameIsDue) return;
    requestAnimationFrame(() => {
      const cards = [...changed].map((card) => ({
        prop: card.ariaLabel ?? "",
        t: Number(card.querySelector(".last-press")?.getAttribute("data-t")),
        stage: Number(card.querySelector(".stage b")?.textContent),
        strikes: Number(card.querySelector(".strikes b")?.textContent),
        colors: card.querySelector(".panel")?.textContent ?? "",
        solved: card.querySelector(".pill")?.textContent === "Solved",
      }));
      changed.clear();
      // A task that is queued from here runs once the frame has been drawn.
      setTimeout(() => shown.push(...cards.map((card) => ({ ...card, atMs: Date.now() }))));
    });
  }).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
  });
}

/** The card has to show the press, and also all that came of it. */
function shows(card: Press, press: Press): boolean {
  return (
    card.prop === press.prop &&
    card.t === press.t &&
    card.stage === press.stage &&
    card.strikes === press.strikes &&
    (press.solved ? card.solved : card.colors === press.colors)
  );
}

function nextMessage<T>(child: ChildProcess): Promise<T> {
  return new Promise((resolve, reject) => {
    child.once("message", (message) => resolve(message as T));
    child.once("exit", () => reject(new Error("The virtual props stopped.")));
  });
}

/** Takes about a minute, and needs Chromium. */
export async function measureConsole(): Promise<Figure[]> {
  const script = fileURLToPath(new URL("console-props.ts", import.meta.url));
  return withScratch(async (folder, undo) => {
    const running = await openConsole({ folder, builtin: { port: 0, prefix: "stumbles" } }, undo);
    const { port, logins } = running.builtin as BuiltinBroker;
    const names = Array.from({ length: PROPS }, (_, index) => `prop-${index + 1}`);
    const settings = names.map((name) => roomSettings(name, port));
    const plan = [JSON.stringify(settings), `${PRESSES_EACH}`];
    const venue = fork(script, plan, { execArgv: ["--import", "tsx"] });
    undo.push(() => venue.kill());
    const ids = await nextMessage<string[]>(venue);
    venue.send(ids.map((id, index) => logins.issue(id, names[index])));
    const page = await openPage(running, PROPS, undo);
    await page.evaluate(watchCards);
    venue.send("play");
    const presses = await nextMessage<Press[]>(venue);
    const shown = await page.evaluate<Press[]>("shown");
    if (presses.length !== PROPS * PRESSES_EACH) throw new Error("A prop missed a press.");

    const delaysMs = presses
      .map((press) => (shown.find((card) => shows(card, press))?.atMs ?? Infinity) - press.atMs)
      .sort((a, b) => a - b);
    const percentile = (share: number): number => delaysMs[Math.ceil(share * delaysMs.length) - 1];
    const name = `console: press to screen, 99% of ${delaysMs.length} on ${PROPS} props`;
    return [
      // Infinite if more than one event in a hundred never showed.
      { name, value: percentile(0.99), unit: "ms", atMost: 250 },
      { name: "console:   median", value: percentile(0.5), unit: "ms" },
      { name: "console:   worst", value: percentile(1), unit: "ms" },
    ];
  });
}
