// The floor in hand-tuned JavaScript: 16.16 steps, fog on two channels at once, and plain fills where they will do.
// It takes what reference.mjs's `mode7` takes, with a checker outside the map.

const ONE = 65536;
const pixelOf = (rgb) => 0xff000000 | ((rgb & 255) << 16) | (rgb & 0xff00) | (rgb >> 16);

function fogged(color, keep, redBlue, green) {
  const mixedRedBlue = ((Math.imul(color & 0xff00ff, keep) + redBlue) >>> 8) & 0xff00ff;
  return 0xff000000 | mixedRedBlue | (((Math.imul(color & 0xff00, keep) + green) >>> 8) & 0xff00);
}

function drawClearRow(frame, at, end, { texels, width, height, checkerShift, even, odd }, u, v, stepU, stepV) {
  for (; at < end; at++, u = (u + stepU) | 0, v = (v + stepV) | 0) {
    const x = u >> 16;
    const y = v >> 16;
    if (x >>> 0 < width && y >>> 0 < height) frame[at] = texels[(Math.imul(y, width) + x) | 0];
    else frame[at] = ((x ^ y) >> checkerShift) & 1 ? odd : even;
  }
}

function drawFoggedRow(frame, at, end, floor, u, v, stepU, stepV, weight) {
  const { texels, width, height, checkerShift, fogPixel } = floor;
  const keep = 256 - weight;
  const redBlue = Math.imul(fogPixel & 0xff00ff, weight);
  const green = Math.imul(fogPixel & 0xff00, weight);
  const even = fogged(floor.even, keep, redBlue, green);
  const odd = fogged(floor.odd, keep, redBlue, green);
  for (; at < end; at++, u = (u + stepU) | 0, v = (v + stepV) | 0) {
    const x = u >> 16;
    const y = v >> 16;
    if (x >>> 0 < width && y >>> 0 < height) {
      frame[at] = fogged(texels[(Math.imul(y, width) + x) | 0], keep, redBlue, green);
    } else frame[at] = ((x ^ y) >> checkerShift) & 1 ? odd : even;
  }
}

export function fixedPointFloor({ width, height, map, outside, fog, sky }) {
  const pixels = new Uint32Array(width * height);
  const frame = new Int32Array(pixels.buffer);
  const [even, odd] = outside.checker.map(pixelOf);
  const floor = {
    texels: new Int32Array(map.data.buffer),
    width: map.width,
    height: map.height,
    checkerShift: Math.log2(outside.size) | 0,
    even,
    odd,
    fogPixel: pixelOf(fog.color),
  };
  return ({ x, y, height: eye, angle, fov, horizon }) => {
    const [forwardX, forwardY, focal] = [Math.cos(angle), Math.sin(angle), width / 2 / Math.tan(fov / 2)];
    const firstRow = Math.floor(horizon * height + 0.5);
    frame.fill(pixelOf(sky), 0, firstRow * width);
    for (let row = firstRow; row < height; row++) {
      const at = row * width;
      const depth = (eye * focal) / (row + 0.5 - horizon * height);
      const weight = Math.round((256 * (depth - fog.near)) / (fog.far - fog.near));
      if (weight >= 256) {
        frame.fill(floor.fogPixel, at, at + width);
        continue;
      }
      const [stepX, stepY] = [(-forwardY * depth) / focal, (forwardX * depth) / focal];
      const u = ((x + forwardX * depth + stepX * (0.5 - width / 2)) * ONE) | 0;
      const v = ((y + forwardY * depth + stepY * (0.5 - width / 2)) * ONE) | 0;
      const [stepU, stepV] = [Math.round(stepX * ONE) | 0, Math.round(stepY * ONE) | 0];
      if (weight > 0) drawFoggedRow(frame, at, at + width, floor, u, v, stepU, stepV, weight | 0);
      else drawClearRow(frame, at, at + width, floor, u, v, stepU, stepV);
    }
    return pixels;
  };
}
