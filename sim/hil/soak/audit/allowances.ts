// All that the audit lets pass although the rules alone would not: each cause, and its bound.
// docs/soak.md explains them, and tools/mutation plants a fault just beyond each. Unless a bound
// says otherwise, it is in the time for which the model had the event loop free: see event-loop.ts.

export const ALLOWANCES = {
  /** The program does one thing at a time, and may have to wait for an erase or a port. */
  work: {
    /** From a cause to its effect, which may take a few short timers. */
    turnMs: 5,
    /** Script that runs with no pause and no line written. Each edge and MQTT command adds its share. */
    scriptMs: { virtual: 40, chip: 400 },
    edgeMs: { virtual: 3, chip: 8 },
    commandMs: { virtual: 10, chip: 100 },
    /** For a host that does not read, Espruino waits this long. A chip's model cannot tell. */
    deafHostMs: 2000,
  },
  /** A press that is made while the program changes state may belong to either. */
  change: {},
  /** Contacts bounce for up to 15 ms, and no debounce ends on the dot. */
  bounce: { leastMs: 15, mostMs: 17, togetherMs: 0.2 },
  /** A button that is pressed without end is masked, until it has been still. */
  chatter: { closures: 40, lastsMs: 8000, gapMs: 1000, stillMs: 2100 },
  /** Espruino's own queue can overflow in a long stall, and lose edges and a UART's bytes. */
  overflow: {},
  /** The chip sees no edges in an erase, so the game must be over or the buttons dark. The model says how long. */
  erase: {},
  /** A button lights before its press is proved, so two spikes in a row can blink it. */
  blink: { withinMs: 20 },
  /** A command's cable or broker takes time, and a solenoid may have to rest first. */
  command: { serialMs: 300, remoteMs: 1000, bytesPerMs: 4, solenoidRestMs: 3000 },
  /** Output is lost while the host is away. An ESP32 cannot know, so its next line joins the cut one. */
  cutLine: {},
  /** Nothing answers from a crash or a `reboot` until the next boot. A hang ends by the watchdog. */
  restart: { bootMs: 400, watchdogMs: { stm32: 10_000, esp32: 30_000 } },
  /** A change that was being saved when the firmware stopped may be kept, unreported. */
  unreported: {},
  /** The game's clock is saved only now and then, and is looked at once a second. */
  clock: { unsavedMs: 30_000, tickMs: 1000 },
  /** A Pico has no clock crystal, and takes some seconds after each boot to measure its error. */
  oscillator: { error: 0.1, measuredAfterMs: 8000, errorThen: 0.01 },
  /**
   * A chip's clock is upset soon after a boot, and by an erase, and Espruino then swings it back.
   * The first upset steps it back, and the model says when and how far. That misdates an edge, and
   * timers regain what they lost on a clock that runs slow.
   */
  upset: {
    slipTimes: 1.5,
    /** It swings by the share of one SysTick that it lost, up to `error`. */
    tickMs: 200,
    error: 0.6,
    halfLifeMs: 1300,
    harmlessError: 0.08,
  },
  /** Words come as light until a player that has started, or come back, has played something. */
  player: { afterBootMs: 3000, afterOutageMs: 17_000, secondTryMs: 4000 },
  /** With no BUSY the prop guesses when a word begins, and loses the first that a player fails. */
  noBusy: { frameMs: 15 },
  /** A clip that was already asked for may sound before the stop can be sent. */
  straggler: { stopMs: 180 },
  /** A dead connection has to be noticed, and a back-off sat out. A join may have to be given up. */
  outage: { noticeMs: 12_000, brokerMs: 15_000, wifiMs: 50_000 },
  /** An ESP32 cannot connect without blocking, and a host can vanish just after its ping. A game may be left. */
  absentHost: { leftMs: 590_000 },
  /** A fault stays in `status` until the prop has next looked at its buttons. */
  mending: { lookMs: 1050 },
} as const;

export type Allowance = keyof typeof ALLOWANCES;

export const TURN_MS = ALLOWANCES.work.turnMs;
