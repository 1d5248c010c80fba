import type { Sky, Source } from 'retroraster';
import { drawKart, drawKartSheet, KART_DIRECTIONS } from '../art/kart/karts';
import { drawSquares, LAWN } from '../art/kart/track';
import { COIN_FRAMES, COIN_TEXELS, drawCoin } from '../art/kart/trackside';
import { distance, type Point } from '../math';
import { cameraLine, fogLine, furnish, furnitureOf, hex, type Program, ProgramWriter, rounded } from '../shell/program';
import { BASE_WIDTH, KART_TEXEL } from './measures';
import { KART_LIGHTS } from './night';
import { type Effect, HEAT, zoomOf } from './overhead';
import type { World } from './world';

/** The settings that the program shows and the world does not hold. */
interface Choices {
  speed: number;
  isFlat: boolean;
  effect: Effect;
  minimap: boolean;
}

const heat = (pixel: number) => `floor.scanline = (row, matrix) => {
  matrix.scrollX += Math.sin(row / ${HEAT.rows * pixel} + (performance.now() / 1000) * ${HEAT.rate}) * ${HEAT.sway * pixel};
};`;

const BARREL = `floor.scanline = (row, matrix) => {
  const radius = floor.height * 0.52;
  const down = row + 0.5 - floor.height / 2;
  const turn = Math.asin(down / radius);
  matrix.a *= 0.4 + 0.6 * Math.cos(turn);
  matrix.c *= 0.4 + 0.6 * Math.cos(turn);
  matrix.scrollY += turn * radius - down;
};`;

const AIM_HEADLIGHTS = `  for (const [index, ahead] of [${KART_LIGHTS.map(({ ahead }) => ahead).join(', ')}].entries())
    Object.assign(beam[index], { x: kart.x + cos * ahead, y: kart.y + sin * ahead });`;

const flatView = (zoom: number) => `  // One matrix for the whole frame, which draws no sprites.
  floor.affine = {
    a: -sin * ${zoom}, b: -cos * ${zoom}, c: cos * ${zoom}, d: -sin * ${zoom},
    centerX: kart.x, centerY: kart.y, scrollX: kart.x - floor.width / 2, scrollY: kart.y - floor.height / 2,
  };`;

/** The rivals and the coins stand still, in pictures that serve at any distance. The player's own lights come last. */
function sceneOf({ floor, sprites: { karts, shadows, ghost }, trackside, wake, night, race, track }: World) {
  const { sprites, lights } = furnitureOf(floor, [
    ...karts,
    shadows[0],
    ghost,
    ...trackside.coins,
    ...wake.sprites,
    ...night.kartLights.flat(),
  ]);
  const standing = ({ x, y }: Point) => ({ x, y, z: floor.heightAt(x, y), texelSize: KART_TEXEL });
  const rivals = race.karts.slice(1).map((kart, at) => ({
    image: drawKartSheet(at + 1),
    ...standing(kart),
    angle: kart.angle,
    directions: KART_DIRECTIONS,
  }));
  const coin = { image: drawCoin(COIN_TEXELS), frames: COIN_FRAMES, lit: false };
  return {
    ...(floor.tileMap && { tiles: track?.map }),
    sprites: [...sprites, ...rivals, ...race.coins.map((place) => ({ ...coin, ...standing(place) }))],
    lights: [
      ...lights,
      ...night.kartLights
        .toReversed()
        .flat()
        .map((light) => ({ ...light })),
    ],
  };
}

/** A program that drives the player's kart from where it now is, on a floor set up like this one. */
export function floorProgram(world: World, { speed, isFlat, effect, minimap }: Choices): Program {
  const { floor, race, isNight } = world;
  const { heights, tileMap } = floor;
  const writer = new ProgramWriter();
  const detail = Math.min(2, floor.width / BASE_WIDTH);
  const lawn = `{ checker: [${LAWN.checker.map(hex).join(', ')}], size: ${LAWN.size} }`;
  const setUp = [
    'const floor = new Mode7({',
    `  width: ${floor.width},`,
    `  height: ${floor.height},`,
    `  map: ${tileMap ? 'new TileMap(scene.tiles)' : writer.picture('track', () => floor.map)},`,
    tileMap &&
      `  planes: [{ map: ${writer.picture('lawn', () => drawSquares(2, 2))}, z: -0.01, texelSize: ${LAWN.size} }],`,
    heights &&
      `  heights: { image: ${writer.picture('heights', () => heights.image as Source)}, scale: ${heights.scale}, sun: { angle: ${heights.sun?.angle}, strength: ${heights.sun?.strength} } },`,
    `  outside: ${typeof floor.outside === 'string' ? `'${floor.outside}'` : lawn},`,
    cameraLine(floor.camera),
    writer.skyLines(floor.sky as Sky),
    fogLine(floor.fog),
    isNight && `  ambient: ${hex(floor.ambient)},`,
    floor.filter === 'smooth' && "  filter: 'smooth',",
    '});',
    furnish('floor'),
    `const kart = floor.sprites.add({ image: ${writer.picture('kart', () => drawKart(0, Math.PI, 0, detail))}, texelSize: ${rounded(KART_TEXEL / detail)} });`,
    isNight && `const beam = [...floor.lights].slice(-${KART_LIGHTS.length}); // the kart's own come last`,
    effect === 'heat' && heat(floor.width / BASE_WIDTH),
    effect === 'barrel' && BARREL,
    'let speed = 0;',
  ];
  const trail = rounded(distance(floor.camera, race.player));
  const step = [
    '  const { camera } = floor;',
    `  const step = seconds * ${speed || 1};`,
    '  speed += (up * 58 - speed) * 2 * step;',
    '  camera.angle += right * 1.6 * step;',
    '  const [cos, sin] = [Math.cos(camera.angle), Math.sin(camera.angle)];',
    '  camera.x += cos * speed * step;',
    '  camera.y += sin * speed * step;',
    `  kart.x = camera.x + cos * ${trail};`,
    `  kart.y = camera.y + sin * ${trail};`,
    heights && '  kart.z = floor.heightAt(kart.x, kart.y);',
    heights && `  camera.height = Math.max(kart.z + ${world.eyeHeight}, floor.heightAt(camera.x, camera.y) + 4);`,
    world.leans && '  camera.roll = (camera.roll ?? 0) * 0.9 + right * 0.017;',
    isNight && AIM_HEADLIGHTS,
    isFlat && flatView(Number(zoomOf(world).toPrecision(3))),
    '  floor.render();',
    '  display.present(floor);',
    minimap && '  drawMinimap(display.context, floor);',
  ];
  return writer.finish(setUp, step, () => sceneOf(world));
}
