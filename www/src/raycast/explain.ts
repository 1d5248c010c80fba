// The raycaster taken apart: one column's ray, step by step through the grid.
import type { Raycaster } from 'retroraster';
import { Diagram, TONES } from '../drawer/diagram';
import { Spot } from '../drawer/spot';
import { figure, pairOf, Sums } from '../drawer/sums';
import type { Point } from '../math';
import type { Controls } from '../shell/controls';
import type { Drawer } from '../shell/drawers';
import type { Host } from '../shell/tab';
import { Fisheye } from './fisheye';
import { type Hop, type RayWalk, walkRay } from './ray-walk';

const WORDS = {
  hint: {
    en: 'Point at a column. Its ray always hops to the nearer of the next two grid lines.',
    ko: '세로줄 하나를 가리켜 보세요. 그 광선은 다음 두 격자선 중 가까운 쪽으로 한 칸씩 건너갑니다.',
  },
  column: { en: 'Column', ko: '세로줄' },
  hop: { en: 'Hop', ko: '단계' },
  fisheye: { en: 'Put the fisheye back', ko: '어안 왜곡 되살리기' },
  diagram: { en: 'The grid from above, with the ray’s hops', ko: '위에서 본 격자와 광선이 건너간 곳' },
  x: { en: 'x: a north–south line', ko: 'x: 세로 격자선' },
  y: { en: 'y: an east–west line', ko: 'y: 가로 격자선' },
  onward: { en: 'This cell is open, so the ray hops again.', ko: '빈칸이므로 광선은 한 칸 더 나아갑니다.' },
  wall: { en: 'This cell is solid at eye height, so the ray stops.', ko: '눈높이에서 막힌 칸이므로 광선이 멈춥니다.' },
  inside: {
    en: 'A door, a pane or a cut wall stands inside this cell, a little past the grid line.',
    ko: '이 칸 안쪽, 격자선을 조금 지난 곳에 문이나 얇은 벽, 비스듬한 벽이 있습니다.',
  },
  nothing: { en: 'The ray meets no wall within 64 cells.', ko: '64칸 안에서는 벽을 만나지 않습니다.' },
  bulges: {
    en: 'The cosine is left out, so the ends of a straight wall seem farther, and it bulges.',
    ko: '코사인을 곱하지 않아 곧은 벽의 양 끝이 더 멀게 계산되고, 그래서 벽이 불룩해집니다.',
  },
};

const HEADINGS = {
  step: [
    { en: 'Step', ko: '진행 방향' },
    { en: 'in cells, and the ray’s length for one', ko: '칸 단위의 방향과, 한 칸을 건너는 길이' },
  ],
  sides: [
    { en: 'Side distances', ko: '격자선까지의 거리' },
    { en: 'along the ray: the smaller wins', ko: '광선을 따라 잰 값, 작은 쪽을 택함' },
  ],
  side: [
    { en: 'Side', ko: '닿은 면' },
    { en: 'that was hit, and the cell behind it', ko: '그리고 그 너머의 칸' },
  ],
  depth: [
    { en: 'Perpendicular depth', ko: '수직 깊이' },
    { en: '= length × cos(turn)', ko: '= 길이 × cos(정면과의 각)' },
  ],
  height: [
    { en: 'Wall’s height', ko: '벽의 높이' },
    { en: '= focal length ÷ depth, for one cell', ko: '= 초점 거리 ÷ 깊이 (벽 한 칸)' },
  ],
} as const;

const SIDE_COLORS = { x: TONES.coral, y: TONES.aqua };

function sumsOf({ step, delta, hops, hit, turn, focal, isInside }: RayWalk, at: number, hasFisheye: boolean) {
  const [{ side, cell }, isLast] = [hops[at], at === hops.length - 1];
  const { x, y } = hops[Math.max(0, at - 1)].sideDistance;
  const length = isLast ? hit?.distance : undefined;
  const depth = length && length * (hasFisheye ? 1 : Math.cos(turn));
  const cosine = hasFisheye ? '1' : `cos(${figure((turn * 180) / Math.PI)}°)`;
  const crossed = (words: string) => `${words} → ${pairOf(cell, 0)}`;
  return {
    step: `${pairOf(step, 0)} · ${pairOf(delta, 2)}`,
    sides: `x ${figure(x, 2)} ${x < y ? '<' : '≥'} y ${figure(y, 2)}`,
    side: side && { en: crossed(WORDS[side].en), ko: crossed(WORDS[side].ko) },
    depth: length && depth ? `${figure(length, 2)} × ${cosine} = ${figure(depth, 2)}` : undefined,
    height: depth ? `${figure(focal)} ÷ ${figure(depth, 2)} = ${figure(focal / depth)} px` : undefined,
    remark: WORDS[!isLast ? 'onward' : !hit ? 'nothing' : hasFisheye ? 'bulges' : isInside ? 'inside' : 'wall'],
  };
}

