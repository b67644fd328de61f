// Saving a figure as a file.
import { pngZoom, withResolution } from "../png";

function download(content: Blob, name: string) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function asPng(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(Math.round(pngZoom * image.width), Math.round(pngZoom * image.height));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  return new Blob([withResolution(png)], { type: "image/png" });
}

export function SaveButtons({ name, svg }: { name: string; svg: () => string }) {
  const stem = name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}=.]+/gu, "-")
    .replace(/^[-.]+|[-.]+$/g, "")
    .slice(0, 120);
  return (
    <>
      <button title="Save as SVG" onClick={() => download(new Blob([svg()], { type: "image/svg+xml" }), `${stem}.svg`)}>
        SVG
      </button>
      <button title="Save as PNG, at 600 dpi" onClick={async () => download(await asPng(svg()), `${stem}.png`)}>
        PNG
      </button>
    </>
  );
}
