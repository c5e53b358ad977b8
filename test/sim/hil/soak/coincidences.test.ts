// Sound firmware, in moments where two causes meet. The audit must raise no alarm.
import { describe, expect, test } from "vitest";
import { BOARDS } from "../../../../firmware/boards/index.ts";
import { COMMAND_TOPIC } from "../../../../sim/hil/soak/mishaps.ts";
import { setTo } from "../../../../sim/hil/soak/recovery.ts";
import { Run } from "../../../../sim/hil/soak/run.ts";
import { sightOf } from "../../../../sim/hil/soak/sight.ts";
import { startStorm } from "../../../../sim/hil/soak/storm.ts";
import { readBundle } from "../../../../support/package-files.ts";

/** A number among the steps is a wait. */
function room(board, settings = {}, bundle?: string) {
  const run = new Run({ board, bundle, seed: 1 });
  startStorm(run, () => {});
  for (const [name, value] of Object.entries({ mode: "room", ...settings }))
    setTo(run, name, value);
  const take = (...steps) =>
    steps.flatMap((step) => run.step(typeof step === "number" ? { wait: step } : step));
  take({ send: "reset" }, 15_000);
  return { run, take };
}

const publish = (payload: string) => ({ publish: { topic: COMMAND_TOPIC, payload } });

test("a reset that an outage holds up is overtaken by one on the cable", () => {
  const { run, take } = room("esp32");
  const { number } = run.expected.match;
  take({ fault: "broker-unreachable" }, publish("reset"), 500, { send: "reset" }, 1500);
  take({ repair: "broker-unreachable" }, 1000);
  expect(run.expected.match.number).toBe(number + 2);
});

test("a press by command clears a stage, and a finger on that button is its double", () => {
  const { run, take } = room("pico");
  take({ send: "deal RYGB red:up,green:right GYBR" }, 500, { tap: "stumble" }, 700);
  take({ send: "press left" }, { tap: "left" }, 500);
  expect(run.expected.match.book).toMatchObject({ stage: 2, answered: 0 });
});

test("auto-reset deals just before the reset input does", () => {
  const { run, take } = room("pico", { "strike-limit": 1 });
  const { number } = run.expected.match;
  take({ tap: "stumble" }, 700, { tap: "stumble" }, 2000);
  setTo(run, "auto-reset", 5);
  while (run.expected.match.number === number) take({ close: "reset" }, 90, { open: "reset" }, 1);
  take({ tap: "stumble" }, 700, { tap: "stumble" }, 4900);
  // The tick that deals falls in one of these closures, and the last is long enough to count.
  for (let was = run.expected.match.number; ;) {
    take({ close: "reset" }, 90);
    if (run.expected.match.number > was) break;
    take({ open: "reset" }, 1);
  }
  take(100);
  expect(run.expected.match.number).toBe(number + 3);
});

test("a tabletop tells its rule set while an erase holds up the line of the new game", () => {
  const { take } = room("pico", { mode: "tabletop", "rule-set": 3 });
  // No game rests for long enough to erase, so a deal has to.
  const games = Array.from({ length: 100 }, () => {
    take({ send: "solve" }, 4900);
    const events = take({ send: "reset" }, 1000);
    const told = events.find(({ clip }) => clip === "ruleset");
    return told.t < events.find(({ line }) => line?.includes('"game"')).t;
  });
  expect(games).toContain(true);
});

test("the broker goes while its `solve` waits for the solenoid to cool", () => {
  const { take } = room("esp32", { lock: "pulse" });
  take(publish("solve"), 600, publish("solve"), 600, publish("solve"), 300);
  const events = take({ fault: "broker-lost" }, 3000);
  expect(events).toContainEqual(expect.objectContaining({ name: "solved", on: true }));
});

test("an `enable` waits in the host while edges fill a hung prop's queue", () => {
  const { run, take } = room("pico");
  take({ send: "disable" }, 500, { fault: "hang" }, 2000);
  take(...Array(20).fill({ tap: "up" }), { send: "enable" }, 10_000);
  expect(run.expected.disabled).toBe(false);
});

test("a Pico that has yet to measure its fast clock takes 0.95 ms for a press", () => {
  const { take } = room("pico");
  take({ power: "off" }, { fault: "clock-fast" }, { power: "on" }, 500);
  const events = take({ hold: { button: "up", for: 0.95 } }, 100);
  expect(JSON.stringify(events)).toContain("press");
});

