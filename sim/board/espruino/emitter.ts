export type Callback = (...args: never[]) => unknown;

export function checkCallback(callback: unknown): void {
  if (typeof callback !== "function") throw new Error("Function or String not supplied!");
}

/** The listeners of one Espruino object. */
export class Emitter {
  private readonly byEvent = new Map<string, readonly Callback[]>();

  /** What the program calls. */
  readonly methods = {
    on: (event: string, listener: Callback): void => {
      checkCallback(listener);
      this.byEvent.set(event, [...this.listeners(event), listener]);
    },
    removeListener: (event: string, listener: Callback): void => {
      const others = this.listeners(event).filter((other) => other !== listener);
      this.byEvent.set(event, others);
    },
    removeAllListeners: (event?: string): void => {
      if (event === undefined) this.byEvent.clear();
      else this.byEvent.delete(event);
    },
  };

  listeners(event: string): readonly Callback[] {
    return this.byEvent.get(event) ?? [];
  }
}
