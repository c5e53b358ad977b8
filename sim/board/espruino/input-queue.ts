// The buffer between interrupts and the event loop: ioBuffer in src/jsdevices.c.

const CAPACITY_BYTES = 1020;
const ENTRY_OVERHEAD_BYTES = 2;
const CHUNK_BYTES = 64;
/** From src/jsutils.h, for the STM32 boards. An ESP32's is a few bytes more. */
const FLAT_STRING_BREAK_EVEN = 17;

interface Entry {
  bytes: number;
  text: string;
  readonly run: (text: string) => void;
}

/** The rest are jobs of Espruino's own libraries, which wait elsewhere. */
const isBuffered = (entry: Entry): boolean => entry.bytes > 0;

export class InputQueue {
  /** Edges and characters lost to a full buffer. */
  overflows = 0;
  freeBytes = CAPACITY_BYTES;
  private readonly entries: Entry[] = [];

  constructor(private readonly onPush: () => void) {}

  get length(): number {
    return this.entries.length;
  }

  push(bytes: number, run: () => void): void {
    this.add({ bytes: bytes && bytes + ENTRY_OVERHEAD_BYTES, text: "", run });
  }

  /** jshPushIOCharEvents: characters join their port's last chunk, unless it is the next to run. */
  pushText(text: string, run: (text: string) => void): void {
    const last = this.entries.findLast(isBuffered);
    const joins = last?.run === run && last !== this.entries.find(isBuffered);
    if (joins && last.text.length + text.length < CHUNK_BYTES && text.length <= this.freeBytes) {
      last.text += text;
      last.bytes += text.length;
      this.freeBytes -= text.length;
      return;
    }
    for (let at = 0; at < text.length; at += CHUNK_BYTES) {
      const chunk = text.slice(at, at + CHUNK_BYTES);
      this.add({ bytes: chunk.length + ENTRY_OVERHEAD_BYTES, text: chunk, run });
    }
  }

  /** How many characters are waiting for `run`. */
  unread(run: (text: string) => void): number {
    return this.entries.reduce(
      (sum, entry) => sum + (entry.run === run ? entry.text.length : 0),
      0,
    );
  }

  /**
   * jsiHandleIOEventForSerial appends a port's next chunks to its first. A long first chunk becomes
   * a flat string, to which appending does nothing, and so those chunks are lost.
   */
  runFirst(): void {
    if (this.entries.length === 0) return;
    const first = this.take(0);
    let { text } = first;
    while (text !== "" && this.entries.find(isBuffered)?.run === first.run) {
      const next = this.take(this.entries.findIndex(isBuffered));
      if (first.text.length <= FLAT_STRING_BREAK_EVEN) text += next.text;
    }
    first.run(text);
  }

  private take(index: number): Entry {
    const [entry] = this.entries.splice(index, 1);
    this.freeBytes += entry.bytes;
    return entry;
  }

  private add(entry: Entry): void {
    if (entry.bytes > this.freeBytes) {
      this.overflows++;
      return;
    }
    this.freeBytes -= entry.bytes;
    this.entries.push(entry);
    this.onPush();
  }
}
