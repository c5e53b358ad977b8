// Each peripheral against its section of the reference manual, with no core and no image.
import { expect, test } from "vitest";
import { VirtualBoard } from "../../../sim/board/board.ts";
import { ResetFlags } from "../../../sim/board/espruino/reset-flags.ts";
import { Bus } from "../../../sim/chip/peripherals/bus.ts";
import { Exti } from "../../../sim/chip/peripherals/exti.ts";
import { FlashInterface } from "../../../sim/chip/peripherals/flash-interface.ts";
import { GpioPort } from "../../../sim/chip/peripherals/gpio.ts";
import { Iwdg } from "../../../sim/chip/peripherals/iwdg.ts";
import { Nvic } from "../../../sim/chip/peripherals/nvic.ts";
import { OtgFs } from "../../../sim/chip/peripherals/otg-fs.ts";
import { Rcc } from "../../../sim/chip/peripherals/rcc.ts";
import { Rtc } from "../../../sim/chip/peripherals/rtc.ts";
import { Spi } from "../../../sim/chip/peripherals/spi.ts";
import { SysTick } from "../../../sim/chip/peripherals/systick.ts";
import { Timer } from "../../../sim/chip/peripherals/timer.ts";
import { Usart } from "../../../sim/chip/peripherals/usart.ts";
import { timeline } from "./support.ts";

const blankBoard = () =>
  new VirtualBoard({ board: "pico", bundle: "", blank: true }, { emit() {}, probe() {} });

function irqLine() {
  const line = { isRaised: false, irq: (isRaised: boolean) => void (line.isRaised = isRaised) };
  return line;
}

test("the bus reaches a register by byte, by half and by bit-band", () => {
  const bus = new Bus();
  bus.write(0x40007000, 4, 0x11223344);
  bus.write(0x40007003, 1, 0x99);
  bus.write(0x42000000 + 0x7000 * 32 + 8 * 4, 4, 0);
  expect(bus.read(0x40007000, 4)).toBe(0x99223244);
  expect(bus.read(0x40007002, 2)).toBe(0x9922);
  expect(bus.read(0x42000000 + 0x7000 * 32 + 31 * 4, 4)).toBe(1);
});

test("the NVIC takes the most urgent enabled interrupt, and again if its line stays up", () => {
  const nvic = new Nvic(() => {});
  const [slow, urgent] = [nvic.line(6), nvic.line(7)];
  nvic.write(0x404, 0x60700000);
  slow(true);
  expect(nvic.next()).toBeUndefined();
  nvic.write(0x100, 0xc0);
  expect(nvic.enter()).toBe(4 * 22);
  urgent(true);
  urgent(false);
  expect(nvic.enter()).toBe(4 * 23);
  nvic.leave();
  expect(nvic.next()).toBeUndefined();
  nvic.leave();
  expect(nvic.next()).toBe(22);
});

test("SysTick counts down, and interrupts every LOAD + 1 cycles", () => {
  const { clock, time } = timeline();
  const ticks: number[] = [];
  const sysTick = new SysTick(
    time,
    () => 1e6,
    () => ticks.push(clock.nowMs),
  );
  sysTick.write(0x14, 9999);
  sysTick.write(0x10, 7);
  clock.advance(22.5);
  expect([ticks, sysTick.read(0x18)]).toEqual([[10, 20], 7500]);
});

test("a timer takes a new prescaler only at an update", () => {
  const { clock, time } = timeline();
  const line = irqLine();
  const timer = new Timer(time, () => 1e6, line.irq);
  for (const [offset, value] of [
    [0x2c, 999],
    [0x28, 4],
    [0x0c, 1],
    [0, 1],
  ])
    timer.write(offset, value);
  const raisedAfter = (ms: number) => (clock.advance(ms), line.isRaised);
  expect([raisedAfter(0.99), raisedAfter(0.01)]).toEqual([false, true]);
  timer.write(0x10, 0xfffe);
  expect([raisedAfter(4.99), raisedAfter(0.01)]).toEqual([false, true]);
});

test("the RCC works out the Pico's clocks", () => {
  let hz = 0;
  const rtc = new Rtc(() => 0, 32000, false);
  const rcc = new Rcc(new ResetFlags(), rtc, (speed) => (hz = speed));
  expect(hz).toBe(16e6);
  rcc.write(0x04, 8 | (336 << 6) | (1 << 16) | (1 << 22));
  rcc.write(0x08, 2 | (4 << 10) | (5 << 13));
  expect([hz, rcc.busHz(1), rcc.busHz(2), rcc.timerHz]).toEqual([84e6, 42e6, 21e6, 84e6]);
});

test("the RTC runs at its oscillator's true speed, and finds no crystal where there is none", () => {
  const { clock } = timeline();
  const rtc = new Rtc(() => clock.nowMs, 35200, false);
  rtc.backupControl = 0x8201;
  rtc.write(0x0c, 0x80);
  rtc.write(0x10, 31999);
  rtc.write(0x00, 0x235900);
  rtc.write(0x04, 0x001231);
  rtc.write(0x0c, 0);
  clock.advance(65_000);
  expect([rtc.read(0x00), rtc.read(0x04) & 0xff1f3f]).toEqual([0x000011, 0x010101]);
  expect(rtc.read(0x28)).toBeCloseTo(16000, -1);
  expect(rtc.backupControl & 2).toBe(0);
});

