// A floor with hills, planes and sprites, seen from any attitude, worked out for each pixel by itself.
import { colorAt, paint, seeded } from './frames.mjs';

export const SKY = [1, 2, 3];
const wrapped = (at, side) => at - Math.floor(at / side) * side;

/** The line of sight through a place in the frame. Its steps are depths. */
export function sightOf({ width, height, camera, curvature = 0 }, column, row) {
  const { angle, fov, horizon, pitch = 0, roll = 0 } = camera;
  const focal = width / 2 / Math.tan(fov / 2);
  const [right, down] = [(column - width / 2) / focal, (row - horizon * height) / focal];
  const side = right * Math.cos(roll) - down * Math.sin(roll);
  const below = right * Math.sin(roll) + down * Math.cos(roll);
  const ahead = Math.cos(pitch) + below * Math.sin(pitch);
  const drop = below * Math.cos(pitch) - Math.sin(pitch);
  const at = (depth) => ({
    x: camera.x + (Math.cos(angle) * ahead - Math.sin(angle) * side) * depth,
    y: camera.y + (Math.sin(angle) * ahead + Math.cos(angle) * side) * depth,
    z: camera.height - drop * depth + (curvature / 2) * (ahead * depth) ** 2,
  });
  return { side, below, at };
}

export function groundOf({ map, heights, outside }, x, y) {
  if (!heights) return 0;
  const { image, scale } = heights;
  const [u, v] = [(x * image.width) / map.width - 0.5, (y * image.height) / map.height - 0.5];
  const settle = (at, side) => (outside === 'wrap' ? wrapped(at, side) : Math.max(0, Math.min(side - 1, at)));
  const level = (i, j) =>
    image.data[(settle(Math.floor(v) + j, image.height) * image.width + settle(Math.floor(u) + i, image.width)) * 4];
  const [across, down] = [wrapped(u, 1), wrapped(v, 1)];
  const along = (j) => level(0, j) * (1 - across) + level(1, j) * across;
  return ((along(0) * (1 - down) + along(1) * down) / 255) * scale;
}

/** The least depth up to `far` at which `gap` changes its sign, by small steps and then by halving. */
export function crossingOf(gap, far, stride) {
  const sign = Math.sign(gap(0));
  for (let near = 0; near < far; ) {
    let end = Math.min(far, near + stride * (1 + near / 50));
    if (Math.sign(gap(end)) === sign) {
      near = end;
      continue;
    }
    for (let halving = 0; halving < 30; halving++) {
      const middle = (near + end) / 2;
      [near, end] = Math.sign(gap(middle)) === sign ? [middle, end] : [near, middle];
    }
    return end;
  }
  return null;
}

function texelOf({ map, outside = 'wrap', x: left = 0, y: top = 0, texelSize = 1 }, { x, y }) {
  const [u, v] = [Math.floor((x - left) / texelSize), Math.floor((y - top) / texelSize)];
  const clamped = (at, side) => Math.max(0, Math.min(side - 1, at));
  if (outside === 'clamp') return colorAt(map, clamped(u, map.width), clamped(v, map.height));
  if (outside === 'wrap' || (u >= 0 && v >= 0 && u < map.width && v < map.height))
    return colorAt(map, wrapped(u, map.width), wrapped(v, map.height));
  if (outside === 'transparent') return [0, 0, 0, 0];
  return [...outside.checker[(Math.floor(u / outside.size) + Math.floor(v / outside.size)) & 1], 255];
}

const within = (image, u, v) =>
  u >= 0 && u < 1 && v >= 0 && v < 1 ? colorAt(image, Math.floor(u * image.width), Math.floor(v * image.height)) : null;

function spriteAlong(world, sight, sprite, ground) {
  const { camera, curvature = 0, map } = world;
  const nearest = (at, eye, side) =>
    world.wrapSprites && world.outside === 'wrap' ? at + Math.round((eye - at) / side) * side : at;
  const [x, y] = [nearest(sprite.x, camera.x, map.width), nearest(sprite.y, camera.y, map.height)];
  const width = (sprite.height * sprite.image.width) / sprite.image.height;
  if (sprite.flat) {
    const depth = world.heights ? ground : crossingOf((depth) => sight.at(depth).z - sprite.z, 1e4, 2);
    if (depth === null) return null;
    const point = sight.at(depth);
    const texel = within(sprite.image, 0.5 + (point.y - y) / width, 0.5 - (point.x - x) / sprite.height);
    return texel && { depth, texel, sprite, place: { x, y }, order: depth * 0.9985 };
  }
  const [cos, sin, pitch] = [Math.cos(camera.angle), Math.sin(camera.angle), camera.pitch ?? 0];
  const [ahead, side] = [(x - camera.x) * cos + (y - camera.y) * sin, (y - camera.y) * cos - (x - camera.x) * sin];
  const drop = camera.height - sprite.z + (curvature / 2) * ahead ** 2;
  const depth = ahead * Math.cos(pitch) - drop * Math.sin(pitch);
  const up = drop * Math.cos(pitch) + ahead * Math.sin(pitch) - sight.below * depth;
  const texel = depth > 1 && within(sprite.image, 0.5 + (sight.side * depth - side) / width, 1 - up / sprite.height);
  return texel ? { depth, texel, sprite, place: { x, y }, order: depth * 0.999 } : null;
}

