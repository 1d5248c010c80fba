// Mode 7 taken apart: one row of the frame, and the line that it reads on the flat map.
import { type Mode7, Stage } from 'retroraster';
import { Diagram, TONES } from '../drawer/diagram';
import { Spot } from '../drawer/spot';
import { figure, pairOf, Sums } from '../drawer/sums';
import { clamp, distance, type Point } from '../math';
import type { Controls } from '../shell/controls';
import type { Drawer } from '../shell/drawers';
import type { Host } from '../shell/tab';
import { type RowLine, rowLine } from './row-line';
import type { World } from './world';

const WORDS = {
  hint: {
    en: 'Point at a row of the picture. The gold line is what it reads, and the strip is what it gets.',
    ko: '화면의 가로줄 하나를 가리켜 보세요. 금색 선이 그 줄이 맵에서 읽는 곳이고, 아래의 띠가 그 결과입니다.',
  },
  row: { en: 'Row', ko: '가로줄' },
  diagram: { en: 'The map from above, with the line that the row reads', ko: '위에서 본 맵과 그 가로줄이 읽는 선' },
  sky: {
    en: 'This row is above the horizon, so it reads no map.',
    ko: '지평선보다 위에 있는 줄이라 맵을 읽지 않습니다.',
  },
  flat: {
    en: 'This view is from straight above, so there is no depth: a matrix gives the start and the step.',
    ko: '바로 위에서 내려다보는 화면이라 깊이가 없습니다. 시작점과 간격은 행렬이 정합니다.',
  },
  bent: {
    en: 'With Hills or Lean, a row’s pixels lie at many depths. The dots show what they read. Switch both off for the sums.',
    ko: '‘언덕’이나 ‘기울이기’를 켜면 한 줄 안에서도 깊이가 제각각입니다. 점들이 실제로 읽는 곳입니다. 계산을 보려면 둘 다 끄세요.',
  },
  skips: {
    en: 'A texel is one dot of the map. This step is longer than one, so the row skips some.',
    ko: '텍셀은 맵 그림의 점 하나입니다. 간격이 1보다 커서 이 줄은 텍셀을 건너뛰며 읽습니다.',
  },
  repeats: {
    en: 'A texel is one dot of the map. This step is shorter than one, so texels repeat, and look large.',
    ko: '텍셀은 맵 그림의 점 하나입니다. 간격이 1보다 작아서 같은 텍셀이 되풀이되고, 그래서 커 보입니다.',
  },
};

const HEADINGS = {
  depth: [
    { en: 'Depth', ko: '깊이' },
    { en: '= height × focal length ÷ (row + ½ − horizon)', ko: '= 높이 × 초점 거리 ÷ (줄 + ½ − 지평선)' },
  ],
  step: [
    { en: 'Step', ko: '간격' },
    { en: '= depth ÷ focal length, to the camera’s right', ko: '= 깊이 ÷ 초점 거리, 카메라의 오른쪽으로' },
  ],
  start: [
    { en: 'Start', ko: '시작점' },
    { en: '= the line’s middle − half a row of steps', ko: '= 선의 한가운데 − 반 줄만큼의 간격' },
  ],
  pixel: [
    { en: 'Last pixel', ko: '마지막 픽셀' },
    { en: '= start + column × step', ko: '= 시작점 + 열 × 간격' },
  ],
} as const;

/** In the diagram's pixels: the map, and the strip under it. */
const [WIDTH, MAP_HEIGHT, HEIGHT] = [180, 112, 124];
const SAMPLES = 20;

const along = ({ start, step }: RowLine, column: number): Point => ({
  x: start.x + step.x * column,
  y: start.y + step.y * column,
});

