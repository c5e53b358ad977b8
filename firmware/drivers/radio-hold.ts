// Decides when the Espruino WiFi's radio may send, by its flow-control pin.
//
// Espruino loses serial input that is queued behind a first chunk of over 17 bytes
// (jsiHandleIOEventForSerial in src/jsinteractive.c). A chunk grows that long while it waits behind
// another event, such as a button's edge. So while there is a socket, the radio sends only during
// the poll that ends each turn. What it sent is then one chunk, with nothing behind it.
//
// Nor does it send while a message to it is going out. All ports share one output buffer, and USB's
// interrupt searches past that message for each byte of its own (jshGetCharToTransmit in
// src/jsdevices.c). That can take 0.3 ms, in which the UART is overrun.
import { waitForCalm } from "../runtime/calm.ts";
import { nowMs } from "../runtime/time.ts";

/** While a message arrives. With the poll itself, this must stay well short of a chunk: 63 bytes. */
const EXTRA_TIME_S = 0.002;
/** Ten bits at 115,200 baud. */
const BYTE_MS = 0.087;
export type Send = (frame: string) => void;

export interface RadioHold {
  /** Gives a `send` during which the radio waits. */
  around(send: Send): Send;
  /** Call this once the Wifi module has started. The module must send its sockets' data by `write`. */
  paceSockets(beforeEachSocket: (write: Send) => void): void;
}

export function openRadioHold(pin: Pin): RadioHold {
  const pause = pin.set.bind(pin);
  // With its input buffer full, Espruino raises the pin again at the next byte.
  const resume = pin.reset.bind(pin);
  let isHeldBetweenPolls = false;
  let isPacing = false;
  pinMode(pin, "output");

  return {
    around: (send) => (frame) => {
      "ram";
      if (isHeldBetweenPolls) return send(frame);
      pause();
      send(frame);
      resume();
    },
    paceSockets(beforeEachSocket) {
      // The module keeps its socket functions when the radio restarts.
      if (isPacing) return;
      isPacing = true;
      const sockets = (global as unknown as HiddenGlobals)["\xff"].JSN;
      const create = sockets.create;
      const recv = sockets.recv;
      const close = sockets.close;
      const send = sockets.send;
      let sentBytes = 1; // Zero while a piece that has been offered is waiting.
      let gathered = "";
      let writtenAtMs = 0;
      let isCalm: (() => boolean) | null = null;

      /** Hands a message on in a calm turn, and whole: the quarantine mistrusts one in pieces. */
      function endPoll(bytes: string | number, maxBytes: number): string | number {
        if (bytes) for (const endS = getTime() + EXTRA_TIME_S; getTime() < endS;);
        pause();
        isHeldBetweenPolls = true;
        if (bytes && typeof bytes === "string") {
          gathered += bytes;
          isCalm = waitForCalm();
        }
        sockets.recv = poll;
        if (isCalm && gathered.length < maxBytes && !isCalm()) return "";
        // An error comes again at the next poll.
        const whole = gathered || bytes;
        gathered = "";
        isCalm = null;
        sockets.recv = quickPoll;
        return whole;
      }

      function poll(socket: number, maxBytes: number): string | number {
        if (nowMs() < writtenAtMs) return "";
        const room = maxBytes - gathered.length;
        resume();
        return endPoll(recv(socket, room), maxBytes);
      }

      /** With nothing gathered. An edge has to wait for this, so each word of it counts. */
      function quickPoll(socket: number, maxBytes: number): string | number {
        "ram";
        resume();
        const bytes = recv(socket, maxBytes);
        return bytes ? endPoll(bytes, maxBytes) : (pause(), "");
      }

      function write(bytes: string): void {
        Serial2.write(bytes);
        writtenAtMs = nowMs() + bytes.length * BYTE_MS;
        sockets.recv = poll;
      }

      // Espruino may collect garbage for 15 ms as it offers a piece, in the turn that wrote it.
      sockets.send = (socket, bytes) => (sentBytes = sentBytes ? 0 : send(socket, bytes));
      sockets.recv = poll;
      sockets.create = (host, port, type) => {
        beforeEachSocket(write);
        return create(host, port, type);
      };
      sockets.close = (socket) => {
        gathered = "";
        isCalm = null;
        sockets.recv = poll;
        isHeldBetweenPolls = false;
        resume();
        close(socket);
      };
    },
  };
}
