import { expect, test } from "vitest";
import { tokenise, tokenisedStatements, untokenise } from "../../host/flash/plan/tokens.ts";

test("keywords and operators take a byte, and no space beside them", () => {
  const code = "const a=()=>{return typeof b===c};x=a in $";
  expect(tokenise(code)).toBe("\xaea=()\xa2{\xab\xbfb\x8bc};x=a\xb9 $");
  expect(untokenise(tokenise(code))).toBe(code);
});

test.each([
  'a="if (b) return ++c"',
  "a=b?/this==|'/:c/d/e",
  "a=`for ${b&&`${{in:this}.in} of`} new`",
  "a+ +b // return this",
])("%s has nothing to shorten", (code) => expect(tokenise(code)).toBe(code));

test("a byte of text is not taken for a token", () => {
  expect(untokenise(tokenise('a="\xab"'))).toBe('a="\\xab"');
});

test("a program is cut only between whole statements", () => {
  const statements = [
    "if(a)b;else c;",
    "do d;while(e);",
    "for(f;g;h){i;j}",
    "function k(){}",
    "const l={}.m,n=`${o};${p}`;",
    "try{}catch(q){}",
  ];
  expect(tokenisedStatements(statements.join("")).map(untokenise)).toEqual(statements);
});
