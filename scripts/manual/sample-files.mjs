// The files that the manual's samples name, made from the page's art.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { init, PaletteCycle, Stage, Texture } from 'retroraster';
import { encodePng, loadFont } from 'retroraster/formats';
import { importPageSource } from '../page-source.mjs';
import { root } from '../run.mjs';
import { filesAt } from '../zips.mjs';

const art = await importPageSource(
  ...['art/arena/animals', 'art/glade', 'art/kart/karts', 'art/kart/sky', 'art/kart/track', 'art/maze/figures'],
  ...['art/maze/walls', 'art/street', 'art/sunset/picture', 'art/trees', 'mode7/circuit'],
);
const flight = await importPageSource('art/flight/air', 'art/flight/island', 'flight/island');
await init();

const SENTENCE = '문이 잠겨 있다.';
const island = flight.shapeIsland();

function still(picture) {
  const cycle = new PaletteCycle(picture);
  cycle.render();
  return cycle;
}

/** A clear picture of this size, with others drawn on it as `[image, x, y, options]`. */
function collage(width, height, parts) {
  const sheet = new Texture({ width, height });
  for (const part of parts) sheet.draw(...part);
  return sheet;
}

function written(text, width, height, options) {
  const stage = new Stage({ width, height });
  for (const [at, character] of [...text].entries())
    stage.text(character, (at * width) / text.length, 0, '#fff', options);
  stage.render();
  return stage;
}

/** The demo's Korean font, with only one sentence's glyphs. */
function sentenceFont() {
  const [head, ...glyphs] = readFileSync(join(root, 'node_modules/galmuri/dist/Galmuri9.bdf'), 'utf8')
    .replace(/ENDFONT\s*$/, '')
    .split(/(?=^STARTCHAR)/m);
  const kept = glyphs.filter((glyph) =>
    SENTENCE.includes(String.fromCodePoint(Math.max(0, glyph.match(/^ENCODING (-?\d+)/m)[1]))),
  );
  return Buffer.from(`${head.replace(/^CHARS \d+/m, `CHARS ${kept.length}`)}${kept.join('')}ENDFONT\n`);
}

const TITLE = 'THE KP';
const titleFont = () =>
  `common lineHeight=20\npage id=0 file="title.png"\n${[...TITLE].map((character, at) => `char id=${character.codePointAt(0)} x=${at * 12} y=0 width=12 height=16 xoffset=0 yoffset=0 xadvance=12\n`).join('')}`;

function guardAtlas() {
  const { width, height } = art.drawGuard();
  const [w, h] = [width / art.GUARD.directions, height / art.GUARD.frames];
  const frames = Array.from({ length: art.GUARD.frames }, (_, at) => ({
    filename: `${at}`,
    frame: { x: w, y: at * h, w, h },
    duration: 160,
  }));
  return JSON.stringify({
    frames,
    meta: { image: 'guard.png', frameTags: [{ name: 'walk', from: 0, to: frames.length - 1 }] },
  });
}

const world = () => `<map orientation="orthogonal" width="64" height="64" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
<layer width="64" height="64"><data encoding="csv">${Array.from({ length: 4096 }, (_, at) => (Math.sin((at % 64) / 2) + Math.sin(at / 190) > 0.7 ? 2 : 1))}</data></layer></map>`;

const tileOf = (image, place, x = 0) => [image, place * 16, 0, { crop: { x, y: 0, width: 16, height: 16 } }];
const kartViews = () =>
  Array.from({ length: 16 }, (_, at) => [
    art.drawKart(0, ((at % 8) * Math.PI) / 4, at >> 3, 1),
    (at % 8) * art.KART_CELL.width,
    (at >> 3) * art.KART_CELL.height,
  ]);

/** By name, or by page and name. Readers go by a file's content, so a PNG serves under an IFF's name. */
const MAKERS = {
  'track.png': () =>
    collage(256, 256, [[art.drawTrack(art.layCircuit())], [still(art.drawPond()), art.POND.left, art.POND.top]]),
  'kart.png': () => collage(8 * art.KART_CELL.width, 2 * art.KART_CELL.height, kartViews()),
  'oil.png': () => art.drawTreeTop([0x1b1230, 0x2a2542, 0x3a3656]),
  'hills.png': () => art.drawMountains(),
  'clouds.png': () => art.drawClouds(),
  'hills/clouds.png': flight.drawCloudLayer,
  'city.png': art.drawCobbles,
  'island.png': () => flight.drawIsland(island).map,
  'heights.png': () => flight.drawHeights(island),
  'stone.png': art.drawAshlar,
  'bricks.png': art.drawBrick,
  'wood.png': art.drawPlanks,
  'bars.png': art.drawPortcullis,
  'grass.png': art.drawLawn,
  'barrel.png': () => collage(64, 64, [[art.drawBarrel(), 16, 64 - art.drawBarrel().height]]),
  'guard.png': art.drawGuard,
  'guard.json': guardAtlas,
  'falls.iff': art.drawSunset,
  'views/falls.iff': art.drawWaterfall,
  'waterfall.iff': art.drawSunset,
  'harbour.png': art.drawSunset,
  'painting.png': art.drawGlade,
  'room.png': art.drawStreet,
  'pillar.png': () => collage(320, 200, [[art.drawFir(), 48, 96]]),
  'hero.png': () => collage(16, 24, [[art.duckling().front[0]]]),
  'tiles.png': () =>
    collage(48, 16, [
      tileOf(art.drawLawn().bitmap(), 0),
      tileOf(still(art.drawWater()), 1),
      tileOf(still(art.drawWater()), 2, 8),
    ]),
  'world.tmx': world,
  'font.png': async () => written(SENTENCE.replaceAll(' ', ''), 84, 12, { font: await loadFont(sentenceFont()) }),
  'body.bdf': sentenceFont,
  'title.fnt': titleFont,
  'title.png': () => written(TITLE, 12 * TITLE.length, 16, { scale: 2 }),
};
/** The files that another names. */
const NAMED = { 'guard.json': 'guard.png', 'world.tmx': 'tiles.png', 'title.fnt': 'title.png' };

const made = new Map();

async function bytesOf(maker) {
  const file = await maker();
  if (typeof file === 'string' || file instanceof Uint8Array) return file;
  return encodePng(file.bitmap?.() ?? file, { onWarning() {} });
}

/** A sample's files, as pairs of a path and its content. */
export async function filesFor({ page, code }) {
  if (code.includes("'cellar.tmx'")) return filesAt('docs/cellar');
  if (code.includes("'compass.cub'")) return filesAt('docs/compass');
  const names = [...code.matchAll(/'([\w-]+\.[a-z]+)'/g)].flatMap(([, name]) => [name, NAMED[name] ?? []].flat());
  const files = [];
  for (const name of names) {
    const maker = MAKERS[`${basename(page, '.md')}/${name}`] ?? MAKERS[name];
    if (!maker) throw new Error(`A sample in ${page} names ${name}. Add it to scripts/manual/sample-files.mjs.`);
    if (!made.has(maker)) made.set(maker, await bytesOf(maker));
    files.push([code.includes('`fonts/') ? `fonts/${name}` : name, made.get(maker)]);
  }
  return files;
}
