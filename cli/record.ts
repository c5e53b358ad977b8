import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { Option } from "@commander-js/extra-typings";
import { BOARD_NAMES } from "../firmware/boards/index.ts";
import { NETWORK_SETTINGS } from "../firmware/prop/settings-table.ts";
import { formatEntry, formatHead, type Entry } from "../sim/hil/recording/format.ts";
import { flawIn } from "../sim/hil/recording/gaps.ts";
import { ROOM_BYTES } from "../sim/hil/recording/recorder.ts";
import { counted, printable } from "../sim/hil/scenario/report.ts";
import { parseLine } from "../sim/bench/lines.ts";
import { fromBroker, fromUsb, type Sink } from "../sim/hil/recording/live.ts";
import { subcommand } from "./options.ts";

export const command = subcommand("record")
  .description("Save a live prop's game, over USB or from a broker, without disturbing it.")
  .argument("<file>", "the new recording, such as game.jsonl")
  .addOption(
    new Option("--port <path>", "the serial port, if not the only board's").conflicts("broker"),
  )
  .option("--broker <url>", "listen on this MQTT broker, such as mqtt://192.168.1.10")
  .option("--prop <name>", "the prop's name, if the broker has several")
  .option(
    "--prefix <level>",
    "the first level of its topics",
    `${NETWORK_SETTINGS["mqtt-prefix"].initial}`,
  )
  .option("--keep-going", "record game after game, until Ctrl-C");

/** Writes each line as it comes, so that nothing is lost however the recording ends. */
function fileSink(file: string, stopper: AbortController, keepGoing = false): Sink {
  const beganMs = performance.now();
  let bytes = 0;
  let written = 0;
  let isLost = false;

  function write(entry: Entry): void {
    if (stopper.signal.aborted) return;
    const text = formatEntry(entry, written++);
    try {
      bytes += Buffer.byteLength(text);
      if (bytes > ROOM_BYTES) throw new Error("It has reached the size limit");
      appendFileSync(file, text);
    } catch (cause) {
      stopper.abort(new Error(`${file} ends here. ${(cause as Error).message}`, { cause }));
    }
  }

  const now = (): number => Math.round(performance.now() - beganMs);
  const lost = (why: string): void => {
    if (!isLost) console.log(`${why} Still listening.`);
    if (!isLost) write({ event: "lost", t: now() });
    isLost = true;
  };

  return {
    begin(head, propName) {
      if (!BOARD_NAMES.includes(head.board)) throw new Error("The prop's board is not one of ours");
      writeFileSync(file, formatHead({ ...head, recordedAt: new Date().toISOString() }), {
        flag: "wx",
      });
      const until = keepGoing ? "Ctrl-C" : "the game ends, or Ctrl-C";
      console.log(`Recording ${printable(propName)} to ${file} until ${until}.`);
    },
    lost,
    line(line) {
      if (flawIn(line)) return lost("A line came garbled.");
      isLost = false;
      write({ event: "serial", t: now(), line });
      const message = parseLine(line);
      if (message?.type === "position")
        console.log(`Following the game from stage ${message.stage}.`);
      if (message?.type === "game")
        console.log(`A new game, of ${counted(message.stages, "stage")}.`);
      if (message?.type === "press") console.log(`  ${message.button.padEnd(8)}${message.result}`);
      if (message?.type === "helped") console.log(`  staff   ${message.how}`);
      const isOver = message?.type === "solved" || message?.type === "failed";
      if (isOver && !keepGoing) stopper.abort(null);
    },
  };
}

command.action(async (file, options) => {
  if (existsSync(file)) throw new Error(`${file} is there already. Choose another name`);
  const { broker } = options;
  if (options.prop && !broker) throw new Error("--prop needs --broker");
  const stopper = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopper.abort(null));

  const sink = fileSink(file, stopper, options.keepGoing);
  if (broker) await fromBroker({ ...options, broker }, sink, stopper.signal);
  else await fromUsb(options.port, sink, stopper.signal);
  if (stopper.signal.reason) throw stopper.signal.reason;
  console.log(`Saved. \`stumbles replay ${file} --explain\` goes through it press by press.`);
});
