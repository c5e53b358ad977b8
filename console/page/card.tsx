// One prop, with everything that a game master needs during a game.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { WEAK_SIGNAL_DBM } from "../../firmware/prop/messages.ts";
import type { SettingValues } from "../../host/settings/file.ts";
import type { RoomWords } from "../view.ts";
import { circumstancesOf, useAction, Failure } from "./action.tsx";
import { askProp, command } from "./api.ts";
import { ResetButton, SolveButton, TestLockButton, isUsable } from "./command-buttons.tsx";
import { Details } from "./details.tsx";
import { Confirm } from "./dialog.tsx";
import { Help } from "./help.tsx";
import { Panel } from "./panel.tsx";
import { Advice, Figures } from "./progress.tsx";
import { Settings } from "./settings.tsx";
import type { LiveProp } from "./venue.ts";
import { AIDS, AID_NAMES, NAMESAKE_WORDS, TABLETOP_WORDS } from "./words.ts";
import { absenceWords, faultWords, headline, updateWords, type Aid } from "./words.ts";

type Opened = "help" | "forget" | "settings" | "details";

export interface CardProps {
  prop: LiveProp;
  room: RoomWords;
  demo: boolean;
}

async function switchAid(prop: LiveProp, aid: Aid): Promise<void> {
  const isOn = prop.status[aid];
  if (isOn && (await askProp<SettingValues>(prop, "settings"))[aid] === "on") {
    throw new Error(`${AIDS[aid]} is on for every team. To change that, open Settings.`);
  }
  await command(prop, `assist ${aid} ${isOn ? "off" : "on"}`);
}

function healthWord({ status }: LiveProp): string {
  if (status.faults.length) return "needs care";
  if (status.crash) return "has crashed";
  return (status.rssi ?? 0) < WEAK_SIGNAL_DBM ? "weak signal" : "healthy";
}

export function Card({ prop, room, demo }: CardProps): JSX.Element {
  const { name, status, online, hasNamesake } = prop;
  const [opened, open] = useState<Opened>();
  const action = useAction(circumstancesOf(prop));
  const send = (line: string): void => void action.run(() => command(prop, line));
  const forget = (): void => void action.run(() => askProp(prop, "forget", ""));
  const close = (): void => open(undefined);

  const [words, tone] = headline(prop);
  const usable = isUsable(prop);
  const disabled = status.phase === "disabled";
  const whenUsable = { disabled: !usable, "aria-disabled": action.busy };
  // Help that was meant for one team must not reach the next.
  useLayoutEffect(() => open((now) => (now === "help" ? undefined : now)), [status.game, usable]);

  const header = (
    <header>
      <h2>{name}</h2>
      <span class={`pill ${tone}`}>{words}</span>
    </header>
  );
  const absence = !online && <p class={`notice ${tone}`}>{absenceWords(prop)}</p>;
  if (prop.needsUpdate) {
    return (
      <article class="card outdated" aria-label={name} tabIndex={-1}>
        {header}
        {absence}
        <p>{updateWords(prop)}</p>
        <Failure of={action} />
        {!online && <button onClick={forget}>Forget</button>}
      </article>
    );
  }
  return (
    <article class={`card ${online ? "" : "offline"}`} aria-label={name} tabIndex={-1}>
      {header}
      <div class="game">
        <Panel prop={prop} onPress={demo && usable ? (to) => send(`press ${to}`) : undefined} />
        <Figures prop={prop} />
      </div>
      <Advice prop={prop} language={room.language} />

      {absence}
      {online && hasNamesake && (
        <p class="notice bad">
          {NAMESAKE_WORDS} This one is chip {status.id}, on {prop.usb ?? "the network"}.
        </p>
      )}
      {usable && status.mode === "tabletop" && <p class="notice note">{TABLETOP_WORDS}</p>}
      {online && status.faults.map((fault) => <p class="notice bad">{faultWords(fault)}</p>)}
      <Failure of={action} />

      <div class="commands">
        <ResetButton prop={prop} action={action} />
        <button {...whenUsable} onClick={() => send(disabled ? "enable" : "disable")}>
          {disabled ? "Enable" : "Disable"}
        </button>
        <SolveButton prop={prop} action={action} />
      </div>
      <div class="commands">
        <button disabled={!usable || disabled || status.lockTest} onClick={() => open("help")}>
          Help the team
        </button>
        <TestLockButton prop={prop} action={action} />
      </div>
      <div class="aids" role="group" aria-label="Aids for this team">
        {AID_NAMES.map((aid) => (
          <button
            {...whenUsable}
            role="switch"
            aria-checked={status[aid]}
            onClick={() => action.run(() => switchAid(prop, aid))}
          >
            {AIDS[aid]}
          </button>
        ))}
      </div>
      <footer>
        <small>{online && `${prop.usb ? "USB" : "Network"} · ${healthWord(prop)}`}</small>
        <button class="plain" onClick={() => open("details")}>
          Details
        </button>
        <button class="plain" onClick={() => open(online ? "settings" : "forget")}>
          {online ? "Settings" : "Forget"}
        </button>
      </footer>

      {opened === "help" && <Help prop={prop} room={room} onClose={close} />}
      {opened === "details" && <Details prop={prop} onClose={close} />}
      {opened === "settings" && <Settings prop={prop} onClose={close} />}
      {opened === "forget" && (
        <Confirm title={`Forget ${name}?`} yes="Yes, forget it" onYes={forget} onClose={close}>
          It leaves this page until it is heard from again. Its games stay in the log.
        </Confirm>
      )}
    </article>
  );
}