describe("a spike meets a fast Pico between its start and its boot line", () => {
  function linesAfter(spikeMs: number, bundle?: string) {
    const { run, take } = room("pico", {}, bundle);
    take({ power: "off" }, { fault: "clock-fast" }, { power: "on" }, 15_000, { send: "reboot" });
    let [hasStarted, isPulledUp] = [false, false];
    run.bench.onProbe(({ probe, signal, level }) => {
      hasStarted ||= probe === "start";
      isPulledUp ||= hasStarted && signal === "up" && level;
    });
    while (!isPulledUp) take(0.5);
    return JSON.stringify(take({ hold: { button: "up", for: spikeMs } }, 100));
  }

  test("which takes 0.95 ms for a press", () => {
    expect(linesAfter(0.95)).toContain("press");
  });

  test("but one that takes 0.85 ms is caught", () => {
    const jumpy = readBundle("pico").replaceAll("999e-6", "5e-4").replace(">=.999", ">=.5");
    expect(linesAfter(0.85)).not.toContain("press");
    expect(() => linesAfter(0.85, jumpy)).toThrow("no closure of its own");
  });
});

test("the power fails as a `solve` is saved, and is back after that command's deadline", () => {
  const { run, take } = room("pico");
  const before = Math.ceil(run.bench.nowMs / 1000) + 2;
  take({ send: `if before=${before} solve` });
  while (!take(0.5).some(({ event }) => event === "output"));
  take({ power: "off" }, 10_000, { power: "on" }, 1000);
  expect(run.expected.unlocked).toBe(true);
});

test("an erase hides the end of a spike, which then looks like a press", () => {
  const { run, take } = room("esp32");
  const erasingMs = () => run.bench.prop.flashWriter.erasingUntilMs - run.bench.nowMs;
  while (erasingMs() <= 0) take(200, { tap: "stumble" }, 200, { send: "reset" }, 30);
  // The next page's erase begins 1.2 ms after this one's.
  const events = take(erasingMs() + 0.9, { hold: { button: "up", for: 0.6 } }, 500);
  expect(JSON.stringify(events)).toContain("ignored");
});

test("a boot darkens the buttons while an outage holds a `reboot` up, and the clock runs on", () => {
  const { run, take } = room("esp32");
  take({ tap: "stumble" }, 700, { fault: "broker-unreachable" }, publish("reboot"));
  take({ fault: "exception" }, 3000);
  for (let asked = 0; asked < 10; asked++) take({ send: "status" }, 100);
  expect(run.expected.match.elapsedMs).toBeCloseTo(
    run.bench.nowMs - run.expected.conditions.bootedAtMs,
    -1,
  );
});

test("the broker's `enable` comes just as test mode ends", () => {
  const { run, take } = room("esp32");
  take({ send: "disable" }, 1000, { send: "test on" }, 1000);
  take({ send: "test off" }, publish("enable"), 1000);
  expect(run.expected.disabled).toBe(false);
});

test("but a prop that wakes then, with nobody asking, is caught", () => {
  const { run, take } = room("esp32");
  take({ send: "disable" }, 1000, { send: "test on" }, 1000);
  take({ send: "test off" }, publish("enable"));
  run.expected.pending.drop(({ command }) => command === "enable");
  expect(() => take(1000)).toThrow("it came to life while it was meant to be disabled");
});

describe("a slow player is tried too soon by a fast clock", () => {
  /** Up to the player's "ready". With this seed, the noise falls on that frame. */
  function booted(...noise) {
    const run = new Run({ board: "pico", seed: 3 });
    const faults = ["player-slow", "clock-fast", ...noise].map((fault) => ({ fault }));
    for (const step of [{ wait: 25_000 }, { power: "off" }, ...faults, { wait: 100 }])
      run.step(step);
    for (const step of [{ power: "on" }, { wait: 3100 }, { repair: "player-noise" }])
      run.step(step);
    return run;
  }
  const deafen = (run) => (run.bench.prop.playerCable.toPlayer = undefined);

  test("and noise garbles its `ready`, so the second try finds it", () => {
    const run = booted("player-noise");
    const soundsMs = [];
    run.bench.onProbe(({ probe, t }) => probe === "speaker" && soundsMs.push(t - 25_100));
    run.wait(10_000);
    expect(soundsMs[0]).toBeGreaterThan(7000);
  });

  test.each([
    [["player-noise"], 6500],
    [[], 2000],
  ])("but with %j, a prop that has not found it %i ms later is caught", (noise, ms) => {
    const run = booted(...noise);
    deafen(run);
    expect(() => run.wait(ms)).toThrow("has not found its player");
  });
});

