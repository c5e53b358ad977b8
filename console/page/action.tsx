import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { LiveProp } from "./venue.ts";

export interface Action {
  busy: boolean;
  /** Why the last one failed. */
  error: string | undefined;
  /** Does nothing while the last one is busy. So a button can stay enabled, and keep the focus. */
  run(work: () => Promise<unknown>): Promise<void>;
  fail(why: string): void;
  dismiss(): void;
}

/** The change that caused a failure can reach the page just after it. */
const READING_MS = 5000;

/**
 * Keeps a failure on the page, beside the button that caused it, until it is dismissed, or until
 * `circumstances` change and it has been there long enough to be read.
 */
export function useAction(circumstances?: string): Action {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<{ why: string; atMs: number }>();
  const fail = (why: string): void => setFailure({ why, atMs: performance.now() });
  const dismiss = (): void => setFailure(undefined);
  useLayoutEffect(() => {
    if (!failure) return;
    const leftMs = failure.atMs + READING_MS - performance.now();
    setTimeout(() => setFailure((now) => (now === failure ? undefined : now)), leftMs);
  }, [circumstances]);
  return {
    busy,
    error: failure?.why,
    fail,
    dismiss,
    async run(work) {
      if (busy) return;
      setBusy(true);
      dismiss();
      await work().catch(({ message }: Error) => fail(message));
      setBusy(false);
    },
  };
}

/** All that can make a prop refuse a command, or miss it. */
export function circumstancesOf(prop: LiveProp): string {
  const { online, hasNamesake, settingsRevision } = prop;
  const { game, phase, result, testing } = prop.status;
  return [online, hasNamesake, settingsRevision, game, phase, result, testing].join();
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
