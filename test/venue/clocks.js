// Loaded into the console with `node --import`. It moves the time of day and the system's uptime by
// what a file says, which can change even while the console is stopped. Timers stay as they are.
import { readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import os from "node:os";

const offsets = () => JSON.parse(readFileSync(process.env.STORM_CLOCKS, "utf8"));

const TrueDate = Date;
const now = () => TrueDate.now() + offsets().dateMs;
globalThis.Date = new Proxy(TrueDate, {
  construct: (_, given, kind) => Reflect.construct(TrueDate, given.length ? given : [now()], kind),
  get: (_, key) => (key === "now" ? now : TrueDate[key]),
});

const trueUptime = os.uptime;
os.uptime = () => trueUptime() + offsets().uptimeMs / 1000;
syncBuiltinESMExports();

// A storm that is itself killed leaves no console behind.
process.on("disconnect", () => process.exit(1));
process.channel.unref();
