// The real-time clock (17.6) and its oscillators (6.3.17). It runs on through a reset.
import { Registers } from "./registers.ts";

const TR = 0x00;
const DR = 0x04;
const ISR = 0x0c;
const PRER = 0x10;
const SSR = 0x28;
const REGISTERS_END = 0xa0;
const INIT = 0x80;
const INITF = 0x40;
/** The calendar can be read, and the alarms and wake-up timer written. */
const ALWAYS_READY = 0x27;

const LSEON = 1;
const LSERDY = 2;
const RTCEN = 1 << 15;
const BDRST = 1 << 16;

const LSE_HZ = 32768;
/** An assumption. Espruino gives a crystal ten SysTicks to start, and then restarts it. */
const LSE_START_MS = 200;
const YEAR_2000_MS = Date.UTC(2000, 0, 1);

const toBcd = (value: number): number => (Math.floor(value / 10) << 4) | (value % 10);
const fromBcd = (bits: number): number => ((bits >> 4) & 15) * 10 + (bits & 15);
const pack = (high: number, middle: number, low: number): number =>
  (toBcd(high) << 16) | (toBcd(middle) << 8) | toBcd(low);

export class Rtc extends Registers {
  /** A reset loses the part of a second, and the time that the crystal takes to start again. */
  onSlip: ((ms: number, stallMs: number) => void) | undefined;
  private control = 0;
  private crystalReadyAtMs = Infinity;
  /** The calendar read `seconds` since 2000 at `sinceMs`. */
  private seconds = 0;
  private sinceMs = 0;

  constructor(
    private readonly nowMs: () => number,
    readonly lsiHz: number,
    private readonly hasCrystal: boolean,
  ) {
    super();
    this.clear();
  }

  /** RCC_BDCR. */
  get backupControl(): number {
    return this.control | (this.nowMs() >= this.crystalReadyAtMs ? LSERDY : 0);
  }

  set backupControl(value: number) {
    this.catchUp();
    if (value & BDRST && this.control & RTCEN)
      this.onSlip?.(1000 * (this.seconds % 1) + LSE_START_MS, LSE_START_MS);
    if (value & BDRST) this.clear();
    this.control = value & BDRST || value & ~LSERDY;
    const isStarting = this.control & LSEON && this.hasCrystal;
    const readyAtMs = Math.min(this.crystalReadyAtMs, this.nowMs() + LSE_START_MS);
    this.crystalReadyAtMs = isStarting ? readyAtMs : Infinity;
  }

  override read(offset: number): number {
    if (offset === ISR) return ALWAYS_READY | (this.cell(ISR) & INIT ? INIT | INITF : 0);
    if (offset === SSR) {
      const top = this.cell(PRER) & 0x7fff;
      return top - Math.floor((this.secondsNow() % 1) * (top + 1));
    }
    if (offset !== TR && offset !== DR) return this.cell(offset);
    const date = this.date();
    if (offset === TR) return pack(date.getUTCHours(), date.getUTCMinutes(), date.getUTCSeconds());
    const weekday = (date.getUTCDay() || 7) << 13;
    return weekday | pack(date.getUTCFullYear() - 2000, date.getUTCMonth() + 1, date.getUTCDate());
  }

  override write(offset: number, value: number): void {
    this.catchUp();
    this.store(offset, value);
    // Stopping the calendar to set it clears the prescalers, and so the part of a second.
    if (offset === ISR && value & INIT) this.seconds = Math.floor(this.seconds);
    if (offset !== TR && offset !== DR) return;
    const date = this.date();
    const [high, low] = [fromBcd(value >> 16), fromBcd(value)];
    if (offset === TR) date.setUTCHours(high, fromBcd(value >> 8), low);
    else date.setUTCFullYear(2000 + high, fromBcd((value >> 8) & 31) - 1, low);
    this.seconds = (date.getTime() - YEAR_2000_MS) / 1000;
  }

  private date(): Date {
    return new Date(YEAR_2000_MS + 1000 * Math.floor(this.secondsNow()));
  }

  /** The seconds that it counts in a true one. */
  get rate(): number {
    const isCounting = this.control & RTCEN && !(this.cell(ISR) & INIT);
    const hz = isCounting ? [0, LSE_HZ, this.lsiHz, 0][(this.control >> 8) & 3] : 0;
    const prescalers = this.cell(PRER);
    const ticksPerSecond = ((prescalers >> 16) + 1) * ((prescalers & 0x7fff) + 1);
    return hz / ticksPerSecond;
  }

  private secondsNow(): number {
    return this.seconds + ((this.nowMs() - this.sinceMs) * this.rate) / 1000;
  }

  private catchUp(): void {
    this.seconds = this.secondsNow();
    this.sinceMs = this.nowMs();
  }

  private clear(): void {
    for (let offset = 0; offset < REGISTERS_END; offset += 4) this.store(offset, 0);
    this.store(PRER, 0x007f00ff);
    this.seconds = 0;
  }
}
