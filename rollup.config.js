import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import json from "@rollup/plugin-json";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import swc from "@rollup/plugin-swc";
import terser from "@rollup/plugin-terser";
// `tsc` has compiled these before Rollup starts.
import { BOARD_NAMES, FIXTURE_BOARD, FIXTURE_BUNDLE } from "./dist/lib/firmware/boards/index.js";
import { crashCodes } from "./dist/lib/tools/build/crash-codes.js";
import { RESERVED_NAMES } from "./dist/lib/tools/build/espruino/built-ins.js";
import { espruinoCheck } from "./dist/lib/tools/build/espruino-check.js";
import { deleteFreedNames, freeBootCode } from "./dist/lib/tools/build/free-boot-code.js";
import { inlineSmall } from "./dist/lib/tools/build/inline-small.js";
import { keptNames } from "./dist/lib/tools/build/kept-names.js";

const typescript = () =>
  swc({
    include: /\.tsx?$/,
    swc: {
      env: undefined,
      jsc: {
        target: "es2022",
        parser: { syntax: "typescript", tsx: true },
        transform: {
          react: { runtime: "automatic", importSource: "preact" },
          // Espruino shares a class's fields among its instances, so they are set in the constructor.
          useDefineForClassFields: false,
        },
      },
    },
  });

// Inlining saves variables and costs time. A function with many callers is likely to run at every press.
const MAX_INLINED_CALLS = { esp32: 8, wifi: 2 };

const firmware = (board, input = `firmware/boards/${board}/main.ts`, name = board) => ({
  input,
  output: {
    file: `dist/firmware/${name}.js`,
    format: "es",
    // "hidden" keeps the map's name out of the bundle, and so off the board.
    sourcemap: "hidden",
    sourcemapExcludeSources: true,
  },
  plugins: [
    typescript(),
    name in MAX_INLINED_CALLS && inlineSmall(MAX_INLINED_CALLS[name]),
    freeBootCode(),
    terser({
      ecma: 2020,
      toplevel: true,
      module: false,
      compress: {
        passes: 2,
        inline: 1,
        // A function with one caller moves into it, and so holds no variables between calls.
        reduce_funcs: true,
        // Keeps "ram".
        directives: false,
        // Espruino reads a string that comes straight after a `case` or a skipped block as empty.
        lhs_constants: false,
      },
      mangle: {
        reserved: RESERVED_NAMES,
        properties: { builtins: true, keep_quoted: true, reserved: keptNames() },
      },
      format: { ascii_only: true },
    }),
    deleteFreedNames(),
    crashCodes(),
    espruinoCheck(board),
  ],
});

/** A page is its script, its `public` folder, and `assets`, which maps a name to a source. */
const page = (name, folder, assets = {}) => ({
  input: `${folder}/main.tsx`,
  output: { file: `dist/web/${name}/main.js`, format: "es" },
  // A library's own warnings are nothing that a user could act on.
  onwarn: (warning, warn) =>
    /node_modules/.test(warning.id ?? warning.ids?.[0] ?? "") || warn(warning),
  plugins: [
    {
      // What this package offers a browser is no ES module, so it is resolved as for Node.
      name: "resolve-uri-as-module",
      resolveId: (id) =>
        id === "@jridgewell/resolve-uri" ? fileURLToPath(import.meta.resolve(id)) : null,
    },
    nodeResolve({ browser: true }),
    json(),
    typescript(),
    terser(),
    {
      name: "copy-assets",
      writeBundle() {
        for (const [to, from] of Object.entries({ ".": `${folder}/public`, ...assets })) {
          cpSync(from, `dist/web/${name}/${to}`, { recursive: true });
        }
      },
    },
  ],
});

const BUILDS = {
  firmware: [
    ...BOARD_NAMES.map((board) => firmware(board)),
    firmware(FIXTURE_BOARD, "firmware/fixture/main.ts", FIXTURE_BUNDLE),
  ],
  simulator: page("simulator", "sim/web/simulator", {
    firmware: "dist/firmware",
    clips: "hardware/voice/clips",
  }),
  console: page("console", "console/page"),
};

// `rollup -c --environment ONLY:console` builds one of them.
export default BUILDS[process.env.ONLY] ?? Object.values(BUILDS).flat();
