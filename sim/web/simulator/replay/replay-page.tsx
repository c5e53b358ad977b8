import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { decodeUserText } from "../../../../support/user-text.ts";
import { download } from "../../download.ts";
import type { ProbeEvent } from "../../../board/events.ts";
import { explainPresses } from "../../../hil/recording/explain.ts";
import {
  MAX_RECORDING_BYTES,
  RECORDING_EXTENSION,
  formatRecording,
  parseRecording,
  type Recording,
} from "../../../hil/recording/format.ts";
import { notesOn } from "../../../hil/recording/notes.ts";
import { toVcd } from "../../../hil/recording/vcd.ts";
import type { BenchProps } from "../bench/bench-page.tsx";
import { gameInPlay } from "../game-choice.ts";
import { focusStumble } from "../prop/keyboard.ts";
import { keptSignal } from "../kept-signal.ts";
import { place, Stepper, type Review } from "./stepper.tsx";

interface Opened {
  readonly name: string;
  readonly recording: Recording;
  readonly pinEdges?: readonly ProbeEvent[];
}

// This outlasts a look at another page, and a reload. The recording itself is too big for that.
const review = keptSignal<Review | null>("review", null);
let reviewed: Opened | undefined;

function beginReview(opened: Opened): void {
  const { name, recording } = (reviewed = opened);
  const { recordedAt, warnings } = recording;
  const presses = explainPresses(recording);
  // The same run, perhaps with more play at its end, goes on from the same press.
  const isSameRun = recordedAt !== undefined && recordedAt === review.value?.recordedAt;
  if (!isSameRun || !presses[place.value]) place.value = 0;
  review.value = { name, recordedAt, presses, notes: notesOn(recording), warnings };
}

function closeReview(): void {
  [reviewed, review.value] = [undefined, null];
  focusStumble();
}

function exportVcd({ name, recording, pinEdges }: Opened): void {
  download(`${name.replace(/\.\w+$/, "")}.vcd`, toVcd(recording, pinEdges));
}

async function textOf(file: File): Promise<string> {
  try {
    if (file.size > MAX_RECORDING_BYTES) {
      throw new Error(`is over the limit of ${MAX_RECORDING_BYTES / 1e6} MB`);
    }
    return decodeUserText(new Uint8Array(await file.arrayBuffer()));
  } catch (cause) {
    throw new Error(`${file.name}: ${(cause as Error).message}`, { cause });
  }
}

async function readRecording(file: File): Promise<Opened> {
  return { name: file.name, recording: parseRecording(await textOf(file), file.name) };
}

export function ReplayPage({ prop, instruments }: BenchProps): JSX.Element {
  const shown = review.value;
  const [problem, setProblem] = useState("");
  const { isKeptOff } = prop.fingers;
  useLayoutEffect(() => {
    isKeptOff.value = shown !== null;
    return () => void (isKeptOff.value = false);
  }, [shown]);

  const soFar = (): Opened => {
    const name = `stumbles-${gameInPlay(prop.reports).seed ?? "game"}${RECORDING_EXTENSION}`;
    const pinEdges = instruments.pinEdges?.slice();
    return { name, recording: prop.recorder.recording(), pinEdges };
  };
  const save = ({ name, recording }: Opened): void => download(name, formatRecording(recording));
  const show = (next: Opened): void => {
    beginReview(next);
    setProblem("");
  };
  const open = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (file) readRecording(file).then(show, ({ message }: Error) => setProblem(message));
    // Or choosing the same file again would do nothing.
    input.value = "";
  };

  return (
    <>
      <p>
        All your play since this page opened is recorded. Step through it, or through a file from{" "}
        <code>stumbles record</code>, to see why each press was right or wrong.
      </p>
      <div class="row toolbar">
        <button class="primary" onClick={() => show(soFar())}>
          Review my play
        </button>
        <button onClick={() => save(soFar())}>Save</button>
        <button onClick={() => exportVcd(soFar())}>Export VCD</button>
        <label class="file">
          Open a recording
          <input class="unseen" type="file" onChange={(event) => open(event.currentTarget)} />
        </label>
        <p class="problem" role="alert">
          {problem || (prop.recorder.isFull && "The recording is full. Reload to start another.")}
        </p>
      </div>
      {shown && (
        <section class="opened" aria-label="Recording">
          <div class="row toolbar">
            <span class="file-name">{shown.name}</span>
            {reviewed && (
              <button class="link" onClick={() => reviewed && exportVcd(reviewed)}>
                Export this as VCD
              </button>
            )}
            <button class="link" onClick={closeReview}>
              Close the review
            </button>
          </div>
          <div class="problem" role="alert">
            {shown.warnings?.map((warning) => (
              <p>{warning}</p>
            ))}
          </div>
          <Stepper {...shown} />
        </section>
      )}
    </>
  );
}
