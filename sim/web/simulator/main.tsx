import { render } from "preact";
import { DEFAULT_LANGUAGE } from "../../../hardware/language/messages.ts";
import { titleOf } from "../../../hardware/theme/story.ts";
import { utf8Of } from "../../../support/user-text.ts";
import type { ServedStory } from "../story-files.ts";
import { App } from "./app.tsx";
import { Instruments } from "./bench/instruments.ts";
import { commandsFor, gameInQuery, queryFor } from "./game-choice.ts";
import { listenToKeyboard } from "./prop/keyboard.ts";
import { LiveProp } from "./prop/live-prop.ts";
import { Narrator } from "./prop/narrator.ts";
import { Speaker } from "./prop/speaker.ts";

async function fetchText(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} did not load (HTTP ${response.status}).`);
  return response.text();
}

function readLink(): { commands: string[]; problem: string } {
  try {
    const commands = location.search ? commandsFor(gameInQuery(location.search)) : [];
    return { commands, problem: "" };
  } catch (cause) {
    return { commands: [], problem: `This is a random game, as the link is bad. ${cause}.` };
  }
}

/** A hidden tab has no player, and its timers run late, so the prop waits. */
function runWhileVisible(prop: LiveProp, speaker: Speaker): void {
  const follow = (): void => {
    prop.fingers.liftAll();
    if (document.hidden) prop.realtime.stop();
    else prop.realtime.start();
    speaker.stop();
  };
  document.addEventListener("visibilitychange", follow);
  // A key that is let go in another window is never reported.
  addEventListener("blur", () => prop.fingers.liftAll());
  follow();
}

function keepGameInAddress({ reports }: LiveProp): void {
  reports.messages.subscribe(({ type }) => {
    if (type !== "status" && type !== "position") return;
    const query = queryFor(reports);
    if (query !== location.search) history.replaceState(null, "", query || location.pathname);
  });
}

async function start(root: HTMLElement): Promise<void> {
  const link = readLink();
  const [bundle, sourceMap, storyText] = await Promise.all([
    // A board holds its program as bytes, and a recording's fingerprint is of those.
    fetchText("firmware/pico.js").then(utf8Of),
    // Without it, only the place of a crash is lost.
    fetchText("firmware/pico.js.map").catch(() => undefined),
    fetchText("story.json"),
  ]);
  const story = JSON.parse(storyText) as ServedStory;
  document.title = titleOf(story);
  const speaker = new Speaker();
  const clipLengths = speaker.load(story);
  // The virtual player knows the standard card, so that page need not wait for the sounds.
  const card = story.theme || story.language !== DEFAULT_LANGUAGE ? await clipLengths : undefined;

  const prop = new LiveProp(bundle, crypto.getRandomValues(new Uint32Array(1))[0], card, sourceMap);
  const instruments = new Instruments(prop);
  keepGameInAddress(prop);
  prop.warmUp(link.commands);
  const narrator = new Narrator(prop, story);
  prop.bench.onProbe((probe) => {
    if (probe.probe !== "speaker") return;
    if (probe.clip) speaker.play(probe.clip, probe.volume);
    else speaker.stop();
  });
  listenToKeyboard(prop.fingers);
  runWhileVisible(prop, speaker);

  root.replaceChildren();
  render(
    <App {...{ prop, speaker, narrator, instruments, story }} linkProblem={link.problem} />,
    root,
  );
}

const root = document.getElementById("app") as HTMLElement;
start(root).catch((error: Error) => {
  root.replaceChildren();
  render(<p class="notice problem">The prop could not start. {error.message}</p>, root);
});
