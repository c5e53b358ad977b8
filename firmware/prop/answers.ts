// The commands that leave the prop in the state that it is in.
import { explain } from "../engine/explain.ts";
import { rightMove } from "../engine/rules.ts";
import { readShuffles, readValue } from "./arguments.ts";
import { allClips } from "./clips.ts";
import { usages, type Command, type StatelessName } from "./command-line.ts";
import { noteStorage } from "./health.ts";
import type { Reply } from "./messages.ts";
import type { Prop } from "./prop.ts";
import { changeSetting } from "./session.ts";
import type { SettingName } from "./settings-table.ts";
import { describeSettings, parseSetting, withoutSecrets } from "./settings.ts";
import { announce } from "./show/announcer.ts";
import { reportHelp, reportSaid } from "./staff-help.ts";
import { resultAfter, snapshotOf, statusOf } from "./status.ts";
import { saveProgress } from "./store.ts";
import { numberIn, oneOf, refuse } from "./words.ts";

// A switch, because a table of functions would hold five variables for each command.
export function answer(prop: Prop, command: Command<StatelessName>): Reply {
  const session = prop.sessions.current;
  const parts = prop.parts;
  const match = session.match;
  const words = command.words;
  switch (command.name) {
    case "status":
      noteStorage(prop);
      return statusOf(prop, session);
    case "hint": {
      if (match.result) refuse("the game is over");
      const move = rightMove(match.game);
      const reason = explain(match.game);
      return { type: "hint", button: move.button, rule: move.rule, reason };
    }
    case "position":
      return snapshotOf(match);
    case "result":
      return resultAfter(session, numberIn(0, 4294967295, "a game's number", words[0] ?? "0"));
    case "settings":
      return Object.assign(
        { type: "settings" as const },
        withoutSecrets(parts.settingRows, session.settings),
      );
    case "wiring":
      return { type: "wiring", wiring: parts.readWiring() };
    case "help":
      return {
        type: "help",
        commands: Object.entries(usages()).map((entry) => entry.join(" ").trim()),
        settings: describeSettings(parts.settingRows),
      };
    case "shuffle":
      match.script = readShuffles(words[0]);
      break;
    case "say": {
      const clip = oneOf(allClips(), words[0]);
      if (!session.settings.volume) refuse("the volume is 0");
      if (!announce(prop.scene, clip, (heard) => reportSaid(session, clip, heard)))
        refuse("the player is not working, or has too much to say");
      reportHelp(session, "say", clip);
      break;
    }
    case "assist": {
      const aid = oneOf(["colorblind", "wordlights"], words[0]);
      match[aid] = oneOf(["on", "off"], words[1]) === "on";
      saveProgress(session.store, match);
      prop.show.restyle();
      session.emit({ type: "setting", name: aid });
      break;
    }
    case "set": {
      const value = parseSetting(parts.settingRows, words[0], readValue(command.line));
      const refusal = changeSetting(session, words[0] as SettingName, value);
      if (refusal) refuse(refusal);
      prop.show.restyle();
      break;
    }
    default:
      return command satisfies never;
  }
  return { type: "ok" };
}
