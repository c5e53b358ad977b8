import { bytesOf } from "../paper.ts";
import { decodePicture } from "../theme/picture.ts";
import { checkTheme, drawCover } from "./cover.ts";
import { drawExample } from "./example.ts";
import { drawOpening } from "./opening.ts";
import { drawRules } from "./rules.ts";
import { Sheet, type Edition } from "./sheet.ts";
import { drawWorksheet } from "./worksheet.ts";

export async function renderManual(edition: Edition): Promise<Buffer> {
  const { story, files } = edition;
  const sheet = new Sheet(edition);
  if (story.theme && files) {
    checkTheme(story.theme, files);
    drawCover(sheet, story.theme, await decodePicture(files));
  }
  drawOpening(sheet);
  drawRules(sheet);
  drawExample(sheet);
  drawWorksheet(sheet);
  return bytesOf(sheet.pdf);
}
