import { minify } from "terser";
import { expect, test } from "vitest";
import { inlineSmall } from "../../../tools/build/inline-small.ts";

async function built(source) {
  const marked = inlineSmall(8).renderChunk(source).code;
  const { code } = await minify(marked, { toplevel: true, mangle: false, compress: { inline: 1 } });
  const told = [];
  new Function("tell", "input", code)((...values) => told.push(...values), 3);
  return { code, told };
}

test("a small function is copied into its callers, and loses its name", async () => {
  const { code, told } = await built(`
    function twice(number) { return 2 * number + input; }
    tell(twice(input), twice(input + 1));`);
  expect(told).toEqual([9, 11]);
  expect(code).not.toContain("twice");
});

test.each([
  ["a parameter", "function caller(step) { return stepped(step) + stepped(1); }"],
  [
    "a constant",
    "function caller(n) { const step = n * input; return stepped(step) + stepped(1) - step + n; }",
  ],
])("but not where %s hides a name that it uses", async (_, caller) => {
  const { told } = await built(`
    let step = input;
    function stepped(number) { return number + step++; }
    ${caller}
    tell(caller(100), caller(100));`);
  expect(told).toEqual([108, 112]);
});
