import { readFileSync } from "node:fs";
import { join } from "node:path";
import PDFDocument from "pdfkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { LEVELS, MAX_STAGES } from "../../firmware/engine/index.ts";
import { gameSettings } from "../../firmware/prop/settings-table.ts";
import { settingsFromText } from "../../firmware/prop/settings.ts";
import { exampleFor } from "../../hardware/manual/example-game.ts";
import { Sheet } from "../../hardware/manual/sheet.ts";
import { wordsOfManual } from "./manual-words.ts";
import { contentsOf, folderWith, run } from "./scratch.ts";

const manual = (...args: string[]) => run("manual", ...args);

test.each([
  ["docs/manual.pdf", [], "595.28 841.89"],
  ["docs/manual-letter.pdf", ["--paper", "Letter"], "612 792"],
])("%s is current", async (committed, args, size) => {
  const out = join(folderWith(), "manual.pdf");
  await manual(...args, "--out", out);
  const remedy = `Run: npx stumbles manual ${[...args, "--out", committed].join(" ")}`;
  expect(readFileSync(out).equals(readFileSync(committed)), remedy).toBe(true);
  expect(readFileSync(out, "latin1")).toContain(`/MediaBox [0 0 ${size}]`);
  expect(readFileSync(out, "latin1")).toContain("/Count 4");
});

const editions = LEVELS.map((level, i) => [level, [MAX_STAGES, 2, 1, 3][i]] as const);

test.each(editions)(
  "level %s with %i stages has its own rules and no others",
  async (level, stages) => {
    const words = await wordsOfManual({ level, stages });
    expect(words).toContain(
      "Red Down Up Right Left Y Yellow Right Left Up Down G Green Up Down Left Right B Blue Left Right Down Up",
    );
    expect(words).toContain("MrPeanut1028/Simon-Stumbles");
    expect(words).toContain(`Clear stage ${stages} to win`);
    expect(words).toContain(`Flash ${stages} is`);
    expect(words).not.toContain(`Flash ${stages + 1}`);
    expect(words).toContain("Solved!");
    expect([/\bowe/, /remember/i, /However/].map((rule) => rule.test(words))).toEqual(
      [1, 2, 3].map((rank) => LEVELS.indexOf(level) >= rank),
    );
  },
);

test("the default example meets every rule, with and without a stumble", () => {
  const turns = exampleFor({ level: "full", stages: 5 });
  const met = turns.map(({ move }) => `${move.rule} ${move.thenStumble}`);
  for (const rule of ["table", "memory", "however"]) {
    expect(met).toEqual(expect.arrayContaining([`${rule} true`, `${rule} false`]));
  }
  expect(turns.at(-1)!.after).toMatchObject({ phase: "solved", strikes: 0 });
});

test.each([
  ["--stages", "0", "from 1 to 8"],
  ["--stages", "9", "from 1 to 8"],
  ["--stages", "2.5", "from 1 to 8"],
  ["--level", "hard", "table, stumbles, memory, full"],
  ["--paper", "a3", "a4, letter"],
])("refuses %s %s", async (option, value, message) => {
  const folder = folderWith();
  await expect(manual(option, value, "--out", join(folder, "m.pdf"))).rejects.toThrow(message);
  expect(contentsOf(folder)).toEqual({});
});

test("a room's manual follows its export, and has no tabletop controls", async () => {
  const limits = { "strike-limit": 3, "time-limit": 601, "auto-reset": 30, wordlights: "on" };
  const words = await wordsOfManual({ mode: "room", stages: 2, ...limits });
  expect(words).toContain(
    "3 strikes end the game. When the next strike would end it, you hear “Last",
  );
  expect(words).toContain("You have 10 minutes 1 second, from");
  expect(words).toContain("“One minute to go”, and then “Ten seconds”");
  expect(words).toContain("a new game begins after 30 seconds");
  expect(words).toContain("Word lights are on");
  expect(words).toContain("fill with green");
  expect(words).not.toMatch(/hold|Color-blind/);
});

test("it promises no warning that a short limit never gives", async () => {
  const words = await wordsOfManual({ stages: 1, "time-limit": 60 });
  expect(words).toContain("You have 1 minute, from your first stumble. Near the end you hear “Ten");
  expect(words).toContain("hold stumble for 3 seconds");
  expect(words).not.toMatch(/Last chance|fill with green|ask the staff/);
});

test("a theme's text is printed as it is written", async () => {
  const yaml = `title: "*Łódź* <b>{x}</b>"\nname: ф*{y}'\nintroduction: (Ω) \\ </b>`;
  const theme = folderWith({ "theme.yaml": yaml });
  const words = await wordsOfManual({ stages: 1 }, "--theme", theme);
  expect(words).toMatch(/^\*Łódź\* <b>\{x\}<\/b> · Level/);
  expect(words).toContain("Ф*{y}' waits");
  expect(words).toContain("(Ω) \\ </b>");
});

const picture = readFileSync("examples/themes/lighthouse/picture.png");
test.each([
  ["name: 灯台", /theme.yaml:2: the manual cannot print "灯" \(U\+706F\)/],
  ["introduction: שלום", /theme.yaml:2: the manual cannot print/],
  ["picture: cut.png", /theme.yaml:2: the picture is damaged or cut short/],
])("refuses a theme with %s", async (line, message) => {
  const files = { "theme.yaml": `title: A\n${line}`, "cut.png": picture.subarray(0, 9000) };
  await expect(wordsOfManual({}, "--theme", folderWith(files))).rejects.toThrow(message);
});

test("at any width, text keeps to its box and its measured height, and a stop to its word", () => {
  const settings = settingsFromText(gameSettings, "") as any;
  const sheet = new Sheet({ paper: "a4", settings, story: { language: "en" } });
  const text = [{ text: "a bb", bold: true }, { text: "." }, { text: " " }, { text: "c ddddddd" }];
  sheet.newPage();
  const drawn = vi.spyOn(sheet.pdf as any, "_fragment");
  for (let width = 20; width < 90; width++) {
    drawn.mockClear();
    const bottom = sheet.text(text, 0, 0, width, { size: 10 });
    const pieces = (drawn.mock.calls as [string, number, number][]).filter(([words]) => words);
    expect(pieces.map(([words]) => words).join("")).toBe("a bb. c ddddddd");
    for (const [words, x] of pieces) {
      expect(words).not.toMatch(/^[. ]/);
      expect(x + sheet.widthOf(words.trim(), { size: 10 })).toBeLessThanOrEqual(width + 0.01);
    }
    expect(sheet.heightOf(text, width, 10)).toBeCloseTo(bottom);
    expect(bottom).toBeCloseTo(12.8 * new Set(pieces.map(([, , y]) => y.toFixed(1))).size);
  }
});

test("a cover's introduction starts below its picture", async () => {
  const drawn = vi.spyOn(PDFDocument.prototype as any, "_fragment");
  onTestFinished(() => drawn.mockRestore());
  await wordsOfManual({ stages: 1 }, "--theme", "examples/themes/lighthouse");
  const [, , y] = drawn.mock.calls.findLast(([words]) => /^The storm/.test(words as string))!;
  const [width, height] = [16, 20].map((offset) => picture.readUInt32BE(offset));
  expect(y).toBeGreaterThan((500 * height) / width);
});

test("says what --out needs", async () => {
  await expect(manual("--out", folderWith())).rejects.toThrow("--out takes a file's name");
});
