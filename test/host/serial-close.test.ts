import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { closeAfterReads } from "../../host/serial-ports.ts";

test("a port does not count as closed while a read still holds its lock", async () => {
  let cancelRead: (why: Error) => void = () => {};
  const read = () => new Promise((_resolve, reject) => (cancelRead = reject));
  const binding = { read, close: async () => {} };
  closeAfterReads(binding as never);
  binding.read().catch(() => {});

  const onClosed = vi.fn();
  const closing = binding.close().then(onClosed);
  await nextTurn();
  expect(onClosed).not.toHaveBeenCalled();
  cancelRead(new Error("canceled"));
  await closing;
  expect(onClosed).toHaveBeenCalled();
});
