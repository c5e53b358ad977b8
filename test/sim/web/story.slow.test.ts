import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readStory } from "../../../cli/story-options.ts";
import { translate } from "../../../hardware/language/messages.ts";
import { packCaption } from "../../../hardware/language/scripts.ts";
import { packPath } from "../../../hardware/voice/clips.ts";
import { storyFiles } from "../../../sim/web/story-files.ts";
import { CHROMIUM } from "../../../tools/programs/browsers.ts";
import { scratch } from "../../support/stumbles.ts";
import { useSimulator } from "./page.ts";

const at = scratch();
const THEME = `
title: "Die <b>Gruft</b>"
lettering: "<i>R.I.P."
introduction: "Es ist <script>dunkel</script>."
captions: { intro: Willkommen, nudge2: "Seht <u>hin", clue: "Unter dem Stein" }
button: Tauchen
fr:
  title: La crypte
  button: Plonger
  introduction: Il fait noir.
`;

describe.skipIf(!CHROMIUM)("a theme in German", () => {
  const visit = useSimulator(() => {
    mkdirSync(at("clips"));
    writeFileSync(at("theme.yaml"), THEME);
    for (const clip of ["intro", "nudge2", "clue"])
      copyFileSync(packPath("resumed", "en"), at(`clips/${clip}.mp3`));
    return storyFiles(readStory({ theme: at("."), language: "de" }));
  });

  it("shows its text as text, and plays its words, a nudge and the clue", async () => {
    const visitor = await visit("?seed=139");
    const captioned = (words: string) =>
      visitor.until(async () => (await visitor.text(".caption")).includes(words));
    expect(await visitor.page.title()).toBe("Die <b>Gruft</b>");
    expect(await visitor.text(".dome b")).toBe("Tauchen");
    expect(await visitor.text(".caption")).toBe(
      translate("de", "caption.start", { stumble: "Tauchen" }),
    );
    expect(await visitor.text("h1")).toBe("<i>R.I.P.");
    expect(await visitor.text(".story")).toContain("Es ist <script>dunkel</script>.");
    expect(await visitor.text(".story")).not.toContain("Unter dem Stein");

    await visitor.press("left");
    await captioned(packCaption("left", "de"));
    await visitor.click("Say intro");
    await captioned("Willkommen");
    await visitor.click("Say nudge2");
    await captioned("Seht <u>hin");
    await visitor.click("Solve it now");
    await visitor.click("Keep playing");
    expect(await visitor.text(".story")).not.toContain("Unter dem Stein");
    await visitor.click("Solve it now");
    await visitor.click("Solve it");
    await captioned("Unter dem Stein");
    expect(await visitor.text(".story")).toContain("Unter dem Stein");
    await captioned(translate("de", "caption.hold", { stumble: "Tauchen" }));
    await visitor.press("stumble");
    await captioned("Unter dem Stein");
    expect(await visitor.text(".aids .problem")).toBe("");
  });

  it("follows another language, and marks a clip that stays in its own", async () => {
    const visitor = await visit("?seed=139");
    await visitor.choose("Language", "fr");
    expect(await visitor.page.title()).toBe("La crypte");
    expect(await visitor.text("[lang=fr] .dome b")).toBe("Plonger");
    expect(await visitor.text(".story [lang=fr]")).toBe("Il fait noir.");
    expect(await visitor.text(".story [lang=de]")).toBe("Willkommen\nSeht <u>hin");
    await visitor.click("Say intro");
    await visitor.until(async () =>
      (await visitor.text(".caption[lang=de]")).includes("Willkommen"),
    );
    expect((await visitor.text(".caption")).trim()).toBe(
      translate("de", "caption.quoted", { words: "Willkommen" }),
    );
  });
});
