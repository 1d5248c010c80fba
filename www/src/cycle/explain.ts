// Palette cycling taken apart: from a pixel to its index, to the entry that has turned into that place, to a colour.
import { type CycleRange, PaletteCycle } from 'retroraster';
import { Diagram, TONES } from '../drawer/diagram';
import { Spot } from '../drawer/spot';
import { figure, Sums } from '../drawer/sums';
import type { Controls } from '../shell/controls';
import type { Drawer } from '../shell/drawers';
import { say } from '../shell/language';
import type { Host } from '../shell/tab';
import { entriesOf } from './ranges';
import type { Studio } from './studio';
import type { Painting } from './work/work';

const WORDS = {
  hint: {
    en: 'Point at a pixel. The picture holds only the numbers, and they never change. The palette turns.',
    ko: '픽셀 하나를 가리켜 보세요. 그림에는 번호만 들어 있고, 이 번호는 바뀌지 않습니다. 도는 것은 팔레트입니다.',
  },
  column: { en: 'Column', ko: '열' },
  row: { en: 'Row', ko: '행' },
  diagram: {
    en: 'The indices round the pixel, and its range’s colours now and as painted',
    ko: '픽셀 주변의 인덱스, 그리고 그 구간의 지금 색과 원래 색',
  },
  now: { en: 'now', ko: '지금' },
  painted: { en: 'at rest', ko: '원래' },
  still: {
    en: 'This index is in no range, so its colour stands still.',
    ko: '어느 구간에도 속하지 않은 인덱스라 색이 바뀌지 않습니다.',
  },
  blended: {
    en: 'Blend is on, so the colour is on its way to the next step’s.',
    ko: '색 섞기가 켜져 있어 다음 단계의 색과 섞이는 중입니다.',
  },
  stays: (index: number) => ({ en: `entry ${index} does not move`, ko: `${index}번 색은 제자리에 있습니다` }),
  moved: (entry: number, index: number) => ({
    en: `entry ${entry} has turned into place ${index}`,
    ko: `${index}번 자리에는 지금 ${entry}번 색이 와 있습니다`,
  }),
};

const HEADINGS = {
  index: [
    { en: 'Index', ko: '인덱스' },
    { en: '= indices[row × width + column]', ko: '= indices[행 × 너비 + 열]' },
  ],
  steps: [
    { en: 'Steps', ko: '회전한 칸 수' },
    { en: '= seconds × its range’s rate', ko: '= 초 × 그 구간의 빠르기' },
  ],
  entry: [
    { en: 'Entry', ko: '팔레트 칸' },
    { en: 'that those steps have brought here', ko: '그만큼 돌아 이 자리에 온 칸' },
  ],
  color: [
    { en: 'Colour', ko: '색' },
    { en: '= palette[entry]', ko: '= palette[칸]' },
  ],
} as const;

const [CELL, ACROSS, DOWN, MOST_NUMBERED] = [32, 11, 3, 14];
const [NOW_TOP, REST_TOP, SWATCH_HEIGHT, LEFT] = [122, 180, 26, 46];

const cssOf = (palette: ArrayLike<number>, entry: number) =>
  `#${[0, 1, 2].map((channel) => palette[entry * 4 + channel].toString(16).padStart(2, '0')).join('')}`;

/** The same ranges over a palette whose reds are the entries' own numbers, so that the library tells where each has gone. */
function tracerOf({ palette, ranges }: Painting): PaletteCycle {
  const numbered = Uint8Array.from(palette, (_, at) => at >> 2);
  return new PaletteCycle({ width: 1, height: 1, indices: new Uint8Array(1), palette: numbered, ranges });
}

/** A pixel that moves, as near the middle as there is one. */
function firstMoving({ indices, ranges, width, height }: Painting): number {
  const [moving, middle] = [new Set(ranges.flatMap(entriesOf)), Math.floor(height * 0.75) * width + (width >> 1)];
  const found = [middle, 0].map((from) => indices.findIndex((index, at) => at >= from && moving.has(index)));
  return found.find((at) => at >= 0) ?? middle;
}

