import type { Plugin } from "rollup";
import { BOARDS, type BoardName } from "../../firmware/boards/index.ts";
import { tokenise } from "../../host/flash/plan/tokens.ts";
import { languageProblems } from "./espruino/language.ts";
import { wiringProblems } from "../../firmware/boards/pin-rules.ts";

function sizeProblems(board: BoardName, code: string): string[] {
  const bytes = tokenise(code).length;
  const { title, maxBundleBytes } = BOARDS[board];
  if (bytes <= maxBundleBytes) return [];
  return [`the bundle has ${bytes} bytes, and the ${title} has room for ${maxBundleBytes}`];
}

/** Fails the build of a bundle that would not work on the board. It sees the minifier's output. */
export function espruinoCheck(board: BoardName): Plugin {
  return {
    name: "espruino-check",
    generateBundle(_options, files) {
      const chunks = Object.values(files).filter((file) => file.type === "chunk");
      const problems = [
        ...wiringProblems(board, BOARDS[board].wiring),
        ...chunks.flatMap(({ code }) => [...sizeProblems(board, code), ...languageProblems(code)]),
      ];
      if (problems.length > 0) {
        this.error([`The ${board} bundle would not work on Espruino:`, ...problems].join("\n- "));
      }
    },
  };
}
