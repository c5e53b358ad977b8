/** What Espruino takes as data: a byte, a string of bytes, or any nesting of arrays of those. */
export type Data = number | string | ArrayLike<Data>;

const MAX_ARGUMENTS = 4096;

/** Data as an Espruino string, which has one byte in each character. */
export function toByteString(data: Data): string {
  if (typeof data === "number") return String.fromCharCode(data & 255);
  if (typeof data === "string") return data;
  if (typeof data?.length !== "number") throw new TypeError(`Expected data, got ${String(data)}`);
  let text = "";
  if (data instanceof Uint8Array) {
    for (let at = 0; at < data.length; at += MAX_ARGUMENTS) {
      text += Reflect.apply(String.fromCharCode, null, data.subarray(at, at + MAX_ARGUMENTS));
    }
    return text;
  }
  for (let index = 0; index < data.length; index++) text += toByteString(data[index]);
  return text;
}

export function toBytes(data: Data): Uint8Array {
  const text = toByteString(data);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export function hex(value: number, digits = 2): string {
  return value.toString(16).toUpperCase().padStart(digits, "0");
}
