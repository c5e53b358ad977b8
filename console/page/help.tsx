// What staff can do for a team, short of solving its game.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isSolved, type RoomWords } from "../view.ts";
import { useAction, Failure } from "./action.tsx";
import { command } from "./api.ts";
import { Confirm, Dialog } from "./dialog.tsx";
import type { LiveProp } from "./use-venue.ts";
import { minutes } from "./words.ts";

const ADDED_MINUTES = [1, 5];

interface HelpProps {
  prop: LiveProp;
  room: RoomWords;
  onClose(): void;
}

export function Help({ prop, room, onClose }: HelpProps): JSX.Element {
  const { stage, stages, strikes, timeLimit, result, faults } = prop.status;
  const { sentences, nudges, language } = room;
  const action = useAction();
  const [done, setDone] = useState<{ what: string; readOut?: string }>();
  const [isAskingOfClue, setAskingOfClue] = useState(false);

  const give = (what: string, line: string, readOut?: string): Promise<void> =>
    action.run(async () => {
      setDone(undefined);
      await command(prop, line);
      setDone({ what, readOut });
    });
  const offer = (
    label: string,
    line: string,
    isAllowed: boolean,
    readOut?: string,
  ): JSX.Element => (
    <button
      disabled={!isAllowed}
      aria-disabled={action.busy}
      onClick={() => give(label, line, readOut)}
    >
      {label}
    </button>
  );
  const isOpen = !isSolved(result);
  // Only a game that had failed goes back to the start of its stage.
  const afterForgive = result === "strikes" ? sentences.forgive : undefined;
  const isSilent = faults.includes("player") || faults.includes("card");
  const phrases = result
    ? [isOpen && sentences.failed]
    : [sentences.stopped, sentences.strike, isSilent && sentences.silent];

  return (
    <Dialog title={`Help the team at ${prop.name}`} onClose={onClose}>
      <p class="aside">
        Stage {stage} of {stages}. Strikes: {strikes}.{" "}
        {timeLimit ? `Time limit: ${minutes(timeLimit)}.` : "No time limit."}
      </p>
      <div class="offers">
        {offer("Forgive a strike", "forgive", isOpen && strikes > 0, afterForgive)}
        {offer("Skip this stage", "skip", !result && stage < stages, sentences.skip)}
        {ADDED_MINUTES.map((added) =>
          offer(
            `Add ${added} min`,
            `addtime ${added * 60}`,
            isOpen && timeLimit > 0,
            sentences.addtime,
          ),
        )}
      </div>
      {nudges.length > 0 && <h3>Have the prop say</h3>}
      <div class="offers spoken" lang={language}>
        {nudges.map(({ clip, words }) =>
          clip === "clue" ? (
            <button onClick={() => setAskingOfClue(true)}>The closing clue: {words}</button>
          ) : (
            offer(words, `say ${clip}`, true)
          ),
        )}
      </div>
      {isOpen && <h3>To read out</h3>}
      <ul class="phrases" lang={language}>
        {phrases.map((phrase) => phrase && <li>{phrase}</li>)}
      </ul>
      <footer>
        <Failure of={action} />
        {done && (
          <p class="notice good" role="status">
            Done: {done.what} {done.readOut && <q lang={language}>{done.readOut}</q>}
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
