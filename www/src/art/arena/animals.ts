// The duckling and the cats: three views each, standing and on either foot. The side view looks right.
import type { Bitmap } from 'retroraster';
import { INK, outlined } from './pixels';

type View = 'front' | 'back' | 'side';

export interface Animal extends Record<View, Bitmap[]> {
  /** Wide-eyed, for the inside of a bubble. */
  shocked: Bitmap;
}

const FEET: Record<View, string[]> = {
  front: ['...fff..fff...', '...fff........', '........fff...'],
  back: ['...fff..fff...', '........fff...', '...fff........'],
  side: ['.....ffff.....', '...fff..fff...', '......fff.....'],
};

const DUCK = {
  front: `
    .....rRRr.....
    ....rRrrrr....
    ...wwwwwwww...
    ..cCCccccccc..
    .cCCccccccccc.
    .cCwkccccwkcc.
    .cckkcccckkcc.
    .ppccFFFFccpp.
    .cccffffffccc.
    ..dcccffcccd..
    ...rrrrrrrr...
    .cccccrrccccc.
    ccdcCCCCCCcdcc
    .ddcCCCCCCcdd.
    ...dccccccd...`,
  back: `
    .....rRRr.....
    ....rRrrrr....
    ...wwwwwwww...
    ..cCCcrrcccc..
    .cCCcrccrcccc.
    .cCcccccccccc.
    .cccccccccccc.
    .cccccccccccd.
    .dccccccccccd.
    ..ddccccccdd..
    ...rrrrrrrr...
    .cccccccccccc.
    ccdcccCCcccdcc
    .ddccdCCdccdd.
    ...dccddccd...`,
  side: `
    ....rRRr......
    ...rRrrrr.....
    ..rwwwwwwww...
    .r.cCCcccccc..
    ..cCCcccccccc.
    ..cCccccwkccc.
    ..cccccckkcFFF
    ..ccccppccffff
    ..dccccccccff.
    ...ddcccccc...
    C...rrrrrrr...
    cCcccccccrrc..
    cccdCCCdccCC..
    .dccdddccCCC..
    ..ddcccccdd...`,
};

const CAT = {
  front: `
    .cc........cc.
    .cpc......cpc.
    .cppcddddcppc.
    .cCCccddccccc.
    cCCccccccccccc
    cCkkcccccckkcc
    ccckkcccckkccc
    dcckkwppwkkccd
    cppcwwkkwwcppc
    .dccwwwwwwccd.
    ...bbbyybbb...
    ..cccwyywccc.d
    .wwccwwwwccwwc
    ...ccwwwwcc.c.
    ...dccccccdc..`,
  back: `
    .cc........cc.
    .cCc......ccc.
    .cCCcddddcccc.
    .cCCccccccccc.
    cCCccddddccccc
    cCcccccccccccc
    cccccddddccccc
    dccccccccccccd
    cccccccccccccc
    .ddccccccccdd.
    ...bbbbbbbb...
    ..cccccwwccc..
    .wwccccddccww.
    ...cccddccc...
    ...dccdcccd...`,
  side: `
    ...cc.....cc..
    ...cpc...cpc..
    ...cppcddcpc..
    ..cCCcccdcccc.
    ..CCcccccccccc
    ..dCcccckkcccc
    ..ccccccckkccc
    ..ddccccckkwwp
    w.cccccppwwwkw
    c..dccccwwwww.
    d...bbbbbyb...
    cc.ccccccyww..
    .ccdccwwcwww..
    ...cccccwww...
    ...ddccccdd...`,
};

function animal(drawings: Record<View, string>, colors: Record<string, string>): Animal {
  const palette = { k: INK, w: '#ffffff', p: '#ff9fb2', ...colors };
  const walk = (view: View) => FEET[view].map((feet) => outlined(`${drawings[view]} ${feet}`, palette));
  const rows = drawings.front.trim().split(/\s+/);
  rows.splice(
    4,
    3,
    ...['www', 'wkw', 'www'].map((eye, y) => rows[4 + y].replace(/^(..)...(....).../, `$1${eye}$2${eye}`)),
  );
  rows[7] = rows[7].replaceAll('k', 'c');
  const shocked = outlined(`${rows.join(' ')} ..fff....fff..`, palette);
  return { front: walk('front'), back: walk('back'), side: walk('side'), shocked };
}

export const duckling = (): Animal =>
  animal(DUCK, { c: '#ffd83d', C: '#fff3a0', d: '#eda52b', f: '#f2702a', F: '#ffa24d', r: '#e8384f', R: '#ff7d86' });

/** The coats differ enough to tell apart at three pixels a tile. */
const COATS: Record<string, string>[] = [
  { c: '#ff7eb6', C: '#ffb8d6', d: '#d6498f', p: '#ffe0ea', b: '#3fc1c9' },
  { c: '#9b7bf0', C: '#c6b2ff', d: '#6b4fc4', b: '#ff5d73' },
  { c: '#e9edf7', C: '#ffffff', d: '#97a0c0', b: '#4a7dff' },
];

export const cats = (): Animal[] => COATS.map((coat) => animal(CAT, { y: '#ffd83d', f: '#ffffff', ...coat }));