function drawWalk(diagram: Diagram, maze: Raycaster, { angle, hops, hit }: RayWalk, at: number): void {
  const { camera } = maze;
  const along = (distance: number) => ({
    x: camera.x + Math.cos(angle) * distance,
    y: camera.y + Math.sin(angle) * distance,
  });
  const length = hit?.distance ?? hops[hops.length - 1].distance;
  const [end, middle] = [along(length), along(length / 2)];
  const fit = Math.min(
    diagram.width / (Math.abs(end.x - camera.x) + 3),
    diagram.height / (Math.abs(end.y - camera.y) + 2),
  );
  const side = Math.min(40, Math.floor(fit / 2) * 2 || 2);
  const onDiagram = ({ x, y }: Point) => ({
    x: (x - middle.x) * side + diagram.width / 2,
    y: (y - middle.y) * side + diagram.height / 2,
  });
  const context = diagram.begin();
  const paint = (cell: Point, color: string) => {
    const { x, y } = onDiagram(cell);
    Object.assign(context, { fillStyle: color }).fillRect(x + 0.5, y + 0.5, side - 1, side - 1);
  };
  const [across, down] = [diagram.width / 2 / side, diagram.height / 2 / side];
  const { legend } = maze.level;
  for (let y = Math.floor(middle.y - down); y < middle.y + down; y++) {
    for (let x = Math.floor(middle.x - across); x < middle.x + across; x++) {
      const character = maze.cellAt(x, y);
      if (character === ' ') continue;
      const { wall, door, thin, floorHeight = 0 } = legend[character] ?? {};
      paint(
        { x, y },
        wall !== undefined || floorHeight >= camera.height
          ? '#8472ad'
          : (door ?? thin) !== undefined
            ? '#a3652f'
            : '#33274d',
      );
    }
  }
  const passed: Hop[] = hops.slice(0, at + 1);
  for (const { cell } of passed) paint(cell, '#ffc86138');
  const [eye, isLast] = [onDiagram(camera), at === hops.length - 1];
  const reached = onDiagram(isLast ? end : along(hops[at].distance));
  if (isLast && hit) {
    // The depth is the ray's shadow on the line straight ahead.
    const depth = length * Math.cos(angle - camera.angle);
    const foot = onDiagram({
      x: camera.x + Math.cos(camera.angle) * depth,
      y: camera.y + Math.sin(camera.angle) * depth,
    });
    context.setLineDash([2, 5]);
    diagram.line([eye, foot, reached], TONES.text, 1.2);
    context.setLineDash([]);
  }
  diagram.line([eye, reached], TONES.gold);
  for (const hop of passed)
    if (hop.side) diagram.dot(onDiagram(along(hop.distance)), SIDE_COLORS[hop.side], Math.min(4, side / 4));
  diagram.arrow(eye, camera.angle, TONES.text);
}

/** `useLens` is given what draws the maze in its place, or nothing. */
export const explain =
  (host: Host, maze: Raycaster, useLens: (lens?: Fisheye) => void) =>
  (controls: Controls): Drawer => {
    controls.note(WORDS.hint);
    const diagram = new Diagram(controls.element, 360, 200, { 'aria-label': WORDS.diagram });
    const column = controls.counter(WORDS.column, Math.round(maze.width * 0.7));
    const hop = controls.counter(WORDS.hop, 0);
    const lens = new Fisheye(maze);
    const fisheye = controls.toggle({
      label: WORDS.fisheye,
      value: false,
      apply: (isOn) => useLens(isOn ? lens : undefined),
    });
    const sums = new Sums(controls.element, HEADINGS);
    const spot = new Spot(host, (event) => {
      column.value = host.display.toFrame(event)?.x ?? column.value;
    });
    let lastHop = 0;

    return {
      open: () => spot.turn(true),
      close() {
        spot.turn(false);
        fisheye.value = false;
      },
      frame() {
        column.setEnd(maze.width - 1);
        spot.mark({ x: column.value, y: 0, width: 1, height: maze.height }, maze);
        const walk = walkRay(maze, column.value);
        // At the ray's end it stays there, however long the ray becomes.
        const isAtEnd = hop.value === lastHop;
        lastHop = walk.hops.length - 1;
        hop.setEnd(lastHop);
        if (isAtEnd) hop.value = lastHop;
        sums.show(sumsOf(walk, hop.value, fisheye.value));
        drawWalk(diagram, maze, walk, hop.value);
      },
    };
  };
