// Walks through the player, each button and LED, the color order and each clip. Every step has a
// time limit, so that no fault can trap the prop here.
import { BUTTONS, type Button } from "../engine/terms.ts";
import { clips, type Clip } from "./clips.ts";
import type { Problem, PropEvent } from "./messages.ts";
import type { Prop } from "./prop.ts";
import { DARK, withLetter } from "./show/lights.ts";

const POLL_MS = 500;
/** Long enough to try both kinds of frame on a player that is slow to start. */
const PLAYER_POLLS = 24;
const ANSWER_MS = 6000;
const PAUSE_MS = 400;
const VERDICT_MS = 4000;

/** Told by count and place, so that they read the same whatever the color order. */
function otherVerdicts(): Record<string, string> {
  return {
    player: "W----",
    card: "-WW--",
    clip: "-WWW-",
    order: "WWWW-",
  };
}

/** Gives what to do with each press. Cutting the scene ends it. */
export function runSelfTest(prop: Prop): (button: Button) => void {
  const scene = prop.scene;
  const session = prop.sessions.current;
  let onPress: ((index: number) => void) | null = null;
  const problems: Problem[] = [];
  /** Which input answered for each LED. */
  const answers: number[] = [];

  function begin(step: string, subject?: string): void {
    onPress = null;
    session.emit({ type: "check", step, subject } as PropEvent);
  }

  function awaitPlayer(look: string, polls: number, then: (works: boolean) => void): void {
    const works = scene.player.isWorking();
    if (works || !polls) then(works);
    else scene.hold(look, POLL_MS, () => awaitPlayer(look, polls - 1, then));
  }

  /** Goes on with the index of the button pressed, or -1. The time runs from the spoken prompt. */
  function ask(look: string, clip: Clip, then: (index: number) => void): void {
    function answered(index: number): void {
      scene.cut();
      onPress = null;
      scene.hold(DARK, PAUSE_MS, () => then(index));
    }
    onPress = answered;
    scene.lights.show(look);
    scene.say(clip, () => scene.hold(look, ANSWER_MS, () => answered(-1)));
  }

  function checkButton(index: number): void {
    const subject = BUTTONS[index];
    if (!subject) return checkOrder();
    begin("button", subject);
    ask(withLetter(DARK, index, "W"), subject, (pressed) => {
      answers.push(pressed);
      if (pressed < 0) {
        const problem = prop.parts.keypad.buttons[index].isClosed() ? "stuck" : "dead";
        problems.push({ problem, subject });
      } else if (pressed !== index) {
        problems.push({ problem: "swapped", subject, found: BUTTONS[pressed] });
      }
      checkButton(index + 1);
    });
  }

  /** Up, left and right each get one byte lit. Where red and green are seen gives the order. */
  function checkOrder(): void {
    const order = prop.parts.pixels.order;
    const found = ["B", "B", "B"];

    function askFor(color: "red" | "green", letter: string, then: () => void): void {
      begin("color", color);
      ask("RGB--", color, (pressed) => {
        const led = pressed < 0 ? -1 : answers.indexOf(pressed);
        if (led >= 0 && led < 3) found[order.indexOf("RGB"[led])] = letter;
        then();
      });
    }

    askFor("red", "R", () =>
      askFor("green", "G", () => {
        const isWhole = found.includes("R") && found.includes("G");
        if (isWhole && found.join("") !== order) {
          problems.push({ problem: "order", found: found.join("") });
        }
        // A faulty button explains a missing answer. Otherwise a color was not seen.
        if (!isWhole && answers.every((pressed, index) => pressed === index)) {
          problems.push({ problem: "order" });
        }
        checkClip(0);
      }),
    );
  }

  function checkClip(index: number): void {
    const subject = clips()[index];
    if (!subject) return conclude();
    // A missing clip puts the player in doubt until its next probe.
    awaitPlayer("wwwww", index ? PLAYER_POLLS : 0, (works) => {
      if (!works) {
        problems.push({
          problem: prop.faultOf["player"] === "card" ? "card" : "player",
        });
        return conclude();
      }
      begin("clip", subject);
      scene.lights.show("wwwww");
      scene.say(subject, (heard) => {
        if (!heard) problems.push({ problem: "clip", subject });
        checkClip(index + 1);
      });
    });
  }

  function conclude(): void {
    let look = "GGGGG";
    problems.forEach((found) => {
      const kind = found.problem;
      const index = BUTTONS.indexOf(found.subject as Button);
      if (kind !== "clip" && index >= 0) {
        look = withLetter(look, index, "R");
        scene.say(BUTTONS[index]);
      }
      if (kind !== "player" && kind !== "card") scene.say(kind);
    });
    session.emit({ type: "checked", problems });

    const verdicts = problems.map((found) => otherVerdicts()[found.problem]).filter(Boolean);
    scene.lights.show(look);
    scene.say(problems.length ? "silence" : "passed", () =>
      showVerdicts([look].concat(verdicts.slice(0, 2))),
    );
  }

  function showVerdicts(looks: string[]): void {
    if (looks.length) scene.hold(looks[0], VERDICT_MS, () => showVerdicts(looks.slice(1)));
    else prop.dispatch({ kind: "selftest-done" });
  }

  begin("player");
  awaitPlayer("wwwww", PLAYER_POLLS, () => {
    scene.lights.show("wwwww");
    scene.say("selftest");
    scene.say("silence", () => checkButton(0));
  });
  return (button) => onPress && onPress(BUTTONS.indexOf(button));
}