function sumsOf({ camera, width }: Mode7, row: number, line: RowLine) {
  const { start, step, depth, focal, horizon } = line;
  const [length, half] = [Math.hypot(step.x, step.y), width / 2 - 0.5];
  return {
    depth: depth
      ? `${figure(camera.height)} × ${figure(focal)} ÷ (${row + 0.5} − ${figure(horizon)}) = ${figure(depth)}`
      : undefined,
    step: `${depth ? `${figure(depth)} ÷ ${figure(focal)} = ` : ''}${figure(length, 2)} → ${pairOf(step, 2)}`,
    start: `${pairOf(along(line, half))} − ${half} × ${pairOf(step, 2)} = ${pairOf(start)}`,
    pixel: `${pairOf(start)} + ${width - 1} × ${pairOf(step, 2)} = ${pairOf(along(line, width - 1))}`,
    remark: depth ? WORDS[length > 1 ? 'skips' : 'repeats'] : WORDS.flat,
  };
}

export const explain =
  (host: Host, { floor }: World) =>
  (controls: Controls): Drawer => {
    controls.note(WORDS.hint);
    const diagram = new Diagram(controls.element, WIDTH * 2, HEIGHT * 2, { 'aria-label': WORDS.diagram });
    const row = controls.counter(WORDS.row, Math.round(floor.height * 0.6));
    const sums = new Sums(controls.element, HEADINGS);
    const spot = new Spot(host, (event) => {
      row.value = host.display.toFrame(event)?.y ?? row.value;
    });
    const above = floor.split({ width: WIDTH, height: MAP_HEIGHT });
    const stage = new Stage({ width: WIDTH, height: HEIGHT });

    /** Draws the map round the camera and the places, and gives where a place then lies in the diagram. */
    function frameMap(places: Point[]): (place: Point) => Point {
      const { camera } = floor;
      const middle = places[places.length >> 1] ?? camera;
      const center = { x: (camera.x + middle.x) / 2, y: (camera.y + middle.y) / 2 };
      const reach = Math.max(0, ...places.map((place) => distance(place, center)));
      const zoom = clamp(2 ** (Math.ceil(2 * Math.log2((reach * 2.1) / MAP_HEIGHT)) / 2), 1, 64);
      const [centerX, centerY] = [center.x, center.y];
      above.affine = {
        a: zoom,
        d: zoom,
        centerX,
        centerY,
        scrollX: centerX - WIDTH / 2,
        scrollY: centerY - MAP_HEIGHT / 2,
      };
      above.render();
      stage.draw(above);
      const crop = { x: 0, y: row.value, width: floor.width, height: 1 };
      stage.draw(floor, 0, MAP_HEIGHT + 2, { crop, width: WIDTH, height: HEIGHT - MAP_HEIGHT - 2 });
      stage.render();
      return ({ x, y }) => ({ x: ((x - centerX) * 2) / zoom + WIDTH, y: ((y - centerY) * 2) / zoom + MAP_HEIGHT });
    }

    return {
      open: () => spot.turn(true),
      close: () => spot.turn(false),
      frame() {
        const { camera, width, height } = floor;
        row.setEnd(height - 1);
        spot.mark({ x: 0, y: row.value, width, height: 1 }, floor);
        const isBent = !floor.affine && Boolean(floor.heights || camera.roll);
        const line = isBent ? undefined : rowLine(floor, row.value);
        const columns = Array.from({ length: SAMPLES + 1 }, (_, at) => (at * (width - 1)) / SAMPLES);
        const places = columns.flatMap((column) =>
          line ? along(line, column) : (floor.unproject(column + 0.5, row.value + 0.5) ?? []),
        );
        sums.show(line ? sumsOf(floor, row.value, line) : { remark: isBent ? WORDS.bent : WORDS.sky });

        const onDiagram = frameMap(places);
        const [eye, dots] = [onDiagram(camera), places.map(onDiagram)];
        diagram.begin(stage);
        if (line?.depth) for (const end of [0, SAMPLES]) diagram.line([eye, dots[end]], TONES.text, 0.7);
        if (line?.depth) diagram.line([eye, dots[SAMPLES / 2]], TONES.aqua, 1.5);
        if (line) diagram.line(dots, TONES.gold, 3);
        for (const dot of dots) diagram.dot(dot, TONES.gold, line ? 2 : 3);
        if (line) diagram.dot(dots[0], TONES.coral, 5);
        diagram.arrow(eye, camera.angle, TONES.text);
      },
    };
  };
