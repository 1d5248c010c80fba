// Sprites' looks and light, worked out for one pixel at a time from the manual's formulas. It shares nothing with the kernels.

const CHANNELS = [0, 1, 2];
export const mix = (from, to, share) => CHANNELS.map((it) => from[it] + (to[it] - from[it]) * share);
export const multiply = (color, factors) => CHANNELS.map((it) => Math.min(255, color[it] * factors[it]));
export const hazeAt = (fog, depth) => (fog ? Math.min(1, Math.max(0, (depth - fog.near) / (fog.far - fog.near))) : 0);
export const fogged = (color, fog, depth) => (fog ? mix(color, fog.color, hazeAt(fog, depth)) : color);

/** The line of sight through a pixel: where it is at each depth. */
export function sightOf({ width, height, camera }, column, row) {
  const focal = width / 2 / Math.tan(camera.fov / 2);
  const [side, slope] = [(column + 0.5 - width / 2) / focal, (camera.horizon * height - row - 0.5) / focal];
  const [cos, sin] = [Math.cos(camera.angle), Math.sin(camera.angle)];
  const at = (depth) => ({
    x: camera.x + (cos - sin * side) * depth,
    y: camera.y + (sin + cos * side) * depth,
    z: camera.height + slope * depth,
  });
  return { at, slope, cos, sin, camera };
}

/** Red, green and blue at a point, where 1 is full. `sees(light)` says whether a light gets there. */
export function brightnessAt({ ambient, lights }, { x, y }, cellLight = 1, sees = () => true) {
  const sum = CHANNELS.map((it) => (cellLight * ambient[it]) / 255);
  for (const light of lights) {
    const left = 1 - Math.hypot(x - light.x, y - light.y) / light.radius;
    if (left > 0 && sees(light))
      for (const it of CHANNELS) sum[it] += (light.color[it] / 255) * light.intensity * left ** 2;
  }
  return sum.map((channel) => Math.min(channel, 2));
}

/** Where a line of sight meets a sprite: the depth, and the place on its crop in texels. */
export function meet(sight, sprite) {
  const { crop, pivot = { x: crop.width / 2, y: crop.height / (sprite.flat ? 2 : 1) } } = sprite.region;
  const { camera, cos, sin } = sight;
  const depth = sprite.flat
    ? (sprite.z - camera.height) / sight.slope
    : (sprite.x - camera.x) * cos + (sprite.y - camera.y) * sin;
  const point = sight.at(depth);
  const [x, y, size] = [point.x - sprite.x, point.y - sprite.y, sprite.texelSize ?? sprite.height / crop.height];
  const [alongX, alongY] = sprite.flat ? [Math.cos(sprite.angle), Math.sin(sprite.angle)] : [cos, sin];
  const [right, up] = [y * alongX - x * alongY, sprite.flat ? x * alongX + y * alongY : point.z - sprite.z];
  return { depth, u: pivot.x + (sprite.flipX ? -right : right) / size, v: pivot.y - up / size };
}

export function texelAt({ image, region: { crop } }, { u, v }) {
  if (!(u >= 0 && u < crop.width && v >= 0 && v < crop.height)) return null;
  const at = 4 * ((crop.y + Math.floor(v)) * image.width + crop.x + Math.floor(u));
  return [...image.data.subarray(at, at + 4)];
}

export const coverOf = ({ blend, opacity }, alpha) =>
  opacity * (blend === 'cutout' ? Math.round(alpha / 255) : alpha / 255);

/** What an opaque pixel becomes under one texel. */
export function lay(under, texel, look, brightness, fog, depth) {
  const tinted = multiply(
    texel,
    CHANNELS.map((it) => look.tint[it] / 255),
  );
  const color = mix(look.lit ? multiply(tinted, brightness) : tinted, look.flash, look.flash[3] / 255);
  const cover = coverOf(look, texel[3]);
  const left = cover * (1 - hazeAt(fog, depth));
  if (look.blend === 'add') return CHANNELS.map((it) => Math.min(255, under[it] + color[it] * left));
  if (look.blend === 'multiply') return CHANNELS.map((it) => under[it] * (1 + (color[it] / 255 - 1) * left));
  return mix(under, fogged(color, fog, depth), cover);
}

/** The share of a frame's pixels that lie within `tolerance` of `expectedAt(x, y)`, of those for which that is not null. */
export function agreement(view, expectedAt, tolerance) {
  view.render();
  const { width, height, data } = view;
  let [right, judged] = [0, 0];
  for (let at = 0; at < width * height; at++) {
    const expected = expectedAt(at % width, Math.floor(at / width));
    if (!expected) continue;
    judged++;
    if (CHANNELS.every((it) => Math.abs(data[4 * at + it] - expected[it]) <= tolerance) && data[4 * at + 3] === 255)
      right++;
  }
  return { share: right / judged, judged };
}
