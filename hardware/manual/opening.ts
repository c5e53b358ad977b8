// The first page of rules: the buttons, the course of a game, and this prop's limits and aids.
import { LAYOUTS, type Position } from "../../firmware/engine/index.ts";
import { drawTitle } from "./cover.ts";
import { PANEL_SIZE, panel } from "./figures.ts";
import { WIDTH, type Sheet, type Text } from "./sheet.ts";

const CONTROLS_HEIGHT = 95;

function drawCourse(sheet: Sheet): void {
  const { edition, sentences } = sheet;
  const steps = [
    sentences([
      "manual.course.wait",
      sheet.reaches("full") && "manual.course.note",
      "manual.course.begin",
    ]),
    sentences(["manual.course.flashes"]),
    sentences(["manual.course.answer"]),
    sentences([
      "manual.course.clear",
      edition.settings.stages > 1 && "manual.course.progress",
      "manual.course.win",
    ]),
  ];
  sheet.heading(sheet.words("manual.course"));
  steps.forEach((text, i) => sheet.step(i + 1, text));
}

function drawStrikes(sheet: Sheet): void {
  const goesOn = sheet.edition.settings["strike-limit"] !== 1;
  const text = sheet.sentences([
    "manual.strikes.what",
    goesOn && "manual.strikes.wait",
    goesOn && sheet.reaches("memory") && "manual.strikes.memory",
    goesOn && "manual.strikes.again",
  ]);
  sheet.section(sheet.words("manual.strikes"), text);
}

function duration({ words }: Sheet, totalSeconds: number): string {
  const [minutes, seconds] = [Math.floor(totalSeconds / 60), totalSeconds % 60];
  const inMinutes = minutes > 0 ? words("manual.minutes", { count: minutes }) : "";
  return `${inMinutes} ${seconds > 0 ? words("manual.seconds", { count: seconds }) : ""}`.trim();
}

function drawLimits(sheet: Sheet): void {
  const { "strike-limit": limit, "time-limit": time, "auto-reset": reset } = sheet.edition.settings;
  if (limit === "off" && time === "off") return;
  const seconds = time === "off" ? 0 : time;
  // A warning comes as the time left falls to its mark, so a limit must be over that mark.
  const text = sheet.sentences(
    [
      limit !== "off" && "manual.limits.strikes",
      time !== "off" && "manual.limits.time",
      seconds > 10 && "manual.limits.warnings",
      (limit !== "off" || seconds > 10) && "manual.limits.light",
      reset !== "off" && "manual.limits.reset",
    ],
    {
      limit,
      time: duration(sheet, seconds),
      isOverMinute: seconds > 60,
      delay: reset === "off" ? "" : duration(sheet, reset),
    },
  );
  sheet.section(sheet.words("manual.limits"), text);
}

function drawAids(sheet: Sheet): void {
  const { mode, colorblind, wordlights } = sheet.edition.settings;
  const text = sheet.sentences([
    colorblind === "on" && "manual.aids.colorblind",
    wordlights === "on" && "manual.aids.wordlights",
    mode === "room" && "manual.aids.ask",
  ]);
  if (text.length > 0) sheet.section(sheet.words("manual.aids"), text);
}

function drawTabletopControls(sheet: Sheet): void {
  const { words, sentences } = sheet;
  const names = (...buttons: Position[]): Text => [
    { text: buttons.map((button) => sheet.name(`button.${button}`)).join(", "), bold: true },
  ];
  sheet.section(words("manual.tabletop"), sentences(["manual.tabletop.holds"]), CONTROLS_HEIGHT);
  sheet.pairs(100, [
    [names("up", "down"), sentences(["manual.tabletop.volume"])],
    [names("left"), sentences(["manual.tabletop.colorblind"])],
    [names("right"), sentences(["manual.tabletop.wordlights"])],
  ]);
}

export function drawOpening(sheet: Sheet): void {
  const column = WIDTH - PANEL_SIZE - 28;
  sheet.newPage();
  const top = drawTitle(sheet, column, 80, 38) + 4;
  const bottom = sheet.text(sheet.sentences(["manual.pitch"]), 0, top, column, { size: 11.5 });
  panel(sheet, LAYOUTS[0], WIDTH - PANEL_SIZE, 0);
  sheet.y = Math.max(bottom, PANEL_SIZE - 4);

  drawCourse(sheet);
  drawStrikes(sheet);
  drawLimits(sheet);
  drawAids(sheet);
  if (sheet.edition.settings.mode === "tabletop") drawTabletopControls(sheet);
}
