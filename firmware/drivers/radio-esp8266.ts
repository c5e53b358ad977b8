// The Espruino WiFi's ESP8266, behind the board's own Wifi module, which never blocks.
// The commands are from Espressif's ESP8266 AT Instruction Set.
import type { Radio } from "../runtime/network-devices.ts";
import { lastIndexIn } from "../runtime/text.ts";
import { nowMs } from "../runtime/time.ts";
import type { RadioHold, Send } from "./radio-hold.ts";

/** These of the module's would hold 75 variables. A `reset()` brings them back. */
const UNUSED_CALLS = "connect debug getAPIP getIP ping scan setAPIP setIP startAP stopAP turbo";
const QUERY_MS = 1000;
const JOIN_MS = 20000;
/** While the radio has more to say, its data reaches us at least this often. */
const DATA_GAP_MS = 600;

function quote(text: string): string {
  return `"${["\\", '"', ","].reduce((sofar, mark) => sofar.split(mark).join("\\" + mark), text)}"`;
}

function tuneModule(write: Send): void {
  const at = require("Wifi").at;
  if (!at) return;
  at.write = write;
  // The module tries each of 13 handlers on every line, for 0.3 ms each. Six can do their work.
  const handlers = at.debug(false).lineHandlers;
  const connected = handlers["0,CONNECT"];
  const closed = handlers["0,CLOSED"];
  if (!connected) return;
  Object.keys(handlers).forEach((start) => start === "WIFI CONNECTED" || at.unregisterLine(start));
  const onLink = (line: string): void => (line[3] === "O" ? connected : closed)(line);
  "01234".split("").forEach((link) => at.registerLine(link + ",C", onLink));
}

export interface Esp8266Radio extends Radio {
  /** Call this when a socket has had data. */
  noteData(): void;
  isBusy(): boolean;
}

export function openEsp8266Radio(hold: RadioHold): Esp8266Radio {
  const wifi = require("Wifi");
  // eslint-disable-next-line @typescript-eslint/no-dynamic-delete
  UNUSED_CALLS.split(" ").forEach((name) => delete wifi[name as keyof typeof wifi]);
  let rssi: number | null = null;
  let state: "starting" | "joining" | null = null;
  let dataAtMs = -Infinity;

  /**
   * The radio's answers queue behind its data, which can take seconds to read, and the module drops
   * its socket if one is 2 s late. So no wait ends while data is coming. Call this at each start.
   */
  function waitOutData(at: AtModule): void {
    const cmd = at.cmd;
    at.cmd = (command, timeoutMs, onLine) =>
      cmd(command, timeoutMs, function hear(line): unknown {
        if (line === undefined && nowMs() < dataAtMs + DATA_GAP_MS)
          return cmd("", DATA_GAP_MS, hear);
        return (onLine = onLine(line) as typeof onLine) && hear;
      });
  }

  /** Gives `done` each line of the answer, and whether the last was OK. */
  function ask(
    command: string,
    timeoutMs: number,
    done: (isOk: boolean, lines: string[]) => void,
  ): void {
    const lines: string[] = [];
    if (!wifi.at) return done(false, lines);
    wifi.at.cmd(`${command}\r\n`, timeoutMs, function onLine(line): unknown {
      if (!line || ["OK", "ERROR", "FAIL"].includes(line)) return void done(line === "OK", lines);
      lines.push(line);
      return onLine;
    });
  }

  return {
    // The module's `connect` quotes as JSON does, which garbles a comma or an accent. Naming the
    // radio also switches it on, and then the command can be our own.
    join(ssid, password, done) {
      state = "starting";
      wifi.setHostname("simon-stumbles", (error) => {
        // Early radios do not know that command.
        state = !error || error === "ERROR" ? "joining" : null;
        if (!state) return done(false);
        ask(`AT+CWJAP_CUR=${quote(ssid)},${quote(password)}`, JOIN_MS, (joined) => {
          if (state === "joining") state = null;
          done(joined);
        });
      });
      waitOutData(wifi.at as AtModule);
      hold.paceSockets(tuneModule);
    },
    stop() {
      // The module's own steps would go on with no radio, and throw.
      if (state === "starting" || (!state && wifi.at && wifi.at.isBusy())) return false;
      rssi = state = null;
      // This cuts the chip's power.
      wifi.disconnect();
      return true;
    },
    // The module misspells the chip's "WIFI DISCONNECT", so its event never comes. Ask instead.
    check(done) {
      ask("AT+CWJAP_CUR?", QUERY_MS, (_isOk, lines) => {
        // +CWJAP_CUR:"ssid","bssid",channel,rssi
        const line = lines.find((each) => each.startsWith("+CWJAP_CUR:"));
        if (line) rssi = parseInt(line.slice(lastIndexIn(line, ",") + 1), 10) || rssi;
        done(Boolean(line));
      });
    },
    // After a lost reply the module forgets a socket that the chip still has open, and the chip
    // would refuse the next. Link 5 stands for all.
    approach: (_host, done) => ask("AT+CIPCLOSE=5", QUERY_MS, () => done()),
    rssi: () => rssi,
    isBusy: () => Boolean(wifi.at && wifi.at.isBusy()),
    noteData() {
      dataAtMs = nowMs();
    },
  };
}
