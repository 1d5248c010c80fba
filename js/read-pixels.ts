// Against fingerprinting, a browser may add noise to what a canvas gives back, or give back nothing but noise.

type Pixels = Uint8ClampedArray<ArrayBuffer>;

const PROBE_SIDE = 64;
/** Noise that is meant to pass unseen changes a few bytes by a few levels. */
const MOST_SUBTLE_NOISE = 8;

async function throughCanvas(image: ImageBitmap): Promise<Pixels> {
  const canvas = new OffscreenCanvas(image.width, image.height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height).data;
}

async function throughVideoFrame(image: ImageBitmap): Promise<Pixels> {
  // A frame would give premultiplied colours as they are.
  const straight = await createImageBitmap(image, { colorSpaceConversion: 'none', premultiplyAlpha: 'none' });
  const frame = new VideoFrame(straight, { timestamp: 0 });
  try {
    const data = new Uint8ClampedArray(4 * image.width * image.height);
    await frame.copyTo(data, { format: 'RGBA' });
    return data;
  } finally {
    frame.close();
    straight.close();
  }
}

/** The most levels by which `read` changes a known picture. It is asked each time, as a visitor can change it. */
async function noiseOf(read: (image: ImageBitmap) => Promise<Pixels>): Promise<number> {
  // Of many colours, because a plain picture may be spared. Opaque, but for one pixel that no rounding changes.
  const known = new Uint8ClampedArray(4 * PROBE_SIDE ** 2).map((_, at) => (at % 4 === 3 ? 255 : at % 251));
  known.set([255, 0, 0, 128]);
  const image = await createImageBitmap(new ImageData(known, PROBE_SIDE));
  const data = await read(image).finally(() => image.close());
  return data.reduce((most, byte, at) => Math.max(most, Math.abs(byte - known[at])), 0);
}

/** An image's RGBA bytes: through a canvas or, where that would change them, through WebCodecs. */
export async function readPixels(image: ImageBitmap): Promise<Pixels> {
  const noise = await noiseOf(throughCanvas);
  // A browser may lack VideoFrame, or have one that does not convert to RGBA.
  if (noise > 0 && (await noiseOf(throughVideoFrame).catch(() => null)) === 0) return throughVideoFrame(image);
  if (noise <= MOST_SUBTLE_NOISE) return throughCanvas(image);
  throw new Error(
    "This browser hides an image's pixels, against fingerprinting. Use decodeBitmap from retroraster/formats",
  );
}
