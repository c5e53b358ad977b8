// The commands that leave the prop in the state that it is in.
import { explain } from "../engine/explain.ts";
import { rightMove } from "../engine/rules.ts";
import { readShuffles, readValue } from "./arguments.ts";
import { sayableClips } from "./clips.ts";
import { usages, type Command, type StatelessName } from "./command-line.ts";
import { noteStorage } from "./health.ts";
import type { Reply } from "./messages.ts";
import type { Prop } from "./prop.ts";
import { changeSettings } from "./session.ts";
import { describeSettings, parseChanges, withoutSecrets } from "./settings.ts";
import { announce } from "./show/announcer.ts";
import { assistTeam, reportHelp, reportSaid } from "./staff-help.ts";
import { joined, resultAfter, snapshotOf, statusHalvesOf } from "./status.ts";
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
      return joined(statusHalvesOf(prop, session));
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
      const clip = oneOf(sayableClips(), words[0]);
      if (!session.settings.volume) refuse("the volume is 0");
      if (!announce(prop.scene, clip, (heard) => reportSaid(session, clip, heard)))
        refuse("the player is not working, or has too much to say");
      reportHelp(session, "say", clip);
      break;
    }
    case "assist":
      assistTeam(session, words);
      prop.show.restyle();
      break;
    case "set": {
      const changes = parseChanges(parts.settingRows, words[0], readValue(command.line));
      const refusal = changeSettings(session, changes);
      if (refusal) refuse(refusal);
      prop.show.restyle();
      break;
    }
    default:
      return command satisfies never;
  }
  return { type: "ok" };
}
