// A video of whole loops, through the browser's own encoders.
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from 'mediabunny';
import { Display, type IndexedBitmap, PaletteCycle } from 'retroraster';
import type { ProgressOptions } from 'retroraster/formats';
import { Refusal } from '../../shell/refusal';
import { WORDS } from '../words';

/** Some sites refuse a shorter one. */
const LEAST_SECONDS = 4;
/** Hard edges need more than film does. */
const BITS_A_PIXEL = 0.2;

interface VideoOptions extends Required<ProgressOptions> {
  /** The length of one loop of the picture's ranges. */
  seconds: number;
  /** The most lines of a 16:9 frame, either way up, that the picture is enlarged to fit. */
  lines: number;
  blend: boolean;
}

/** An MP4 with H.264, which social sites take, or else a WebM. */
export async function encodeVideo(
  picture: IndexedBitmap,
  options: VideoOptions,
): Promise<{ bytes: Uint8Array; ending: string }> {
  const { lines, blend, signal, onProgress } = options;
  const sides = [picture.width, picture.height];
  const scale = Math.max(1, Math.floor(Math.min((lines * 16) / 9 / Math.max(...sides), lines / Math.min(...sides))));
  // The codecs need even sides.
  const [width, height] = sides.map((side) => Math.ceil((side * scale) / 2) * 2);
  const rate = picture.ranges.some((range) => Math.abs(range.rate) > 30) ? 60 : 30;
  const bitrate = Math.round(Math.max(1e6, width * height * 30 * BITS_A_PIXEL));
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height, bitrate });
  if (!codec) throw new Refusal(WORDS.noEncoder(width, height));

  const canvas = new OffscreenCanvas(width, height);
  const [display, cycle] = [new Display(canvas, { scaling: 'integer' }), new PaletteCycle(picture)];
  const format = codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate });
  output.addVideoTrack(source, { frameRate: rate });
  const seconds = options.seconds * Math.ceil(LEAST_SECONDS / options.seconds);
  const frames = Math.round(seconds * rate);
  cycle.blend = blend;
  try {
    await output.start();
    for (let frame = 0; frame < frames; frame++) {
      signal.throwIfAborted();
      cycle.time = ((frame + 0.5) / frames) * seconds;
      cycle.render();
      display.present(cycle);
      await source.add(frame / rate, 1 / rate);
      onProgress((frame + 1) / frames);
    }
    await output.finalize();
  } catch (fault) {
    await output.cancel();
    throw fault;
  } finally {
    cycle.free();
    display.free();
  }
  return { bytes: new Uint8Array(output.target.buffer ?? new ArrayBuffer(0)), ending: format.fileExtension.slice(1) };
}
