// What staff can do for a team, short of solving its game.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Status } from "../../firmware/prop/messages.ts";
import { helpWords, restartWords } from "../../hardware/language/hints.ts";
import { translate } from "../../hardware/language/messages.ts";
import { rootFaults } from "../../host/doctor/parts.ts";
import { isSolved, type SayReply, type TeamWords } from "../view.ts";
import { useAction, Failure } from "./action.tsx";
import { command } from "./api.ts";
import { Confirm, Dialog } from "./dialog.tsx";
import type { LiveProp } from "./venue.ts";
import { languageName, minutes, type Tone } from "./words.ts";

const ADDED_MINUTES = [1, 5];

const FAILURES: Partial<Record<string, string>> = {
  strikes: "The game has failed on strikes. Forgive a strike to let it go on.",
  time: "The game has run out of time. Add time to let it go on.",
};

const LEADS: Partial<Record<string, string>> = { intro: "The intro: ", clue: "The closing clue: " };

interface HelpProps {
  prop: LiveProp;
  team: TeamWords;
  onClose(): void;
}

interface Outcome {
  words: string;
  tone: Tone;
  readOut?: string;
  /** It is shown only while the game has this result. */
  result: Status["result"];
}

export function Help({ prop, team, onClose }: HelpProps): JSX.Element {
  const { nudges, language, button } = team;
  const { stage, stages, strikes, timeLimit, result, faults } = prop.status;
  const action = useAction(`${result}`);
  const [outcome, setOutcome] = useState<Outcome>();
  // A read-out must not come back when a later failure is mended from elsewhere.
  useEffect(() => setOutcome((now) => (now?.result === result ? now : undefined)), [result]);
  const [isAskingOfClue, setAskingOfClue] = useState(false);

  async function help(label: string, line: string): Promise<Outcome> {
    await command(prop, line, [`stage=${stage}`, `strikes=${strikes}`, `limit=${timeLimit}`]);
    const after = await command<Status>(prop, "status").catch((cause) => {
      throw new Error("The prop took the help, but has not said what came of it.", { cause });
    });
    if (after.result) throw new Error("The prop took the help, but the game is over.");
    const readOut = helpWords(prop.status, after, language, button);
    return { words: `Done: ${label}.`, tone: "good", readOut, result: null };
  }
  async function say(label: string, line: string): Promise<Outcome> {
    const { heard } = await command<SayReply>(prop, line);
    return heard === true
      ? { words: `Played: ${label}`, tone: "good", result }
      : { words: "Sent, but whether it played is unknown. Ask the team.", tone: "note", result };
  }
  const give = (label: string, line: string): Promise<void> =>
    action.run(async () => {
      setOutcome(undefined);
      setOutcome(await (line.startsWith("say") ? say : help)(label, line));
    });
  const offer = (label: string, line: string, isAllowed: boolean): JSX.Element => (
    <button disabled={!isAllowed} aria-disabled={action.busy} onClick={() => give(label, line)}>
      {label}
    </button>
  );
  const isOpen = !isSolved(prop.status);
  const mayAddTime = result ? result === "time" : timeLimit > 0;
  const failure = FAILURES[`${result}`];
  const isSilent = rootFaults(faults).some((fault) => fault === "player" || fault === "card");
  const phrases = result
    ? [isOpen && translate(language, "staff.failed")]
    : [
        translate(language, "staff.stopped"),
        `${translate(language, "staff.strike")} ${restartWords(prop.status, language, button)}`,
        isSilent && translate(language, "staff.silent"),
      ];

  return (
    <Dialog title={`Help the team at ${prop.name}`} onClose={onClose}>
      <p class="aside">
        Stage {stage} of {stages}. Strikes: {strikes}.{" "}
        {timeLimit ? `Time limit: ${minutes(timeLimit)}.` : "No time limit."}
      </p>
      {failure && <p class="notice bad">{failure}</p>}
      <div class="offers">
        {offer("Forgive a strike", "forgive", result ? result === "strikes" : strikes > 0)}
        {offer("Skip this stage", "skip", !result && stage < stages)}
        {ADDED_MINUTES.map((added) =>
          offer(`Add ${added} min`, `addtime ${added * 60}`, mayAddTime),
        )}
      </div>
      {nudges.length > 0 && <h3>Have the prop say</h3>}
      <div class="offers spoken">
        {nudges.map(({ clip, words, language: spoken }) => (
          <button
            aria-disabled={action.busy}
            onClick={() =>
              clip === "clue" ? setAskingOfClue(!action.busy) : give(words, `say ${clip}`)
            }
          >
            {spoken !== language && <em>Plays in {languageName(spoken)}</em>}
            <span lang={spoken}>{(LEADS[clip] ?? "") + words}</span>
          </button>
        ))}
      </div>
      {isOpen && <h3>To read out</h3>}
      <ul class="phrases" lang={language}>
        {phrases.map((phrase) => phrase && <li>{phrase}</li>)}
      </ul>
      <footer>
        <Failure of={action} />
        {action.busy && <p class="notice note">Waiting for the prop…</p>}
        {outcome?.result === result && (
          <p class={`notice ${outcome.tone}`} role="status">
            {outcome.words} {outcome.readOut && <q lang={language}>{outcome.readOut}</q>}
          </p>
        )}
      </footer>
      {isAskingOfClue && (
        <Confirm
          title="Play the closing clue?"
          yes="Yes, play it"
          onYes={() => give("The closing clue", "say clue")}
          onClose={() => setAskingOfClue(false)}
        >
          {isOpen ? "The team has not earned it yet." : "The team hears it again."}
        </Confirm>
      )}
    </Dialog>
  );
}
