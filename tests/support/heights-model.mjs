// Seeded levels with heights and shaped walls, and the rules for them by brute force: every ray tries every surface.
import { Raycaster } from 'retroraster';
import { paint, seeded } from './frames.mjs';

export const SKY = [0, 0, 0];
const CORNERS = { northwest: [0, 0], northeast: [1, 0], southeast: [1, 1], southwest: [0, 1] };
const fraction = (value) => value - Math.floor(value);

export function diceOf(seed) {
  const random = seeded(Math.imul(seed, 0x9e3779b1));
  const between = (low, high) => low + random() * (high - low);
  return { between, pick: (choices) => choices[Math.floor(random() * choices.length)] };
}

/** A level of `side` cells in which no two texels have one colour. Without `hasHeights` it has only the shapes. */
export function worldOf({ between, pick }, { side = 9, hasHeights = true, isClosed = true } = {}) {
  let pictures = 0;
  const picture = (hasHoles) => {
    pictures++;
    return paint(pick([2, 3]), pick([2, 5]), (x, y) => [pictures, 50 * x, 50 * y, hasHoles && x === y ? 0 : 255]);
  };
  const faces = () => ({ north: picture(), south: picture(), east: picture(), west: picture() });
  const room = () => ({
    floor: picture(),
    side: faces(),
    ceiling: pick([picture(), picture(), null]),
    ...(hasHeights && { floorHeight: pick([0, 0, 0.2, -0.25, between(-1, 1.5)]), ceilingHeight: between(0.9, 3) }),
  });
  const leaf = () => ({ ...room(), axis: pick(['x', 'y']), opens: pick(['sideways', 'up', 'apart']) });
  const legend = { 1: { wall: faces(), ...room() }, a: room(), b: room(), c: room() };
  Object.assign(legend, { D: { door: picture(), jamb: picture(), ...leaf() }, G: { thin: picture(true), ...leaf() } });
  for (const [place, diagonal] of Object.keys(CORNERS).entries())
    legend[place + 2] = { wall: faces(), diagonal, ...room() };
  const cellAt = (x, y) =>
    isClosed && (x % (side - 1) === 0 || y % (side - 1) === 0)
      ? '1'
      : pick([...'aaaaaaaabbbbccc11DG', pick([...'2345'])]);
  const rows = Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => cellAt(x, y)).join(''));
  const level = { rows, legend, floor: picture(), ceiling: null };
  const maze = new Raycaster({ width: 61, height: 47, level, shade: 1, sky: SKY });

  const cells = rows.flatMap((row, y) => [...row].map((character, x) => ({ x, y, character, ...legend[character] })));
  const blank = { floor: level.floor, side: null, ceiling: null, heights: { floor: 0, ceiling: 1 }, isBlank: true };
  const at = (x, y) => (x >= 0 && y >= 0 && x < side && y < side ? cells[Math.floor(y) * side + Math.floor(x)] : blank);
  for (const cell of cells) {
    const { x, y } = cell;
    if (hasHeights && between(0, 1) < 0.1) maze.setHeights(x, y, { floor: between(-1, 1), ceiling: between(0.5, 3) });
    cell.heights = maze.heightsAt(x, y);
    cell.open = cell.opens ? pick([0, 1, between(0, 1), between(0, 1)]) : 0;
    if (cell.opens) maze.setDoor(x, y, cell.open);
    const [dx, dy] = pick([
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]);
    const into = at(x + dx, y + dy);
    const isInside = x % (side - 1) > 0 && y % (side - 1) > 0;
    if (cell.character === '1' && isInside && 'abc'.includes(into.character) && !into.isEntered) {
      const by = between(0, 1);
      Object.assign(cell, { slide: [dx * by, dy * by] });
      into.isEntered = true;
      maze.setSlide(x, y, dx * by, dy * by);
    }
  }
  return { maze, cells, at, side, hasHeights, picture };
}

export const roofOf = (cell) => (cell.ceiling ? cell.heights.ceiling : Infinity);
const isWhole = (cell) => cell.wall && !cell.diagonal && !cell.slide;