describe("staff change the language as a clue stands in for a missing one", () => {
  /** Whether staff are told, if that is this long after the card's own clue was asked for. */
  function changeAfter(ms: number, bundle?: string) {
    const { run, take } = room("pico", {}, bundle);
    let isAsked = false;
    run.bench.onProbe(({ meaning }) => (isAsked ||= meaning === "play /01/031.mp3"));
    take({ send: "assist language fr" }, 3000, { send: "solve" });
    while (!isAsked) take(1);
    const events = take(ms, { send: "assist language card" }, 4000);
    return events.some(({ line }) => line?.includes('"type":"fault"'));
  }

  test("which is no fault if the prop has done so before it hears the clue begin", () => {
    const wasTold = Array.from({ length: 25 }, (_, step) => changeAfter(40 + 5 * step));
    expect(new Set(wasTold)).toEqual(new Set([false, true]));
  });

  test("but a prop that keeps quiet about one that began earlier is caught", () => {
    const quiet = readBundle("pico").replace('?"language":null', "?null:null");
    expect(() => changeAfter(160, quiet)).toThrow("staff were not told");
  });
});

describe("a tabletop hangs between saving a win and reporting it", () => {
  /** The score that it tells on a held button, once the watchdog has restarted it. */
  function toldAfterHang(bundle?: string) {
    const { run, take } = room("pico", { mode: "tabletop", stages: 1, level: "table" }, bundle);
    take({ send: "reset 7" }, 1000, { tap: "stumble" }, 7300);
    const button = run.expected.match.book.rightButton();
    const hung = take({ close: button }, 7, { fault: "hang" }, 50, { open: button }, 15_000);
    expect(hung.filter(({ line }) => line?.includes('"solved"'))).toEqual([]);
    const events = take({ hold: { button: "down", for: 2200 } }, 5000);
    return events.flatMap(({ clip }) => clip ?? []);
  }

  test("and may tell the time that it saved", () => {
    expect(toldAfterHang()).toEqual(["n7", "nseconds", "nostrikes"]);
  });

  test("but no other", () => {
    const slow = readBundle("pico").replace(/%60,"second"/, '%60+1,"second"');
    expect(() => toldAfterHang(slow)).toThrow('it said "n8"');
  });
});

describe("a command that changes nothing", () => {
  test("may wake a prop, if it is one that does so", () => {
    const { run, take } = room("pico", { mode: "tabletop", sleep: 1 });
    take(70_000);
    expect(run.expected.isAsleep).toBe(true);
    take({ send: "set sleep 1" }, 1000);
    expect(run.expected.isAsleep).toBe(false);
  });

  test("but a prop that wakes for any other is caught", () => {
    const light = readBundle("pico").replace(/\w+==="sleep"&&/, "");
    const { take } = room("pico", { mode: "tabletop", sleep: 1 }, light);
    expect(() => take(70_000, { send: "set tempo 100" }, 1000)).toThrow("woke with no cause");
  });
});

describe("a second `solve` ends a self-test with no event", () => {
  function inSelfTest(bundle?: string) {
    const { run, take } = room("pico", { mode: "tabletop", sleep: 1 }, bundle);
    take({ send: "solve" }, 8000, { send: "selftest" }, 2000, { send: "solve" });
    return { run, take };
  }

  test("and the prop may then sleep", () => {
    const { run, take } = inSelfTest();
    take(70_000);
    expect(run.expected.isAsleep).toBe(true);
  });

  test("as it must", () => {
    const sleepless = readBundle("pico").replace("*6e4||", "*9e4||");
    expect(() => inSelfTest(sleepless).take(70_000)).toThrow("it does not sleep");
  });

  test.each([20, 100])("but its own white, at brightness %i, does not pass for that", (percent) => {
    const { run, take } = room("esp32", { brightness: 20 });
    take({ fault: "ping-silent" }, publish("solve"), 600, publish("solve"), 600);
    take({ send: "selftest" }, 5000, { send: `set brightness ${percent}` }, 50_000);
    expect(run.expected.pending.has("solve")).toBe(true);
    expect(run.expected.conditions.inSelfTest).toBe(true);
  });
});

