// What stands on the island, each drawn small enough to be seen from the air.
import type { Bitmap } from 'retroraster';
import { GOLD, LEAF, RED, STEEL, WHITE, WOOD } from '../colors';
import { Painter } from '../painter';
import { shadowed } from '../ramp';

const INKS = {
  1: LEAF[1],
  2: LEAF[2],
  3: LEAF[3],
  4: LEAF[4],
  t: WOOD[2],
  T: WOOD[4],
  r: RED[1],
  R: RED[2],
  w: WHITE[1],
  W: WHITE[3],
  k: STEEL[0],
  y: GOLD[3],
};

function drawn(text: string): Bitmap {
  const rows = text.split(' ');
  const sheet = new Painter(rows[0].length + 2, rows.length + 1).stamp(1, 1, rows, INKS);
  return sheet.outline((inside) => shadowed(inside, 0.45)).bitmap();
}

export const drawThings = () => ({
  fir: drawn('...3... ...32.. ..332.. ..321.. .33221. ..321.. .33221. 3322211 .32211. 3322111 ...t... ...t...'),
  oak: drawn('..4433... .444333.. 44433322. 443333222 333332221 .3322221. ..22111.. ....t.... ....t....'),
  palm: drawn(
    '..44.33.. .4443333. 44.4T3.32 4.43T33.2 ..3.Tt2.. ....Tt... .....Tt.. .....Tt.. .....Tt.. ....Tt... ....Tt...',
  ),
  house: drawn('...RRrr.... ..RRRrrrr.. .RRRRrrrrr. RRRRRrrrrrr .WWWWwwwww. .WkWWwkwkw. .WWtWwwwww. .WWtWwwwww.'),
  lighthouse: drawn(
    '...R... ..RRr.. .RRRrr. ..yyy.. ..yWy.. kkkkkkk ..WWw.. ..WWw.. ..RRr.. ..RRr.. .WWWww. .WWkww. .RRRrr. .RRRrr. .WWWww. .WWWww. RRRRrrr RRRkrrr WWWkwww',
  ),
  boat: drawn('....k.... ...WkW... ..WWkWw.. .WWWkWww. WWWWkWwww ....k.... RRRRRRrrr .RRRRrrr.'),
});