/** The corners of a cell's wall, clockwise on the map. */
export function outlineOf({ x, y, diagonal, slide: [dx, dy] = [0, 0] }) {
  const isCutOff = ([across, down]) => diagonal && across !== CORNERS[diagonal][0] && down !== CORNERS[diagonal][1];
  return Object.values(CORNERS)
    .filter((corner) => !isCutOff(corner))
    .map(([across, down]) => [x + dx + across, y + dy + down]);
}

/** What is left of a cell's door or pane: each part's ends, where its picture begins, and its lower edge. */
export function leavesOf({ x, y, opens, axis, open, heights: { floor, ceiling } }) {
  if (!opens || open === 1) return [];
  const parts = {
    sideways: [[open, 1, open]],
    up: [[0, 1, 0]],
    apart: [
      [0, 0.5 - open / 2, -open / 2],
      [0.5 + open / 2, 1, open / 2],
    ],
  }[opens];
  const point = (along) => (axis === 'x' ? [x + along, y + 0.5] : [x + 0.5, y + along]);
  const bottom = floor + (opens === 'up' ? open * (ceiling - floor) : 0);
  return parts.map(([start, end, shift]) => ({ ends: [point(start), point(end)], shift, bottom }));
}

export const texelOf = ({ width, height, data }, u, v) => {
  const at = Math.min(height - 1, Math.floor(v * height)) * width + Math.min(width - 1, Math.floor(u * width));
  return [...data.subarray(at * 4, at * 4 + 4)];
};

/** The steps to where a ray crosses a line from its right-hand side, and how far along the line that is. */
function crossing(ray, [[fromX, fromY], [toX, toY]]) {
  const [alongX, alongY] = [toX - fromX, toY - fromY];
  const turn = ray.dx * alongY - ray.dy * alongX;
  const steps = ((fromX - ray.x) * alongY - (fromY - ray.y) * alongX) / turn;
  const share = ((fromX - ray.x) * ray.dy - (fromY - ray.y) * ray.dx) / turn;
  return turn < 0 && steps > 0 && share >= 0 && share < 1 ? { steps, share, alongX, alongY } : null;
}

const faceOf = ({ alongX, alongY }) => (alongX === 0 ? (alongY > 0 ? 'west' : 'east') : alongX > 0 ? 'south' : 'north');

/** Everything that a ray `{ x, y, z, dx, dy, dz }` meets, the nearest first. Those of the kind `'sky'` end it too. */
export function meetingsOf({ cells, at, hasHeights }, ray) {
  const found = [];
  const pointAt = (steps) => [ray.x + ray.dx * steps, ray.y + ray.dy * steps, ray.z + ray.dz * steps];
  const around = (steps) => [-1e-9, 1e-9].map((nudge) => at(...pointAt(steps + nudge)));
  const add = (steps, kind, rest) => found.push({ steps, kind, z: pointAt(steps)[2], ...rest });
  const addFace = (met, cell, part, image, top, height = 1) => {
    const [z, u] = [pointAt(met.steps)[2], met.u ?? 1 - met.share];
    add(met.steps, 'wall', { cell, part, face: faceOf(met), image, u, v: fraction((top - z) / height), top });
  };
  const blank = at(-1, -1);
  for (const cell of [...cells, blank]) {
    const [kind, z] = ray.dz < 0 ? ['floor', cell.heights.floor] : ['ceiling', roofOf(cell)];
    const steps = (z - ray.z) / ray.dz;
    const [x, y] = pointAt(steps);
    if (steps > 0 && steps < Infinity && at(x, y) === cell)
      add(steps, kind, { image: cell[kind], u: fraction(x), v: fraction(y) });
    if (cell === blank) continue;

    const square = outlineOf({ x: cell.x, y: cell.y });
    for (const [place, corner] of square.entries()) {
      const [next, side] = [square[(place + 1) % 4], (met) => cell.side[faceOf(met)]];
      const out = crossing(ray, [next, corner]);
      const isLeft = out && around(out.steps)[1] === blank;
      if (isLeft && pointAt(out.steps)[2] < 0) addFace(out, blank, 'step', blank.floor, 0);
      const met = crossing(ray, [corner, next]);
      if (!met) continue;
      const [[from], z] = [around(met.steps), pointAt(met.steps)[2]];
      const hasJamb = from.jamb && (from.axis === 'x') === (met.alongX === 0);
      if (!from.ceiling && (isWhole(cell) || cell.ceiling) && z > from.heights.ceiling) add(met.steps - 1e-9, 'sky');
      else if (isWhole(cell)) addFace(met, cell, 'wall', hasJamb ? from.jamb : cell.wall[faceOf(met)], 0);
      else if (z < cell.heights.floor)
        addFace({ ...met, steps: met.steps - 1e-9 }, cell, 'step', side(met), cell.heights.floor);
      else if (z > roofOf(cell))
        addFace({ ...met, steps: met.steps - 1e-9 }, cell, 'lintel', side(met), cell.heights.ceiling);
    }
    const outline = cell.wall && !isWhole(cell) ? outlineOf(cell) : [];
    for (const [place, corner] of outline.entries()) {
      const met = crossing(ray, [corner, outline[(place + 1) % outline.length]]);
      if (!met) continue;
      const [from, within] = around(met.steps);
      const hasJamb = from.jamb && (from.axis === 'x') === (met.alongX === 0);
      if (pointAt(met.steps)[2] > within.heights.ceiling) add(met.steps, 'sky');
      else addFace(met, cell, 'wall', hasJamb ? from.jamb : cell.wall[faceOf(met)], 0);
    }
    for (const { ends, shift, bottom } of leavesOf(cell)) {
      const met = crossing(ray, ends) ?? crossing(ray, ends.toReversed());
      if (!met) continue;
      const [x, y, z] = pointAt(met.steps);
      const [along, height] = [
        (cell.axis === 'x' ? x - cell.x : y - cell.y) - shift,
        cell.heights.ceiling - cell.heights.floor,
      ];
      const u = ['north', 'east'].includes(faceOf(met)) ? along : 1 - along;
      const isHole = cell.thin && texelOf(cell.thin, u, fraction((bottom - z) / height))[3] === 0;
      if (z > cell.heights.ceiling) {
        if (cell.door && !hasHeights) add(met.steps, 'sky');
      } else if (z > bottom && !isHole)
        addFace({ ...met, u }, cell, 'leaf', cell.door ?? cell.thin, bottom + height, height);
    }
  }
  return found.sort((a, b) => a.steps - b.steps);
}