describe("a command waits for a tabletop that erases as it starts", () => {
  /** Such an erase may hide a closure of the disable input, which could be what disables it. */
  function afterErase(command: string, bundle?: string) {
    const { run, take } = room("pico", { mode: "tabletop" }, bundle);
    const { conditions } = run.expected;
    for (let onAtMs = Infinity; conditions.erasedAtMs < onAtMs;) {
      take({ send: "disable" }, 100, { tear: 4 }, { send: "reset\nreset" }, 400);
      onAtMs = run.bench.nowMs;
      take({ power: "on" }, 1, { send: command }, 1000);
    }
    return run;
  }

  test("and after a `disable` it stays dark", () => {
    expect(afterErase("disable").expected.disabled).toBe(true);
  });

  test("but one that stays dark for an earlier `disable` is caught", () => {
    const mindful = readBundle("pico").replace(".match.disabled=!1", ".match.disabled");
    expect(afterErase("status").expected.disabled).toBe(false);
    expect(() => afterErase("status", mindful)).toThrow("nothing to disable it");
  });
});

describe("a player with no BUSY is unplugged between two rounds", () => {
  /** Whether each of the next flashes has its word in light. */
  function wordLights(bundle?: string) {
    const { take } = room("pico", {}, bundle);
    take({ power: "off" }, { fault: "clone-busy-low" }, { power: "on" }, 15_000);
    take({ tap: "stumble" }, 6500);
    const frames = take({ fault: "player-missing" }, 20_000).filter(
      ({ event }) => event === "leds",
    );
    const marks = frames.map(sightOf).map(({ bright, white }) => (bright ? "F" : white ? "W" : ""));
    return marks
      .join(" ")
      .match(/F(?: F)* *W?/g)
      .map((flash) => flash.endsWith("W"));
  }

  test("which costs one word", () => {
    expect(wordLights().slice(0, 3)).toEqual([false, true, true]);
  });

  test("but a prop that loses a second is caught", () => {
    // It goes on to the next clip where it should give up.
    const trusting = readBundle("pico").replace(
      /(="sounding",\w+\(\w+,[\w+]+,)\w+(\)\}function (\w+))/,
      "$1$3$2",
    );
    expect(() => wordLights(trusting)).toThrow("neither said nor shown");
  });
});

test("a reset moves every kind of record to the other bank, right after the first heartbeat", () => {
  const { run, take } = room("esp32", { mode: "tabletop", stages: 1, level: "table" });
  take({ send: "reset 7" }, 1000, { tap: "stumble" }, 2000);
  take({ tap: run.expected.match.book.rightButton() }, 9000, { fault: "exception" }, 2000);
  setTo(run, "mode", "room");
  let moves = 0;
  run.bench.onProbe(({ operation, bytes }) => (moves += +(operation === "write" && bytes === 14)));
  for (let game = 0; game < 100 && moves < 2; game++) {
    take(
      { send: "press stumble" },
      100,
      { send: "solve" },
      100,
      { power: "off" },
      { power: "on" },
      500,
    );
    take(run.expected.conditions.bootedAtMs + 1002 - run.bench.nowMs, { send: "\nreset" }, 100);
  }
  expect(moves).toBe(2);
});

describe("a stall outlasts a clip that stands in for a missing one", () => {
  function faultsAfter(fault: object[], bundle?: string) {
    const { run, take } = room("pico", { language: "es" }, bundle);
    take(5000, { send: "say left" }, 100);
    let isAsked = false;
    run.bench.onProbe(({ meaning }) => (isAsked ||= meaning === "play /01/002.mp3"));
    while (!isAsked) take(5);
    take(...fault, { send: "status" }, 3000, { repair: "host-not-reading" }, 500);
    return [...run.expected.faults];
  }

  test("and staff are told after it", () => {
    expect(faultsAfter([{ fault: "host-not-reading" }])).toEqual(["language"]);
  });

  test("but a prop that has its turn and keeps quiet is caught", () => {
    const quiet = readBundle("pico").replace('"language":null', "null:null");
    expect(() => faultsAfter([], quiet)).toThrow("staff were not told");
  });
});

