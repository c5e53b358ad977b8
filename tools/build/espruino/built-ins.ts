// What all three boards have, from the JSON blocks in Espruino's src/jswrap_*.c.
import type { Rule } from "eslint";
import type { CallExpression, Identifier, MemberExpression } from "estree";
import { type Check, method, valueOf, variableOf } from "./check.ts";

const words = (text: string): string[] => text.split(/\s+/);
const numbered = (prefix: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => `${prefix}${index}`);

const STATICS: Record<string, string[]> = {
  Array: words("isArray prototype"),
  Date: words("now parse prototype"),
  E: words(`CRC32 HSBtoRGB clip decodeUTF8 defrag enableWatchdog getAddressOf getAnalogVRef
    getConsole getErrorFlags getFlags getRTCPrescaler getSizeOf getTemperature hwRand kickWatchdog lookupNoCase
    mapInPlace memoryArea on reboot removeAllListeners removeListener setBootCode setConsole
    setFlags srand sum toArrayBuffer toFlatString toJS toString toUint8Array`),
  JSON: words("parse stringify"),
  Math: words(`E LN10 LN2 LOG10E LOG2E PI SQRT1_2 SQRT2 abs acos asin atan atan2 ceil cos exp floor
    log max min pow random round sign sin sqrt tan`),
  Number: words("MAX_VALUE MIN_VALUE NEGATIVE_INFINITY NaN POSITIVE_INFINITY prototype"),
  Object: words(`assign create defineProperties defineProperty entries fromEntries keys prototype
    getOwnPropertyDescriptor getOwnPropertyDescriptors getOwnPropertyNames getPrototypeOf
    setPrototypeOf values`),
  Promise: words("all prototype reject resolve"),
  String: words("fromCharCode prototype"),
  Uint8Array: words("prototype"),
};

const METHODS = new Set(
  words(`apply bind call catch charAt charCodeAt concat constructor endsWith every exec fill filter
    find findIndex forEach hasOwnProperty includes indexOf join map match padEnd padStart pop push
    reduce repeat replace replaceAll reverse set shift slice some sort splice split startsWith
    subarray substr substring test then toFixed toLowerCase toString toUpperCase trim unshift
    valueOf`),
);

const GLOBALS = new Set([
  ...Object.keys(STATICS),
  ...words(`ArrayBuffer Boolean DataView ESP32 Error Float32Array Float64Array Function HIGH I2C
    Infinity Int16Array Int32Array Int8Array LOW LoopbackA LoopbackB Modules NRF NaN Pin RegExp
    ReferenceError Serial Serial1 Serial2 Serial3 SyntaxError TypeError USB Uint16Array Uint32Array
    Uint8ClampedArray analogRead analogWrite atob btoa changeInterval clearInterval clearTimeout
    clearWatch console decodeURIComponent digitalPulse digitalRead digitalWrite echo
    encodeURIComponent getPinMode getSerial getTime global globalThis isFinite isNaN load
    parseFloat parseInt peek16 peek32 peek8 pinMode poke16 poke32 poke8 print process require reset
    save setInterval setTimeout setWatch undefined BTN BTN1 LED LED1 LED2`),
  ...["A", "B", "C"].flatMap((port) => numbered(port, 16)),
  ...numbered("D", 40),
  ...numbered("H", 2),
]);

/** The Espruino WiFi's built-in `Wifi` module assigns these, as its `var` is in a skipped block. */
const LEAKED_GLOBALS = ["c", "d"];

/** Names that a minifier must not hand out. Espruino treats `of` as a keyword. */
export const RESERVED_NAMES: string[] = ["of", ...LEAKED_GLOBALS, ...GLOBALS];

/** An array has no `lastIndexOf`, and a bundle does not tell an array from a string. */
const LACKED_METHODS = new Set(
  [Array, String, Number, Object, RegExp, Promise, Object.getPrototypeOf(Uint8Array)]
    .flatMap((type) => Object.getOwnPropertyNames(type.prototype))
    .filter((name) => !METHODS.has(name)),
);

const OCTAL = 'it reads "010" as 8: use parseInt(text, 10)';

export const WRONG_CALLS: Record<string, string> = {
  "CallExpression > Identifier[name=/^(Number|parseFloat)$/]": OCTAL,
  "CallExpression[callee.name='parseInt'][arguments.length=1]": OCTAL,
  "UnaryExpression[operator='+']:not([argument.operator=/^[!=<>]/])": OCTAL,
  [`${method("split")}[arguments.length>1]`]: "split ignores its limit",
  [`${method("replace|replaceAll")}[arguments.1.value=/\\$[$&'\`<]/]`]:
    "replace knows no $ pattern but $1 to $9",
  [`${method("parse|stringify")}[callee.object.name='JSON'][arguments.1]:not([arguments.1.raw='null'])`]:
    "JSON ignores a replacer or reviver",
  [`${method("pow")}[callee.object.name='Math']`]: "Math.pow is inexact, even for whole numbers",
  ":matches(CallExpression, NewExpression)[callee.name=/^(RegExp|Function)$/]":
    "code or a pattern made at run time cannot be checked",
  "BinaryExpression[operator='instanceof'][right.name='Error']":
    "a TypeError is not an instance of Error",
  "MemberExpression[object.property.name='prototype'][object.object.name=/^(Array|String|Number|Uint8Array)$/]":
    'built-in methods are not on their prototype: take one from a value, such as "".slice',
  "[superClass.name=/Error$/]": "a subclass of Error loses its message",
};

export const builtIns: Check = (source, refuse) => {
  const ownNames = new Set<string>();
  const doubtfulCalls: Identifier[] = [];

  return {
    ":matches(Property[value.type!='Literal'], MethodDefinition) > Identifier.key, AssignmentExpression > MemberExpression.left > Identifier.property":
      (key: Identifier) => void ownNames.add(key.name),
    "MemberExpression[computed=false]"(node: MemberExpression & Rule.NodeParentExtension) {
      const { object, parent } = node;
      const property = node.property as Identifier;
      const owner = object.type === "Identifier" && !variableOf(source, object) ? object.name : "";
      if (Object.hasOwn(STATICS, owner)) {
        if (!STATICS[owner].includes(property.name)) {
          refuse(node, `it lacks ${owner}.${property.name}`);
        }
      } else if (parent.type === "CallExpression" && parent.callee === node) {
        if (LACKED_METHODS.has(property.name)) doubtfulCalls.push(property);
      }
    },
    [`${method("stringify")}[callee.object.name='JSON']`](call: CallExpression) {
      const value = call.arguments[0] && valueOf(source, call.arguments[0]);
      if (value && /new \w+\d+(Clamped)?Array/.test(source.getText(value))) {
        refuse(call, "JSON.stringify writes a typed array as an array");
      }
    },
    "Program:exit"(program) {
      for (const name of doubtfulCalls) {
        if (!ownNames.has(name.name)) refuse(name, `it lacks the method ${name.name}`);
      }
      // ESLint declares JavaScript's own globals, as variables with no definition.
      const { through, variables } = source.getScope(program);
      const given = variables.filter(({ defs }) => defs.length === 0);
      for (const { identifier } of [...through, ...given.flatMap((it) => it.references)]) {
        if (!GLOBALS.has(identifier.name)) refuse(identifier, `it lacks ${identifier.name}`);
      }
      for (const name of variables.flatMap(({ identifiers }) => identifiers)) {
        if (GLOBALS.has(name.name)) refuse(name, `a top-level ${name.name} hides Espruino's own`);
      }
    },
  };
};
