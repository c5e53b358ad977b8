import type { JSX } from "preact";
import { BUTTONS } from "../../../../firmware/engine/index.ts";
import type { InputName } from "../../../../firmware/prop/messages.ts";
import {
  CLONE_FAULTS,
  FAULTS,
  FAULT_NAMES,
  NETWORK_FAULTS,
  SINGLE_FAULTS,
  type FaultName,
} from "../../../board/faults.ts";
import { Switch } from "../choice.tsx";
import type { LiveProp } from "../prop/live-prop.ts";
import { inHex, type Instruments } from "./instruments.ts";
import { CommandLine, LastExchange, LogView } from "./terminal.tsx";

const BYTES_PER_LED = 3;

export interface BenchProps {
  prop: LiveProp;
  instruments: Instruments;
}

function LedBytes({ prop, instruments }: BenchProps): JSX.Element {
  const bytes = instruments.ledBytes.value;
  const stride = BYTES_PER_LED * prop.bench.wiring.pixels.perButton;
  return (
    <ul class="readouts led-bytes" aria-label="LED bytes">
      {BUTTONS.map((button, index) => (
        <li>
          <samp>{inHex(bytes.slice(index * stride, (index + 1) * stride)) || "–"}</samp>
          <span>{button}</span>
        </li>
      ))}
    </ul>
  );
}

function groupOf(fault: FaultName): string {
  if (fault in CLONE_FAULTS) return "Player clones";
  if (fault in SINGLE_FAULTS) return "Wiring, player, host and chip";
  return fault.startsWith("clip-") ? "Missing clips" : "Single buttons";
}

// The Pico has no radio.
const OFFERED = FAULT_NAMES.filter((fault) => !(fault in NETWORK_FAULTS));
const GROUPS = [...new Set(OFFERED.map(groupOf))];

function FaultSwitches({ prop }: { prop: LiveProp }): JSX.Element {
  const { faults } = prop.board.value;
  return (
    <>
      {GROUPS.map((group) => {
        const members = OFFERED.filter((fault) => groupOf(fault) === group);
        const on = members.filter((fault) => faults.includes(fault));
        return (
          <details class="faults">
            <summary>
              {group} {on.length > 0 && <b class="problem">{on.length} on</b>}
            </summary>
            {members.map((fault) => (
              <div>
                <Switch
                  label={fault}
                  on={on.includes(fault)}
                  onSwitch={(on) => prop.step(on ? { fault } : { repair: fault })}
                />
                <span>{FAULTS[fault]}</span>
              </div>
            ))}
          </details>
        );
      })}
    </>
  );
}

export function BenchPage({ prop, instruments }: BenchProps): JSX.Element {
  const { powered, pins } = prop.board.value;
  const { pixels, player } = prop.bench.wiring;
  // The board passes these lines' data as bytes, so their levels say nothing.
  const dataPins = [pixels.pin, player.tx, player.rx];
  const input = (name: InputName, label: string): JSX.Element => (
    <Switch
      label={label}
      on={instruments.closedInputs.value.includes(name)}
      onSwitch={(on) => prop.step(on ? { close: name } : { open: name })}
    />
  );
  return (
    <div class="bench">
      <div class="row">
        <Switch
          label="Power"
          on={powered}
          onSwitch={(on) => prop.step({ power: on ? "on" : "off" })}
        />
        {input("reset", "Reset input")}
        {input("disable", "Disable input")}
      </div>

      <h2 class="eyebrow">Pins of the Espruino Pico</h2>
      <ul class="readouts pins" aria-label="Pins">
        {pins
          .filter(({ pin }) => !dataPins.includes(pin))
          .map(({ pin, signal, level }) => (
            <li class={level ? "high" : ""}>
              <samp>
                {pin} <b>{level ? 1 : 0}</b>
              </samp>
              <span>{signal}</span>
            </li>
          ))}
      </ul>

      <h2 class="eyebrow">
        LED bytes on {pixels.pin}, in {pixels.order} order
      </h2>
      <LedBytes prop={prop} instruments={instruments} />

      <h2 class="eyebrow">
        DFPlayer frames on {player.tx} and {player.rx}
      </h2>
      <LogView log={instruments.player} label="DFPlayer frames" />

      <h2 class="eyebrow">Serial port</h2>
      <LogView log={instruments.serial} label="Serial port" />
      <CommandLine onSend={(line) => prop.send(line)} />
      <LastExchange conversation={instruments.conversation} />

      <h2 class="eyebrow">Faults</h2>
      <FaultSwitches prop={prop} />
    </div>
  );
}
