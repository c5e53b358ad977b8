/** A user's bytes as text, less any byte order mark. It works in a browser too. */
export function decodeUserText(bytes: Uint8Array): string {
  // UTF-16 with no mark passes for UTF-8, but every other byte of its ASCII is zero.
  // Only the start counts: a power cut can leave zeros at the end of a good recording.
  if (bytes.subarray(0, 16).includes(0))
    throw new Error("is UTF-16, or not text; save it as UTF-8");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("is not UTF-8 text; save it as UTF-8", { cause });
  }
}

/** The text as a board holds it: its UTF-8, with one byte in each character. */
export const utf8Of = (text: string): string =>
  Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
