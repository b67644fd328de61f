export const dotsPerInch = 600;
/** SVG has 96 pixels to the inch. */
export const pngZoom = dotsPerInch / 96;

/** Records the resolution in a PNG, so that it is placed at its true size. */
export function withResolution(png: Uint8Array): Uint8Array<ArrayBuffer> {
  const afterHeader = 33;
  // A pHYs chunk: its length and name, 23,622 dots a metre both ways, the unit, and the checksum.
  const chunk = [0, 0, 0, 9, 112, 72, 89, 115, 0, 0, 92, 70, 0, 0, 92, 70, 1, 20, 148, 67, 65];
  const marked = new Uint8Array(png.length + chunk.length);
  marked.set(png.subarray(0, afterHeader));
  marked.set(chunk, afterHeader);
  marked.set(png.subarray(afterHeader), afterHeader + chunk.length);
  return marked;
}
