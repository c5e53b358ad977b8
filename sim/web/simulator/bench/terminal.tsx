import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { MAX_SEND_LENGTH } from "../../../bench/steps.ts";
import type { Conversation } from "./conversation.ts";
import type { Log } from "./instruments.ts";

const MARKS = { sent: "→", received: "←", alarm: "!" };
const NEAR_THE_END_PX = 24;

/** It follows its newest line, unless the reader has scrolled up. */
export function LogView({ log, label }: { log: Log; label: string }): JSX.Element {
  const lines = log.value;
  const view = useRef<HTMLDivElement>(null);
  const box = view.current;
  const follows = !box || box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END_PX;
  useLayoutEffect(() => {
    if (follows) view.current?.scrollTo(0, view.current.scrollHeight);
  }, [lines]);
  return (
    <div class="log" ref={view} role="group" aria-label={label} tabIndex={0} data-own-keys>
      {lines.map(({ id, t, kind, text }) => (
        <div key={id} class={kind}>
          <time>{(t / 1000).toFixed(3)}</time>
          <span>{MARKS[kind]}</span>
          <samp>{text}</samp>
        </div>
      ))}
    </div>
  );
}

/** It stays in sight, whatever else fills the log. */
export function LastExchange({ conversation }: { conversation: Conversation }): JSX.Element {
  const last = conversation.last.value;
  return (
    <p class="exchange" role="status">
      {last && <b>{last.command} </b>}
      {last && <samp class={last.isRefusal ? "problem" : ""}>{last.reply ?? "No reply yet"}</samp>}
    </p>
  );
}

export function CommandLine({ onSend }: { onSend(line: string): void }): JSX.Element {
  const [line, setLine] = useState("");
  const send = (event: Event): void => {
    event.preventDefault();
    if (line.trim()) onSend(line);
    setLine("");
  };
  return (
    <form class="command-line" onSubmit={send}>
      <input
        aria-label="Command"
        placeholder="help, status, set tempo 70 …"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        maxLength={MAX_SEND_LENGTH}
        value={line}
        onInput={(event) => setLine(event.currentTarget.value)}
      />
      <button>Send</button>
    </form>
  );
}
