import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface DialogProps {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLButtonElement;
    const around = opener.closest<HTMLElement>("[tabindex]");
    dialog.current?.showModal();
    // Once the dialog has gone, the focus goes back to its button, or to what held that.
    return () =>
      queueMicrotask(() => (opener.isConnected && !opener.disabled ? opener : around)?.focus());
  }, []);
  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby={titleId}>
      <header>
        <h2 id={titleId}>{title}</h2>
        <button class="plain" aria-label="Close" onClick={() => dialog.current?.close()}>
          ✕
        </button>
      </header>
      {children}
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  yes: string;
  onYes(): void;
}

export function Confirm({ yes, onYes, children, ...dialog }: ConfirmProps): JSX.Element {
  const agree = (): void => {
    dialog.onClose();
    onYes();
  };
  return (
    <Dialog {...dialog}>
      <p>{children}</p>
      <footer>
        <button onClick={dialog.onClose}>Cancel</button>
        <button class="danger" onClick={agree}>
          {yes}
        </button>
      </footer>
    </Dialog>
  );
}
