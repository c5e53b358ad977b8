import type { JSX } from "preact";
import { useState } from "preact/hooks";

export interface Action {
  busy: boolean;
  /** Why the last one failed. */
  error: string | undefined;
  /** Does nothing while the last one is busy. So a button can stay enabled, and keep the focus. */
  run(work: () => Promise<unknown>): Promise<void>;
  fail(why: string): void;
  dismiss(): void;
}

/** Keeps a failure on the page, beside the button that caused it, until it has been seen. */
export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  return {
    busy,
    error,
    fail: setError,
    dismiss: () => setError(undefined),
    async run(work) {
      if (busy) return;
      setBusy(true);
      setError(undefined);
      await work().catch((failure: Error) => setError(failure.message));
      setBusy(false);
    },
  };
}

export function Failure({ of }: { of: Action }): JSX.Element | null {
  if (!of.error) return null;
  return (
    <p class="notice with-button bad" role="alert">
      <span>{of.error}</span>
      <button type="button" class="plain" aria-label="Dismiss" onClick={of.dismiss}>
        ✕
      </button>
    </p>
  );
}
