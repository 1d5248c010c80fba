// Lets the visitor draw the line that the karts follow.
import { Stage } from 'retroraster';
import { Board } from '../drawer/board';
import { TONES } from '../drawer/diagram';
import { clamp, distance, type Point } from '../math';
import type { Controls } from '../shell/controls';
import { element, fill } from '../shell/dom';
import type { Drawer } from '../shell/drawers';
import type { Host } from '../shell/tab';
import { beside, type Course } from './circuit';
import { courseThrough, LONGEST_LAP, lapOf } from './course';
import type { World } from './world';

const WORDS = {
  hint: {
    en: 'Draw a lap in one stroke, or tap its corners in turn. It starts where you start. By keys: arrows move, and Space adds a corner.',
    ko: '한 바퀴를 한 번에 그리거나, 모퉁이를 차례로 눌러 보세요. 처음 찍은 곳이 출발선입니다. 키보드로는 방향키로 움직이고 Space로 점을 찍습니다.',
  },
  board: { en: 'The map, to draw the course on', ko: '코스를 그릴 맵' },
  undo: { en: 'Undo', ko: '실행 취소' },
  anew: { en: 'Start anew', ko: '새로 찍기' },
  reverse: { en: 'Reverse', ko: '방향 뒤집기' },
  reset: { en: 'Original course', ko: '처음 코스로' },
  lap: (length: number) => ({ en: `A lap is ${length} texels.`, ko: `한 바퀴는 ${length}텍셀입니다.` }),
  tooShort: {
    en: 'That is too short for a lap yet. Go on.',
    ko: '한 바퀴가 되기에는 아직 짧습니다. 이어서 그려 주세요.',
  },
  tooLong: {
    en: `A lap may be ${LONGEST_LAP} texels at most. Draw a smaller one.`,
    ko: `한 바퀴는 ${LONGEST_LAP}텍셀까지 됩니다. 더 작게 그려 주세요.`,
  },
};

/** The pixels a side of the map's picture. */
const DETAIL = 256;
/** In the board's units: the farthest that a tap strays, and a key's step. */
const [TAP_REACH, NUDGE] = [14, 12];
/** The most texels a side that the board shows of a map, about its middle. */
const WIDEST = 8192;

/** The corners that are being tapped, and the course that the karts follow meanwhile. */
interface State {
  corners: Point[];
  course: Course;
}

export const courseEditor =
  ({ notices }: Host, world: World) =>
  (controls: Controls): Drawer => {
    const above = world.floor.split({ width: DETAIL, height: DETAIL });
    const backdrop = new Stage({ width: DETAIL, height: DETAIL });
    const cursor = { x: 180, y: 180 };
    let [corners, stroke, past]: [Point[], Point[], State[]] = [[], [], []];
    let track = world.track;

    /** The board's top left corner on the map, and the texels to one of its units. */
    function view() {
      const { width, height } = world.floor.tileMap ?? world.floor.map;
      const side = Math.min(WIDEST, Math.max(width, height));
      return { x: (width - side) / 2, y: (height - side) / 2, zoom: side / board.width };
    }
    function onMap({ x, y }: Point): Point {
      const at = view();
      return { x: at.x + clamp(x, 0, board.width) * at.zoom, y: at.y + clamp(y, 0, board.height) * at.zoom };
    }

    function show(state: State): void {
      corners = state.corners;
      if (state.course !== world.race.course) world.useCourse(state.course);
      undo.disabled = past.length === 0;
      const isUnfit = corners.length > 0 && !courseThrough(corners);
      fill(
        status,
        !isUnfit ? WORDS.lap(state.course.line.length) : lapOf(corners) > LONGEST_LAP ? WORDS.tooLong : WORDS.tooShort,
      );
    }
    function change(next: Point[], course = courseThrough(next) ?? world.race.course): void {
      // It may say which course the karts follow.
      notices.clear();
      past.push({ corners, course: world.race.course });
      show({ corners: next, course });
    }

    controls.note(WORDS.hint);
    const board = new Board(controls.element, WORDS.board, {
      draw: (place) => stroke.push(place),
      lift() {
        const drawn = stroke.splice(0);
        if (drawn.length === 0) return;
        if (drawn.every((place) => distance(place, drawn[0]) < TAP_REACH)) return change([...corners, onMap(drawn[0])]);
        const course = courseThrough(drawn.map(onMap));
        change(course ? [] : drawn.map(onMap), course);
      },
      nudge(across, down) {
        cursor.x = clamp(cursor.x + across * NUDGE, 0, board.width);
        cursor.y = clamp(cursor.y + down * NUDGE, 0, board.height);
      },
      press: () => change([...corners, onMap(cursor)]),
    });
    const status = controls.element.appendChild(element('p', { role: 'status' }));
    const undo = controls.button(WORDS.undo, () => show(past.pop() ?? { corners, course: world.race.course }));
    controls.button(WORDS.anew, () => change([]));
    controls.button(WORDS.reverse, () => {
      const [start, ...rest] = world.race.course.line;
      const line = [start, ...rest.reverse()].map((place) => ({ ...place, angle: place.angle + Math.PI }));
      change([], { ...world.race.course, line });
    });
    controls.button(WORDS.reset, () => change([], world.ownCourse));
    show({ corners, course: world.race.course });

    return {
      frame() {
        if (track !== world.track) {
          [track, past, stroke] = [world.track, [], []];
          show({ corners: [], course: world.race.course });
        }
        const { x, y, zoom } = view();
        const step = (zoom * board.width) / DETAIL;
        above.affine = { a: step, d: step, centerX: x, centerY: y, scrollX: x, scrollY: y };
        above.render();
        backdrop.draw(above);
        backdrop.fillRect(0, 0, DETAIL, DETAIL, '#0d0a1540');
        backdrop.render();
        board.begin(backdrop);
        const onBoard = (place: Point) => ({ x: (place.x - x) / zoom, y: (place.y - y) / zoom });
        const { line } = world.race.course;
        const every = (units: number) => line.filter((_, at) => at % Math.ceil(units * zoom) === 0);
        board.line([...every(3), line[0]].map(onBoard), TONES.gold, 3);
        for (const place of every(50).slice(1)) board.arrow(onBoard(place), place.angle, TONES.gold);
        for (let square = -4; square < 4; square++) {
          const ends = [square, square + 1].map((side) => onBoard(beside(line[0], side * 3.5 * zoom)));
          board.line(ends, square % 2 ? TONES.well : TONES.text, 4);
        }
        board.dot(onBoard(world.race.player), TONES.coral, 5);
        for (const corner of corners) board.dot(onBoard(corner), TONES.aqua);
        if (stroke.length > 0) board.line(stroke, TONES.aqua, 3);
        if (board.hasKeys) board.text('+', cursor, TONES.text, 28);
      },
    };
  };
