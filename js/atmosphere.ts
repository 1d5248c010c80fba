import { RawTextures, type RawView } from '../build/renderers/raw.js';
import * as check from './check.js';
import { isColor, keptColor, pixelOf } from './color.js';
import type { Color } from './data.js';
import { LAYER_FIELDS, SKY_COLORS, SKY_LAYERS } from './generated/constants.js';
import { LAYER_LENGTH, writeLayer } from './generated/records.js';
import { steadiedIn, withSource } from './source.js';
import type { Source } from './texture.js';
import type { RefuseOwn } from './view.js';
import { freeAfter } from './wasm.js';

/** Fog that grows linearly with depth. It covers all but the sky, and leaves alpha alone. */
export interface Fog {
  /** Match it to the foot of the sky to melt the horizon. Black makes darkness. */
  color: Color;
  /** The depth at which it begins. */
  near: number;
  /** The depth from which it hides all. Greater than `near`. */
  far: number;
}

/** A panorama that stands on the horizon and scrolls as the camera turns. Its texels are square. */
export interface SkyLayer {
  /** The picture, blended by its alpha. Use a `Texture` if you set `sky` every frame. */
  image: Source;
  /** How many times it fits into a full turn, from 0.01 to 1000. More makes it smaller. Default 1. */
  repeat?: number;
  /** Texels between the horizon and its bottom edge. Default 0. */
  lift?: number;
  /** Texels that it has drifted to the left. Default 0. */
  offset?: number;
  /** How fast it scrolls as the camera turns. Default 1, which keeps pace with the floor. */
  parallax?: number;
}

/** A gradient with panoramas in front of it. */
export interface Sky {
  /** 1 to 256 colours, spread evenly from the top of the frame to the horizon. */
  gradient: readonly Color[];
  /** At most 16, back to front. */
  layers?: readonly Readonly<SkyLayer>[];
}

/** @internal Sets the fog, and returns a frozen copy of it. */
export function applyFog(raw: RawView, fog: Fog | null): Readonly<Fog> | null {
  if (fog === null) {
    raw.clear_fog();
    return null;
  }
  const { color, near, far } = check.options(fog, 'fog', ['color', 'near', 'far']);
  raw.set_fog(pixelOf(color, 'fog.color'), check.number(near, 'fog.near'), check.number(far, 'fog.far'));
  return Object.freeze({ color: keptColor(color), near, far });
}

/** @internal The same sky, right or wrong, with no image that growing the memory would empty. */
export function steadiedSky<T>(sky: T): T {
  const layers = (sky as Sky | undefined)?.layers;
  return Array.isArray(layers) ? { ...sky, layers: layers.map((layer) => steadiedIn(layer, 'image')) } : sky;
}

/** @internal Sets the sky, and returns a frozen copy of it. */
export function applySky(raw: RawView, sky: Color | Sky, refuseOwn: RefuseOwn): Color | Sky {
  const full = isColor(sky) ? { gradient: [sky] } : check.options(steadiedSky(sky), 'sky', ['gradient', 'layers']);
  const gradient = check.list(full.gradient, 'sky.gradient', SKY_COLORS);
  const pixels = Uint32Array.from(gradient, (color, place) =>
    pixelOf(color, isColor(sky) ? 'sky' : `sky.gradient[${place}]`),
  );
  const layers = check.list(full.layers ?? [], 'sky.layers', SKY_LAYERS).map((layer, place) =>
    Object.freeze({
      ...check.options(layer, `sky.layers[${place}]`, ['image', ...LAYER_FIELDS]),
    }),
  );
  freeAfter(new RawTextures(), (textures) => {
    const records = new Float64Array(layers.length * LAYER_LENGTH);
    for (const [place, { image, repeat = 1, lift = 0, offset = 0, parallax = 1 }] of layers.entries()) {
      const field = `sky.layers[${place}]`;
      refuseOwn(image, `${field}.image`);
      withSource(image, `${field}.image`, (texture) => textures.push(texture));
      writeLayer(records, place * LAYER_LENGTH, { repeat, lift, offset, parallax }, field);
    }
    raw.set_sky(pixels, textures, records);
  });
  if (isColor(sky)) return keptColor(sky);
  return Object.freeze({ gradient: Object.freeze(gradient.map(keptColor)), layers: Object.freeze(layers) });
}
