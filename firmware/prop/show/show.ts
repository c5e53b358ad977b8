// What players see and hear in each state.
import type { Result } from "../../engine/rules.ts";
import { BUTTONS, colorAt, type Button, type Layout } from "../../engine/terms.ts";
import { folderOf, type AnyClip, type Clip } from "../clips.ts";
import type { StateName, Warning } from "../messages.ts";
import { hasAid, type Sessions } from "../session.ts";
import * as animations from "./animations.ts";
import { announce, endRound } from "./announcer.ts";
import { loopFlashes } from "./flash-loop.ts";
import { DARK, STUMBLE_INDEX, brightLook, restLook, withLetter } from "./lights.ts";
import type { Scene } from "./scene.ts";
import { blinkScore, scoreClips } from "./score.ts";

export const SHUFFLE_MS = 380;
/** After a strike, presses are ignored until this long passes with no new one. */
export const STRIKE_QUIET_MS = 1000;

const PRESS_MS = 280;
/** From the press that clears a stage: time to read the colors before the dial hides them. */
const PROGRESS_AT_MS = 500;
/** From the press that opens a stage to its first flash. */
const LEAD_IN_MS = 1550;
const OPTION_MS = 2000;
/** From power-on. A long count of blinks would put off the words that go with it. */
const PLAYER_UP_MS = 5000;
/** With a slower player than this, the stage's chime would hold up its first flash. */
const MAX_CHIME_LATENCY_MS = 250;

interface JudgedPress {
  readonly button: Button;
  /** As it was before the press. */
  readonly layout: Layout;
  readonly result: Result;
}

/** What led to a state. After a timeout the sound plays on, and null calls for no ceremony. */
export type Cue = JudgedPress | "timeout" | "ended" | null;

type OwedClip = "resumed" | "intro" | "newgame";

export interface Show {
  enter(state: StateName, cue: Cue): void;
  /** Whether the ceremony that led to the state, and any score, is over. A stall can put that off. */
  hasSettled(): boolean;
  /** Speaks a press before it is judged, which takes the chip a while. */
  acknowledge(button: Button): void;
  warn(warning: Warning): void;
  /** Has the prop say this as it waits, once the player is up, unless the team starts first. */
  owe(clip: OwedClip): void;
  /** A team that cheers misses the clue. Nothing happens while the prop is still talking. */
  repeatClue(): void;
  repeatScore(): void;
  /** Says and shows a setting that a held button has changed. */
  option(name: Clip, value: Clip): void;
  /** Follows a change of settings or aids. */
  restyle(): void;
  redraw(): void;
}