/** How far a square reaches into a convex outline or over a line. It is negative where they are apart. */
export function overlapOf({ x, y }, radius, outline) {
  const overlaps = [
    [1, 0],
    [0, 1],
    [1, 1],
    [1, -1],
  ].map(([across, down]) => {
    const [places, middle] = [outline.map(([x, y]) => x * across + y * down), x * across + y * down];
    const reach = radius * (Math.abs(across) + Math.abs(down));
    return Math.min(middle + reach - Math.min(...places), Math.max(...places) - middle + reach);
  });
  return Math.min(...overlaps);
}

/** The room that a body has, or null if it is in a solid. */
export function roomOf({ cells }, place, { radius, height, feet = -Infinity }) {
  const touches = (outline) => overlapOf(place, radius, outline) > 1e-7;
  const under = cells.filter(({ x, y }) => touches(outlineOf({ x, y })));
  const leaves = under.flatMap((cell) =>
    leavesOf(cell).map((leaf) => ({ ...leaf, hasRisen: leaf.bottom > cell.heights.floor })),
  );
  const floor = Math.max(...under.map(({ heights }) => heights.floor));
  const gaps = leaves
    .filter(({ ends }) => touches(ends))
    .map(({ bottom, hasRisen }) => (hasRisen ? bottom : -Infinity));
  const ceiling = Math.min(...under.map(roofOf), ...gaps);
  const fits =
    Math.max(feet, floor) + height <= ceiling + 1e-7 && !cells.some((cell) => cell.wall && touches(outlineOf(cell)));
  return fits && under.length > 0 ? { floor, ceiling } : null;
}

/** A place where a body fits. */
export function placeIn(world, { between }, body = { radius: 0.05, height: 0.3 }) {
  for (let tries = 0; tries < 1000; tries++) {
    const place = { x: between(1, world.side - 1), y: between(1, world.side - 1) };
    const room = roomOf(world, place, body);
    if (room)
      return {
        ...place,
        z: between(room.floor + 0.05, Math.min(room.ceiling, room.floor + (world.hasHeights ? 2 : 1)) - 0.05),
      };
  }
  throw new Error('the level has no room');
}
