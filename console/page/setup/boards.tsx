// The boards that can be set up, and the props whose settings are kept.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BOARDS, type BoardName } from "../../../firmware/boards/index.ts";
import type { KeptProp } from "../../setup/view.ts";
import { Confirm } from "../dialog.tsx";
import type { Tab } from "./form.tsx";

const titleOf = (board: string): string => BOARDS[board as BoardName]?.title ?? board;

const IDLE_WORDS = {
  replaced: "replaced by a spare, and out of service",
  "no firmware": "with no firmware running",
};

function Port({ port, view, props, post }: Tab & { port: string }): JSX.Element {
  const online = props.filter((prop) => prop.online);
  const prop = online.find(({ usb }) => usb === port);
  const idle = view.idle[port];
  const mayUpdate = prop || idle?.standing === "no firmware";
  // One that is online can be replaced too, since a stolen prop may be.
  const others = view.kept.filter(({ id, name }) => id !== prop?.key || name !== prop.name);
  const [chosenId, setChosenId] = useState("");
  const start = (purpose: string, id?: string) => (): void => post("start", { port, purpose, id });
  return (
    <li class="stack" aria-label={port}>
      <p>
        <b>{prop?.name ?? idle?.name ?? "No prop answers yet"}</b>{" "}
        <small>
          {prop && `${titleOf(prop.status.board)}, firmware ${prop.status.version}, `}
          {idle && `${IDLE_WORDS[idle.standing]}, `}on {port}
        </small>
      </p>
      <div class="buttons">
        {mayUpdate && (
          <button class={prop ? "" : "primary"} onClick={start("update")}>
            Update
          </button>
        )}
        {!prop?.needsUpdate && (
          <button class={mayUpdate ? "" : "primary"} onClick={start("new")}>
            Set up as a new prop
          </button>
        )}
        {!prop?.needsUpdate && others.length > 0 && (
          <span class="buttons">
            <select
              aria-label="The prop to replace"
              onInput={({ currentTarget }) => setChosenId(currentTarget.value)}
            >
              <option value="">A spare for…</option>
              {others.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name} ({online.some(({ key }) => key === id) ? "online" : "offline"})
                </option>
              ))}
            </select>
            <button disabled={!chosenId} onClick={start("replace", chosenId)}>
              Replace
            </button>
          </span>
        )}
      </div>
    </li>
  );
}

export function Boards(given: Tab): JSX.Element {
  const { ports } = given.view;
  return (
    <section class="sheet stack">
      <header>
        <h2>Add, update or replace a prop</h2>
      </header>
      <p>
        {ports
          ? "Plug a board with Espruino on it into the console's computer, with a USB cable that carries data."
          : "This needs USB. Start the console with no options, or add --usb."}
      </p>
      <ul class="rows">
        {ports?.map((port) => (
          <Port key={port} port={port} {...given} />
        ))}
      </ul>
    </section>
  );
}

export function KeptProps({ view: { kept }, props, post }: Tab): JSX.Element {
  const [asked, setAsked] = useState<KeptProp>();
  const { status } = props.find(({ key }) => key === asked?.id) ?? {};
  return (
    <section class="sheet stack">
      <header>
        <h2>Kept for a spare</h2>
      </header>
      <p>The console has these props' settings and wiring. Remove one that is gone for good.</p>
      <ul class="rows">
        {kept.map((prop) => (
          <li key={prop.id} class="finding" aria-label={prop.name}>
            <p>
              <b>{prop.name}</b>{" "}
              <small>
                {titleOf(prop.board)},{" "}
                {prop.hasBoard ? `chip ${prop.id}` : "whose board became another prop"}
                {prop.hasLogin && ", with a login"}
              </small>
            </p>
            <button onClick={() => setAsked(prop)}>Remove</button>
          </li>
        ))}
      </ul>
      {asked && (
        <Confirm
          title={`Remove ${asked.name}?`}
          yes="Yes, remove it"
          onYes={() => post("remove", { id: asked.id })}
          onClose={() => setAsked(undefined)}
        >
          {status?.started && !status.result && (
            <b>
              A game is under way on it, at stage {status.stage} of {status.stages}. Staff could no
              longer help that team, or open its lock.{" "}
            </b>
          )}
          {asked.hasLogin && "Its login stops working at once. "}No spare can take over its settings
          after this. Its games stay in the log.
        </Confirm>
      )}
    </section>
  );
}
