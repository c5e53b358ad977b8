// Loaded into the console with `node --import`. It moves the time of day, and no other clock.
let offsetMs = Number(process.env.STORM_CLOCK_OFFSET_MS);
const TrueDate = Date;
const now = () => TrueDate.now() + offsetMs;

globalThis.Date = new Proxy(TrueDate, {
  construct: (_, given, kind) => Reflect.construct(TrueDate, given.length ? given : [now()], kind),
  get: (_, key) => (key === "now" ? now : TrueDate[key]),
});

process.on("message", (newOffsetMs) => {
  offsetMs = newOffsetMs;
  process.send("stepped");
});
// A storm that is itself killed leaves no console behind.
process.on("disconnect", () => process.exit(1));
process.channel.unref();
