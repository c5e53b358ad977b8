import { expect, onTestFinished, test, vi } from "vitest";
import { openRadioHold } from "../../firmware/drivers/radio-hold.ts";

function pacedSockets(send) {
  const sockets = { send };
  vi.stubGlobal("pinMode", () => {}).stubGlobal("\xff", { JSN: sockets });
  onTestFinished(() => void vi.unstubAllGlobals());
  openRadioHold({ set() {}, reset() {} }).paceSockets(() => {});
  return sockets;
}

// Espruino offers a piece again in each turn, until the radio's module has taken it.
test("each piece for the radio is left for the turn after the one that first offers it", () => {
  const taken = [];
  const sockets = pacedSockets((socket, bytes) => (taken.push([socket, bytes]), bytes.length));

  expect(["ping", "ping", "state", "state"].map((bytes) => sockets.send(3, bytes))).toEqual([
    0, 4, 0, 5,
  ]);
  expect(taken).toEqual([
    [3, "ping"],
    [3, "state"],
  ]);
});

test("after that, a module that is still connecting is asked in every turn", () => {
  const send = vi.fn(() => 0);
  const sockets = pacedSockets(send);
  for (let turn = 0; turn < 10; turn++) sockets.send(3, "login");
  expect(send).toHaveBeenCalledTimes(9);
});
