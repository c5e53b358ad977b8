/** News for any number of listeners. It works in a browser too. */
export class Signal<Value> {
  private readonly listeners = new Set<(value: Value) => void>();

  get isHeard(): boolean {
    return this.listeners.size > 0;
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  tell(value: Value): void {
    for (const listener of this.listeners) listener(value);
  }
}