describe("a command finds that a tabletop's time is up", () => {
  function timeUpBy(send: string, bundle?: string) {
    const { run, take } = room("pico", { mode: "tabletop", "time-limit": 5 }, bundle);
    // The heartbeat, which would find it otherwise, comes half a second later.
    take(1500 - ((run.bench.nowMs - run.expected.conditions.bootedAtMs) % 1000));
    take({ tap: "stumble" }, 4950);
    expect(run.expected.isInPlay).toBe(true);
    take({ send }, 15_000);
    return run.expected;
  }

  test("and cuts off the score in the same turn", () => {
    expect(timeUpBy("disable").match.result).toBe("time");
    expect(timeUpBy("reset").match.result).toBe(null);
  });

  test("but a score that nothing has cut off is still owed", () => {
    const brief = readBundle("pico").replace(':"nostrikes",', ":[],");
    expect(() => timeUpBy("set volume 9", brief)).toThrow('"nostrikes" was never said');
  });
});

describe("a button that was held for an option closes again as it is let go", () => {
  function middleOnlyMs(bundle?: string) {
    const { take } = room("pico", { mode: "tabletop", wordlights: "on" }, bundle);
    const hold = (ms: number) => ({ hold: { button: "right", for: ms } });
    const frames = take(hold(2300), 16, hold(300), 5000).filter(({ event }) => event === "leds");
    const first = frames.findIndex((frame) => sightOf(frame).hues === "----W");
    return frames[first + 1].t - frames[first].t;
  }

  test("which is bounce, so the option stays on show", () => {
    expect(middleOnlyMs()).toBeCloseTo(2000, -2);
  });

  test("but one that stays for too long is caught", () => {
    const lingering = readBundle("pico").replace('"WWWWW",2e3', '"WWWWW",2500');
    expect(() => middleOnlyMs(lingering)).toThrow("they showed ----W");
  });
});

