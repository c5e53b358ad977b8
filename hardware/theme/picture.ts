// The one place where a theme's picture is decoded. The page and the PDF both show the result.
import type { ThemeFiles } from "./load.ts";
import { refuse } from "./theme-file.ts";

const MAX_MEGAPIXELS = 25;
/** Over 300 to the inch, across a page. */
const MAX_SIDE_PIXELS = 2400;
const JPEG_QUALITY = 92;
/** The warnings that matter. Some phones write photos that cause others, and are whole. */
const LOST_PIXELS = /premature end|bad Huffman code|instead of RST/;

/** Upright, in sRGB of 8 bits, with no palette, interlacing or color key, which pdfkit misreads. */
export interface Picture {
  readonly format: "png" | "jpeg";
  readonly bytes: Buffer;
}

export async function decodePicture(files?: ThemeFiles): Promise<Picture | undefined> {
  if (!files?.picture) return undefined;
  const { format, bytes } = files.picture;
  // It is slow to load, and most runs have no picture.
  const { default: sharp } = await import("sharp");
  const place = files.placeOf("picture");
  const damaged = (): never =>
    refuse(place, "the picture is damaged or cut short. Export it again.");
  const { width, height } = await sharp(bytes, { limitInputPixels: false })
    .metadata()
    .catch(damaged);
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    refuse(
      place,
      `the picture is over the limit of ${MAX_MEGAPIXELS} megapixels. Make it smaller.`,
    );
  }
  const plain = (failOn: "warning" | "error"): Promise<Buffer> =>
    sharp(bytes, { autoOrient: true, failOn })
      .resize(MAX_SIDE_PIXELS, MAX_SIDE_PIXELS, { fit: "inside", withoutEnlargement: true })
      .toFormat(format, format === "jpeg" ? { quality: JPEG_QUALITY } : {})
      .toBuffer();
  const forgive = ({ message }: Error): Promise<Buffer> =>
    LOST_PIXELS.test(message) ? damaged() : plain("error").catch(damaged);
  return { format, bytes: await plain("warning").catch(forgive) };
}