test("a port pulls up, drives, and interrupts on the chosen port's chosen edge", () => {
  const board = blankBoard();
  const line = irqLine();
  const exti = new Exti((irq) => (irq === 9 ? line.irq : () => {}));
  const { clock, time } = timeline();
  const port = new GpioPort(time, board.pins, "B", 0, (pin, level) => exti.edge(1, pin, level));
  port.write(0x00, 1 << 28);
  port.write(0x0c, 1 << 6);
  port.write(0x18, 1 << 14);
  clock.advance(0.001);
  expect(port.read(0x10)).toBe((1 << 14) | (1 << 3));
  exti.write(0x00, 8);
  exti.write(0x0c, 8);
  const raisedBy = (closed: boolean) => (board.contacts.set("up", closed), line.isRaised);
  expect([raisedBy(true), raisedBy(false)]).toEqual([false, false]);
  exti.syscfg.write(0x08, 1 << 12);
  expect(raisedBy(true)).toBe(true);
  exti.write(0x14, 8);
  expect(raisedBy(false)).toBe(false);
});

test("a pin that is set up again, a field at a time, has no edge", () => {
  const { clock, time } = timeline();
  const edges: number[] = [];
  const port = new GpioPort(time, blankBoard().pins, "B", 0, (pin) => edges.push(pin));
  // Both have a pull-up. B14 is an output that is low, and B3 is an input.
  const fields = { 0x00: 1 << 28, 0x0c: (1 << 28) | (1 << 6) };
  for (let again = 0; again < 2; again++) {
    for (const [offset, value] of Object.entries(fields))
      for (const written of [0, value]) port.write(Number(offset), written);
    clock.advance(0.001);
    expect(edges).toEqual([3]);
  }
});

test("a USART sends at its baud rate, overruns, and cannot hear another rate", () => {
  const { clock, time } = timeline();
  const line = irqLine();
  const usart = new Usart(time, () => 1e6, line.irq);
  const sent: number[][] = [];
  usart.onSent = (byte) => sent.push([byte, clock.nowMs]);
  usart.write(0x08, 100);
  usart.write(0x0c, 0x202c);
  for (const byte of [1, 2]) usart.write(0x04, byte);
  expect(usart.read(0) & 0x80).toBe(0);
  clock.advance(3);
  expect(sent).toEqual([
    [1, 1],
    [2, 2],
  ]);
  usart.receive(6, 9000);
  expect(line.isRaised).toBe(false);
  for (const byte of [7, 8]) usart.receive(byte, 10_000);
  expect([line.isRaised, usart.read(0) & 0x28, usart.read(4), line.isRaised]).toEqual([
    true,
    0x28,
    7,
    false,
  ]);
});

test("LEDs read the length of each pulse from SPI, and show them after a pause", () => {
  const { clock, time } = timeline();
  const frames: number[][] = [];
  const spi = new Spi(
    time,
    () => 42e6,
    (bytes) => frames.push([...bytes]),
  );
  spi.write(0, (1 << 11) | (3 << 3));
  for (const word of [0x3131, 0x1113]) spi.write(0x0c, word);
  clock.advance(0.05);
  expect(frames).toEqual([]);
  clock.advance(0.02);
  expect(frames).toEqual([[0xa1]]);
});

test("flash changes only when unlocked, only clears bits, and stalls the core to erase", () => {
  const { clock, time } = timeline();
  const { flash, flashWriter } = blankBoard();
  const seen = new Uint8Array(0x8000).fill(255);
  const controller = new FlashInterface(time, flash, flashWriter, seen);
  const unlocked = (control: number, act = () => {}) => {
    for (const key of [0x45670123, 0xcdef89ab]) controller.write(0x04, key);
    controller.write(0x10, control);
    act();
    controller.write(0x10, 2 ** 31);
    return [seen[0x4000], flash.read(0x08004000, 1)[0]];
  };
  controller.write(0x10, 1);
  controller.program(0x08004000, 4, 0);
  expect(unlocked(1, () => controller.program(0x08004000, 4, 0x3c))).toEqual([0x3c, 0x3c]);
  expect(unlocked(1, () => controller.program(0x08004000, 4, 0xf0))).toEqual([0x30, 0x30]);
  expect(unlocked(2 | (1 << 3) | (1 << 16))).toEqual([255, 255]);
  expect([flashWriter.operations, Math.round(clock.nowMs)]).toEqual([3, 250]);
});

test("the watchdog bites one timeout after the last kick", () => {
  const { clock, time } = timeline();
  const bites: number[] = [];
  const iwdg = new Iwdg(time, 32000, () => bites.push(clock.nowMs));
  for (const [offset, value] of [
    [4, 6],
    [8, 124],
    [0, 0xcccc],
  ])
    iwdg.write(offset, value);
  clock.advance(900);
  iwdg.write(0, 0xaaaa);
  clock.advance(5000);
  expect(bites).toEqual([1900]);
});

test("a USB endpoint takes a packet only when armed, and ends the transfer after its data", () => {
  const otg = new OtgFs(() => {});
  expect(otg.out(3, Uint8Array.of(1, 2))).toBe(false);
  otg.write(0xb60, 2 ** 31);
  expect([otg.out(3, Uint8Array.of(1, 2)), otg.out(3, Uint8Array.of(3))]).toEqual([true, false]);
  expect([otg.read(0x20), otg.read(0x1000), otg.read(0xb68)]).toEqual([0x40023, 0x201, 0]);
  expect([otg.read(0x20), otg.read(0xb68)]).toEqual([0x60003, 1]);
});