/** All that lies along a line of sight, from far to near. */
export function thingsAt(world, column, row) {
  const [sight, far] = [sightOf(world, column, row), world.heights ? world.fog.far : 1e4];
  const depthOf = (heightAt, stride, reach) =>
    crossingOf((depth) => sight.at(depth).z - heightAt(sight.at(depth)), reach, stride);
  const ground = depthOf(({ x, y }) => groundOf(world, x, y), world.heights ? 0.05 : 2, far);
  const layer = (plane, depth) =>
    depth !== null && { depth, order: depth, plane, place: sight.at(depth), texel: texelOf(plane, sight.at(depth)) };
  const planes = world.planes.map((plane) =>
    layer(
      plane,
      depthOf(() => plane.z, 2, 1e4),
    ),
  );
  const sprites = world.sprites.map((sprite) => spriteAlong(world, sight, sprite, ground));
  const things = [layer(world, ground), ...planes, ...sprites.filter((it) => it?.depth <= far)].filter(Boolean);
  // The floor of a curved world hides a roof that has come down behind it, even through its holes.
  const isSunken = ({ plane, depth }) =>
    plane?.z > world.camera.height && things.some((it) => it.plane && !(it.plane.z > 0) && it.depth < depth);
  return things.filter((thing) => !isSunken(thing)).sort((a, b) => b.order - a.order);
}

export function colorOf(world, things) {
  const { fog, lights, ambient } = world;
  return things.reduce((under, { depth, texel, place, plane }) => {
    const haze = Math.max(0, Math.min(1, (depth - fog.near) / (fog.far - fog.near)));
    const glow = lights.reduce(
      (sum, { x, y, radius }) => sum + Math.max(0, 1 - Math.hypot(place.x - x, place.y - y) / radius) ** 2,
      0,
    );
    const cover = (texel[3] / 255) * (plane?.opacity ?? 1);
    return under.map((channel, at) => {
      const lit = Math.min(255, texel[at] * Math.min(2, ambient[at] / 255 + glow));
      return channel + (lit + (fog.color[at] - lit) * haze - channel) * cover;
    });
  }, SKY);
}

/** A seeded world. `kinds` says which of hills, pitch, roll, curvature, planes and lights it has. */
export function worldOf(seed, kinds) {
  const random = seeded(seed * 7919);
  const [between, has] = [(low, high) => low + (high - low) * random(), (kind) => kinds.includes(kind)];
  const pick = (...list) => list[Math.floor(random() * list.length)];
  const patches = (width, height, size, alpha = () => 255) => {
    const colors = Array.from({ length: 97 }, () => [between(0, 255), between(0, 255), between(0, 255), alpha()]);
    return paint(width, height, (x, y) => colors[(Math.floor(x / size) * 31 + Math.floor(y / size) * 17) % 97]);
  };
  const [width, height] = pick([128, 128], [144, 96]);
  const image = paint(...pick([8, 8], [9, 6]), () => [between(0, 255), between(0, 255), 0]);
  const holes = () => pick(0, 0, 128, 255);
  const under = has('planes') && !has('hills') && pick(true, false);
  const world = {
    width: pick(61, 64, 150),
    height: pick(37, 48),
    map: patches(width, height, 16, under ? holes : undefined),
    outside: pick('wrap', 'wrap', 'clamp', {
      checker: [
        [9, 99, 9],
        [9, 200, 9],
      ],
      size: 24,
    }),
    sky: SKY,
    fog: { color: SKY, near: 60, far: 260 },
    heights: has('hills') ? { image, scale: between(10, 30) } : null,
    curvature: has('curvature') ? between(0.001, 0.01) : 0,
    wrapSprites: !has('lights'),
    ambient: has('lights') ? [90, 120, 150] : [255, 255, 255],
    planes: (has('planes') ? [between(8, 20), between(60, 90), under ? -between(5, 30) : 24] : []).map((z) => ({
      map: patches(8, 8, 2, holes),
      z,
      x: between(0, 99),
      texelSize: between(6, 12),
      opacity: pick(1, 0.6),
      outside: pick('wrap', 'wrap', 'transparent'),
    })),
    camera: {
      x: between(0, width),
      y: between(0, height),
      height: between(32, 50),
      angle: between(0, 7),
      fov: between(1, 1.8),
      horizon: between(0.1, 0.5),
      pitch: has('pitch') ? pick(-Math.PI / 2, between(-1.3, 0), between(-0.5, 0.4)) : 0,
      roll: has('roll') ? pick(between(-0.4, 0.4), between(-4, 4)) : 0,
    },
  };
  const somewhere = () => {
    const [turn, distance] = [world.camera.angle + between(-0.7, 0.7), between(15, 130)];
    return { x: world.camera.x + Math.cos(turn) * distance, y: world.camera.y + Math.sin(turn) * distance };
  };
  world.lights = has('lights') ? [somewhere(), somewhere()].map((place) => ({ ...place, radius: 70 })) : [];
  world.sprites = [true, false, false, false, false, false].map((flat) => {
    const { x, y } = somewhere();
    const z = flat ? 0 : groundOf(world, x, y) + pick(0, between(0, 20));
    return { image: patches(2, 2, 1), x, y, z, height: between(12, 25), flat };
  });
  return world;
}