export const explain =
  (host: Host, { easel, screen }: Studio) =>
  (controls: Controls): Drawer => {
    controls.note(WORDS.hint);
    const diagram = new Diagram(controls.element, 360, 210, { 'aria-label': WORDS.diagram });
    const first = firstMoving(easel.picture);
    const column = controls.counter(WORDS.column, first % easel.picture.width);
    const row = controls.counter(WORDS.row, Math.floor(first / easel.picture.width));
    const sums = new Sums(controls.element, HEADINGS);
    const spot = new Spot(host, (event) => {
      const [{ x, y }, { width, height }] = [screen.view.placeOf(event), easel.picture];
      if (x >= 0 && y >= 0 && x < width && y < height) [column.value, row.value] = [Math.floor(x), Math.floor(y)];
    });
    let [traced, tracer] = [easel.picture, tracerOf(easel.picture)];

    function drawIndices(context: CanvasRenderingContext2D): void {
      const { width, height, indices } = easel.picture;
      for (let at = 0; at < ACROSS * DOWN; at++) {
        const [across, down] = [at % ACROSS, Math.floor(at / ACROSS)];
        const [x, y] = [column.value + across - (ACROSS >> 1), row.value + down - (DOWN >> 1)];
        if (x < 0 || y < 0 || x >= width || y >= height) continue;
        context.fillStyle = cssOf(easel.cycle.shownPalette, indices[y * width + x]);
        context.fillRect(4 + across * CELL, down * CELL, CELL - 1, CELL - 1);
        diagram.text(
          String(indices[y * width + x]),
          { x: 4 + (across + 0.5) * CELL, y: (down + 0.5) * CELL },
          TONES.text,
        );
      }
      Object.assign(context, { strokeStyle: TONES.gold, lineWidth: 3 });
      context.strokeRect(4 + (ACROSS >> 1) * CELL, (DOWN >> 1) * CELL, CELL - 1, CELL - 1);
    }

    function drawRange(context: CanvasRenderingContext2D, entries: number[], index: number, entry: number): void {
      const side = Math.min(CELL, (diagram.width - LEFT - 4) / entries.length);
      const middleOf = (each: number) => LEFT + (entries.indexOf(each) + 0.5) * side;
      const rows = [
        [NOW_TOP, easel.cycle.shownPalette, index, WORDS.now],
        [REST_TOP, easel.cycle.palette, entry, WORDS.painted],
      ] as const;
      const from = { x: diagram.width / 2, y: ((DOWN >> 1) + 1) * CELL };
      diagram.line([from, { ...from, y: DOWN * CELL + 8 }, { x: middleOf(index), y: NOW_TOP }], TONES.gold);
      diagram.line(
        [
          { x: middleOf(index), y: NOW_TOP + SWATCH_HEIGHT },
          { x: middleOf(entry), y: REST_TOP },
        ],
        TONES.gold,
      );
      for (const [top, palette, marked, name] of rows) {
        for (const [place, each] of entries.entries()) {
          context.fillStyle = cssOf(palette, each);
          context.fillRect(LEFT + place * side, top, side * 0.95, SWATCH_HEIGHT);
        }
        const y = top + SWATCH_HEIGHT / 2;
        for (const each of entries.length > MOST_NUMBERED ? [marked] : entries)
          diagram.text(String(each), { x: middleOf(each), y }, each === marked ? TONES.gold : TONES.text, 11);
        diagram.text(say(name), { x: LEFT / 2, y }, TONES.text, 11);
      }
    }

    return {
      open: () => spot.turn(true),
      close: () => spot.turn(false),
      frame() {
        const { picture, cycle } = easel;
        if (picture !== traced) {
          tracer.free();
          [traced, tracer] = [picture, tracerOf(picture)];
        }
        tracer.time = cycle.time;
        tracer.render();
        column.setEnd(picture.width - 1);
        row.setEnd(picture.height - 1);
        const { crop } = screen.view;
        spot.mark({ x: column.value - crop.x, y: row.value - crop.y, width: 1, height: 1 }, crop);

        const index = picture.indices[row.value * picture.width + column.value];
        const entry = tracer.shownPalette[index * 4];
        const range: CycleRange | undefined = picture.ranges.findLast((each) => entriesOf(each).includes(index));
        sums.show({
          index: `indices[${row.value} × ${picture.width} + ${column.value}] = ${index}`,
          steps: range && `${figure(cycle.time, 2)} × ${figure(range.rate)} = ${figure(cycle.time * range.rate)}`,
          entry: range ? WORDS.moved(entry, index) : WORDS.stays(index),
          color: `palette[${entry}] = ${cssOf(cycle.palette, entry)}`,
          remark: !range ? WORDS.still : cycle.blend ? WORDS.blended : undefined,
        });
        const context = diagram.begin();
        drawIndices(context);
        // Where ranges overlap, the colour may have come from another.
        drawRange(context, [...new Set([...(range ? entriesOf(range) : [index]), entry])], index, entry);
      },
    };
  };