export function createShow(scene: Scene, sessions: Pick<Sessions, "current">): Show {
  const lights = scene.lights;
  let shown: StateName = "booting";
  let hasSettled = false;
  let isStageCleared = false;
  let owed: OwedClip | null = null;
  let isRuleSetOwed = false;
  let isTalking = false;

  function rest(): string {
    return restLook(sessions.current.match.game.layout);
  }

  function restyle(): void {
    const session = sessions.current;
    const language = session.match.teamLanguage ?? session.settings.language;
    scene.player.setVoice(session.settings.volume, folderOf(language));
    // The color-blind palette mixes its primaries, which the self-test has to tell apart.
    lights.restyle(
      session.settings.brightness,
      shown !== "selftest" && hasAid(session, "colorblind"),
    );
  }

  function invite(): void {
    const session = sessions.current;
    const ruleSet = session.match.game.ruleSet;
    const isDue = shown === (owed === "resumed" ? "waiting" : "dealt");
    if (owed && isDue && announce(scene, owed)) owed = null;
    // A room's sheet has its own table, but a tabletop's manual has twelve.
    const tellsRuleSet =
      session.settings.mode === "tabletop" &&
      (ruleSet > 1 || session.settings["rule-set"] === "random");
    if (tellsRuleSet && isRuleSetOwed && announce(scene, "ruleset")) {
      isRuleSetOwed = false;
      scene.say(`n${ruleSet}`);
    }
    scene.animate(animations.breath(lights, rest()), () => {
      const awaitsPlayer = isRuleSetOwed && session.reporter.uptimeMs() < PLAYER_UP_MS;
      if (!tellsRuleSet || awaitsPlayer) return invite();
      const look = withLetter(rest(), STUMBLE_INDEX, "-");
      scene.animate(animations.count(look, STUMBLE_INDEX, ruleSet), invite);
    });
  }

  /** Nothing here depends on whether a stumble is owed. */
  function play(sincePressMs: number): void {
    const session = sessions.current;
    const game = session.match.game;
    if (game.answered) return scene.hold(rest(), 0);
    if (!isStageCleared)
      return /* @__NOINLINE__ */ loopFlashes(scene, session, LEAD_IN_MS - sincePressMs);
    isStageCleared = false;
    scene.hold(withLetter(rest(), STUMBLE_INDEX, "G"), PROGRESS_AT_MS - sincePressMs, () =>
      scene.animate(animations.progress(lights, (game.stage - 1) / game.flashes.length), () =>
        play(PROGRESS_AT_MS + animations.PROGRESS_MS),
      ),
    );
  }

  /** The scene that lasts for as long as the state does. */
  function carryOn(sincePressMs: number): void {
    const takesPresses = shown === "playing" || shown === "waiting" || shown === "dealt";
    hasSettled = true;
    if (shown === "playing") play(sincePressMs);
    else if (takesPresses) invite();
    else if (shown === "struck") scene.hold("RRRRR", 0);
    else scene.hold(shown === "solved" ? "WWWWW" : shown === "failed" ? "rrrrr" : DARK, 0);
    lights.arm(takesPresses ? sessions.current.match.game.layout : null);
  }

  function hasScore(): boolean {
    return sessions.current.settings.mode === "tabletop" && sessions.current.match.started;
  }

  function showScore(): void {
    hasSettled = false;
    blinkScore(scene, sessions.current.match, () => carryOn(0));
  }

  /** One at a time, to leave room for what staff have it say. Silence marks the end. */
  function talk(clips: AnyClip[]): void {
    isTalking = true;
    const clip = clips.shift();
    scene.say(clip ?? "silence", (heard) => (clip && heard ? talk(clips) : (isTalking = false)));
  }

  function showEnding(): void {
    const settle = (): void => {
      if (hasScore() && hasAid(sessions.current, "wordlights")) showScore();
      else carryOn(0);
    };
    if (shown === "solved") scene.animate(animations.victory(lights, rest()), settle);
    else scene.hold("RRRRR", STRIKE_QUIET_MS, settle);
  }

  function sayEnding(): void {
    endRound(scene, true);
    lights.warn(false);
    scene.say(shown === "solved" ? "solved" : "failed");
    if (shown === "solved") scene.say("clue");
    talk(hasScore() ? scoreClips(sessions.current.match) : []);
  }

  function showPress(press: JudgedPress): void {
    const result = press.result;
    const index = BUTTONS.indexOf(press.button);
    const lit = brightLook(press.layout, index);
    const hasEnded = shown === "solved" || shown === "failed";
    if (result !== "ignored") owed = null;
    isStageCleared = result === "stage";
    // The machine ignores a second tap of it, which must not look like a press.
    if (isStageCleared) lights.disarm(index, SHUFFLE_MS);

    if (
      press.button !== "stumble" &&
      result === "ignored" &&
      hasAid(sessions.current, "colorblind")
    ) {
      scene.say(colorAt(press.layout, press.button));
    }
    if (result === "strike") scene.say("strike");
    if (isStageCleared && scene.player.latencyMs() < MAX_CHIME_LATENCY_MS) scene.say("stage");
    if (hasEnded) sayEnding();
    endRound(scene);

    if (hasEnded || shown === "struck" || shown === "shuffling") lights.arm(null);
    if (shown === "shuffling") {
      // The state's timeout ends this.
      const swirl = animations.swirl(lit, rest());
      scene.hold(lit, SHUFFLE_MS - animations.SWIRL_MS, () => {
        lights.prepare(sessions.current.match.game.layout);
        scene.animate(swirl, () => {});
      });
    } else if (hasEnded || shown === "struck") {
      scene.hold(lit, PRESS_MS, hasEnded ? showEnding : () => carryOn(0));
    } else {
      scene.hold(lit, PRESS_MS - animations.FADE_MS, () =>
        scene.animate(animations.fade(lights, lit, index), () => carryOn(PRESS_MS)),
      );
    }
  }

  return {
    enter(state, cue) {
      shown = state;
      hasSettled = false;
      if (cue === "timeout") return carryOn(SHUFFLE_MS);
      if (cue && cue !== "ended") return showPress(cue);
      scene.cut();
      endRound(scene, true);
      isStageCleared = isTalking = false;
      isRuleSetOwed = true;
      restyle();
      lights.warn(false);
      if (!cue) return carryOn(0);
      lights.arm(null);
      showEnding();
      sayEnding();
    },
    hasSettled: () => hasSettled,
    acknowledge(button) {
      scene.cut();
      const game = sessions.current.match.game;
      if (button !== "stumble" || game.stumbleOwed || game.phase === "ready") scene.say(button);
    },
    warn(warning) {
      lights.warn(true);
      announce(scene, warning);
      sessions.current.emit({ type: "warning", of: warning });
    },
    owe(clip) {
      owed = clip;
    },
    repeatClue() {
      if (!isTalking) talk(["clue"]);
    },
    repeatScore() {
      if (!hasScore()) return;
      scene.cut();
      talk(scoreClips(sessions.current.match));
      showScore();
    },
    option(name, value) {
      restyle();
      scene.say(name);
      scene.say(value);
      // Shown too, for those who cannot hear it: white for on, or for a change of volume.
      scene.hold(value === "off" ? "----w" : "WWWWW", OPTION_MS, invite);
    },
    restyle,
    redraw: lights.redraw,
  };
}
