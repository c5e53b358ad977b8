import { useLayoutEffect, useState } from "preact/hooks";
import { Signal } from "../../../support/signal.ts";

/** A value that lives outside the components, and redraws those that read it. */
export class Store<Value> extends Signal<Value> {
  constructor(private current: Value) {
    super();
  }

  get value(): Value {
    return this.current;
  }

  set value(value: Value) {
    if (value !== this.current) this.tell((this.current = value));
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, setSeen] = useState(store.value);
  useLayoutEffect(() => {
    // It may have changed between this render and the subscription.
    setSeen(store.value);
    return store.subscribe(setSeen);
  }, [store]);
  return store.value;
}

/** A store of plain JSON that outlasts a reload of this tab. */
export function keptStore<Value>(key: string, initial: Value): Store<Value> {
  const store = new Store(initial);
  try {
    store.value = JSON.parse(sessionStorage.getItem(key) ?? "null") ?? initial;
  } catch {
    // A browser that is set to keep nothing refuses even a look.
  }
  store.subscribe((value) => {
    try {
      sessionStorage.removeItem(key);
      sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
      // A value that is too big for the browser lasts only until the reload.
    }
  });
  return store;
}