describe("the power fails between a boot's line and its first light, with a pulse still owed", () => {
  function pulsesAfter(steps: object[], bundle?: string) {
    const { take } = room("pico", { lock: "pulse" }, bundle);
    take({ power: "off" }, { power: "on" }, 700, { send: "solve" }, 300);
    // The third write is the boot's own, after the two that keep the crash.
    const cut = take({ tear: 3 }, { fault: "hang" }, 10_000);
    expect(cut).toContainEqual(expect.objectContaining({ event: "power", on: false }));
    const events = take(...steps, { power: "on" }, 5000);
    return events.filter(({ event, on }) => event === "output" && on).length;
  }

  test("which comes after the next", () => {
    expect(pulsesAfter([])).toBe(1);
  });

  test("but a prop that then starts disabled, and still fires, is caught", () => {
    const stubborn = readBundle("pico").replace(/(&&\(\w+\.match\.isPulseOwed=)!1/, "$1!0");
    expect(pulsesAfter([{ close: "disable" }])).toBe(0);
    expect(() => pulsesAfter([{ close: "disable" }], stubborn)).toThrow("came on with no cause");
  });
});

describe("a command waits for a disabled prop to start again", () => {
  function afterHang(send: string, bundle?: string) {
    const { run, take } = room("pico", {}, bundle);
    take({ send: "disable" }, 5000, { fault: "hang" });
    while (!take(50).some(({ event }) => event === "crash"));
    take({ send }, 1000);
    return run.expected;
  }

  test("and `test on` lights it at once", () => {
    expect(afterHang("test on")).toMatchObject({ isTesting: true, disabled: false });
  });

  test("but a boot that lights it with no such cause is caught", () => {
    const glowing =
      "var startS=getTime();" +
      readBundle("pico").replace('"rrrrr":', '"rrrrr":getTime()<startS+1?"wwwww":');
    expect(afterHang("status").disabled).toBe(true);
    expect(() => afterHang("status", glowing)).toThrow("meant to be disabled");
  });
});

describe("a closure of the disable input comes and goes in a stall", () => {
  function isDisabledAfter(send: string, bundle?: string) {
    const { run, take } = room("pico", {}, bundle);
    take({ fault: "host-not-reading" }, { send: "status" }, 100, { close: "disable" }, 300);
    take({ open: "disable" }, 100, { fault: "serial-flood" }, 100, { send });
    take({ repair: "serial-flood" }, { repair: "host-not-reading" }, 3000);
    return run.expected.disabled;
  }

  test("and a `disable` behind it still counts", () => {
    expect(isDisabledAfter("disable")).toBe(true);
  });

  test("but a prop that stays dark with no command is caught", () => {
    const latching = readBundle("pico").replace(
      /(\w+)\.disabled\|\|([\w.]+\(\))/,
      "($1.disabled||=$2)",
    );
    expect(isDisabledAfter("hint")).toBe(false);
    expect(() => isDisabledAfter("hint", latching)).toThrow("nothing to disable it");
  });
});

describe("a command comes while an ESP32 waits for a host that has gone", () => {
  function isAnswered(faults: object[], bundle?: string) {
    const { run, take } = room("esp32", {}, bundle);
    let isStalled = false;
    run.bench.onProbe(({ probe }) => (isStalled ||= probe === "connect-stall"));
    take({ fault: "broker-unreachable" }, { fault: "ping-silent" });
    run.waitUntil(() => isStalled, 900_000);
    const events = take(...faults, 10_000, { send: "settings" }, 10_000);
    return events.some(({ line }) => line?.includes('"settings"'));
  }

  test("and is lost if a chattering button has filled Espruino's queue", () => {
    expect(isAnswered([{ fault: "chatter-up" }])).toBe(false);
  });

  test("but a prop that loses it with room in the queue is caught", () => {
    const deaf = readBundle("esp32").replace(
      /\.listen\((\w+)=>\{/,
      '$&if($1=="settings\\n")return;',
    );
    expect(isAnswered([])).toBe(true);
    expect(() => isAnswered([], deaf)).toThrow('"settings" got none');
  });
});

describe("stumble is held to give up, and tapped again while the new deal erases", () => {
  function erasesAfter(holdMs: number, bundle?: string) {
    const { run, take } = room("esp32", { mode: "tabletop" }, bundle);
    const { conditions } = run.expected;
    const fromMs = run.bench.nowMs;
    for (let game = 0; game < 150 && conditions.erasedAtMs < fromMs; game++) {
      take({ hold: { button: "stumble", for: holdMs } }, 20, { tap: "stumble" }, 500);
      take({ tap: "up" }, 1500);
    }
    return conditions.erasedAtMs > fromMs;
  }

  test("which is no erase during play", () => {
    expect(erasesAfter(5030)).toBe(true);
  });

  test("but a prop that gives up for a shorter hold is caught", () => {
    const hasty = readBundle("esp32").replace("?5e3:0", "?4900:0");
    expect(() => erasesAfter(4930, hasty)).toThrow("The game changes only for a reason");
  });
});

describe("a solve comes as the pulse of a lock test ends", () => {
  function pulsesWith(afterMs: number, bundle?: string) {
    const { take } = room("esp32", { lock: "pulse" }, bundle);
    const events = take({ send: "solve test" }, afterMs, { send: "solve" }, 6000);
    return events.filter(({ name, on }) => name === "solved" && on).length;
  }

  test("and is served by that pulse, or else by its own", () => {
    expect([490, 500, 508, 510].map((ms) => pulsesWith(ms))).toEqual([1, 1, 1, 2]);
  });

  test("but a prop that takes a pulse to last 30 ms longer than it does is caught", () => {
    const stale = readBundle("esp32").replace(/\.name,on:\w+\}\),\w+&&\w+\([\w.]+,/, "$&30+");
    expect(pulsesWith(530)).toBe(2);
    expect(() => pulsesWith(530, stale)).toThrow("is off when it should be on");
  });
});

describe("the lights go out for `disable`, just after a `reboot` that was refused", () => {
  function stageAfter(steps: unknown[], bundle?: string) {
    const { run, take } = room("pico", {}, bundle);
    take({ send: "deal RYGB red:up,green:right GYBR" }, 500, { tap: "stumble" }, 700);
    take({ send: "reboot now" }, { send: "disable" }, 50, { send: "enable" }, 50, ...steps, 3000);
    return run.expected.match.book.stage;
  }

  test("and the power fails as the next press is saved", () => {
    expect(stageAfter([{ tear: 2 }, { tap: "left" }, 1000, { power: "on" }])).toBe(2);
  });

  test("but a prop that restarts by itself then is caught", () => {
    const restarting = readBundle("pico").replace(
      '"disabled":"enabled"',
      '"disabled":(setTimeout(E.reboot,100),"enabled")',
    );
    expect(stageAfter([])).toBe(1);
    expect(() => stageAfter([], restarting)).toThrow("it rebooted");
  });
});

/** The Pico's firmware, which also runs this as test mode ends. */
const atTestsEnd = (code: string) =>
  readBundle("pico").replace('type:"testing",on:!1', `type:"testing",on:(${code},!1)`);

describe("test mode ends in a word, and a finger lights the button that is due to flash", () => {
  function strikesAfter(steps: unknown[], bundle?: string) {
    const { run, take } = room("pico", {}, bundle);
    take({ send: "deal RYGB red:up,green:right GYBR" }, 500, { tap: "stumble" }, 700);
    take({ send: "test on" }, 1500, ...steps, 4000);
    return run.expected.match.book.strikes;
  }

  test("and that word is rightly cut off", () => {
    expect(strikesAfter([{ tap: "up" }, 150, { send: "test off" }, 3, { tap: "down" }])).toBe(0);
  });

  test("but a prop that cuts off the word of its next flash is caught", () => {
    const { serial, busy } = BOARDS.pico.wiring.player;
    const stop = `()=>${serial}.write([126,255,6,22,0,0,0,254,229,239])`;
    const curt = atTestsEnd(`setWatch(()=>setTimeout(${stop},150),"${busy}",{edge:-1})`);
    expect(strikesAfter([{ send: "test off" }])).toBe(0);
    expect(() => strikesAfter([{ send: "test off" }], curt)).toThrow('"up" was cut off');
  });
});

describe("a press by command comes as test mode ends, and a finger's light hides its own", () => {
  function brightButtons(bundle?: string) {
    const { take } = room("pico", {}, bundle);
    take({ send: "deal RYGB red:up,green:right GYBR" }, 500, { send: "test on" }, 1500);
    const events = take({ send: "test off" }, { send: "press right" }, 5, { close: "up" }, 1000);
    return events.flatMap((event) => (event.event === "leds" && sightOf(event).bright) || []);
  }

  test("which is no flash when it shows again", () => {
    expect(brightButtons().slice(0, 3)).toEqual(["right", "up", "right"]);
  });

  test("but a button that nobody has pressed is caught", () => {
    const downBright = "[0,26,0,17,26,0,26,0,0,0,0,130,26,26,26]";
    const write = `require("neopixel").write("${BOARDS.pico.wiring.pixels.pin}",${downBright})`;
    const blinking = atTestsEnd(`setTimeout(()=>${write},100)`);
    expect(() => brightButtons(blinking)).toThrow("down flashed outside the loop");
  });
});

describe("a lock test that was refused in an outage is followed by a longer one", () => {
  function isOnAfter(ms: number, bundle?: string) {
    const { run, take } = room("esp32", {}, bundle);
    take({ fault: "ping-blocked" }, { tap: "stumble" }, 500, publish("solve test 2"), 500);
    take(publish("reset"), 500, publish("solve test 4"), ms);
    return run.expected.lockTest !== undefined;
  }

  test("which may last for its own time", () => {
    expect([isOnAfter(3900), isOnAfter(4200)]).toEqual([true, false]);
  });

  test("but one that outlasts both is caught", () => {
    const slow = readBundle("esp32").replace(/1e3\*(\(\w+\[1\]\?)/, "1100*$1");
    expect(() => isOnAfter(4500, slow)).toThrow("a lock test of 4000 ms went on");
  });
});

describe("the last strike signals a failure, and a deaf host holds up the line that says so", () => {
  function pulsesWith(ending: unknown[], bundle?: string) {
    const { take } = room("pico", { signal: "failure", "strike-limit": 1 }, bundle);
    take({ send: "deal RYGB red:up,green:right GYBR" }, 500, { tap: "stumble" }, 700);
    take({ fault: "host-not-reading" }, { send: "enable\n".repeat(6) }, 200);
    const events = take({ tap: "up" }, 500, ...ending, 3000);
    return events.filter(({ name, on }) => name === "strike" && on).length;
  }

  test("until the power fails, or until the pulse is long over", () => {
    expect([pulsesWith([{ power: "off" }]), pulsesWith([])]).toEqual([1, 1]);
  });

  test("but a prop that gives no signal is caught", () => {
    const mute = readBundle("pico").replace(',"failure")', ',"")');
    expect(() => pulsesWith([], mute)).toThrow("strike output is off when it should be on");
  });
});
