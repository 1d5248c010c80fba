// What is drawn over the flight: the aeroplane itself, the count of rings and the way to the next.
import { type Camera, Texture } from 'retroraster';
import { BANK_STEP, BANKS, drawPlane, drawPointer, PLANE_CELL } from '../art/flight/air';
import { HUD_COLORS, type Hud, hudPhrase } from '../hud';
import { bearing, clamp, distance, turnBetween } from '../math';
import type { Flight } from './pilot';
import { BASE_WIDTH, type World } from './world';

const { plain, gold, alarm } = HUD_COLORS;
const [RINGS, BEST] = [hudPhrase('RINGS', '고리'), hudPhrase('BEST', '최고 기록')];
const [PULL_UP, ALL_RINGS] = [hudPhrase('PULL UP!', '올라가세요!'), hudPhrase('ALL RINGS!', '모두 통과!')];
/** Radians that the aeroplane banks by at most. The camera's roll hides part of that. */
const FULL_BANK = 0.72;

export class Cockpit {
  readonly #pointer = new Texture(drawPointer());
  readonly #options = { crop: { x: 0, y: 0, width: 0, height: 0 }, width: 0, height: 0 };
  #planes: Texture | undefined;
  #detail = 0;

  draw(hud: Hud, { floor, flight }: World): void {
    const place = floor.project(flight.x, flight.y, flight.z);
    if (place) this.#drawPlane(hud, place, flight, floor.camera);
    this.#drawPointer(hud, flight, floor.camera);
    const bottom = hud.height - 11;
    hud.text(RINGS, 4, bottom - hud.lineHeight, plain);
    hud.text(`${flight.next}/${flight.rings.length}`, 4, bottom, flight.sinceRing < 0.5 ? plain : gold);
    hud.text(flight.time.toFixed(1), hud.width - 4, bottom, plain, 'right');
    if (flight.bestRound) {
      hud.text(BEST, 4, 5, plain);
      hud.text(flight.bestRound.toFixed(1), 4, 5 + hud.lineHeight, gold);
    }
    const [middle, top] = [hud.width / 2, hud.height * 0.3];
    if (flight.next === 0 && flight.sinceRing < 2.5) {
      hud.text(ALL_RINGS, middle, top, gold, 'center', 2);
      hud.text(flight.lastRound.toFixed(1), middle, top + 22, plain, 'center', 2);
    } else if (flight.isScraping) hud.text(PULL_UP, middle, top, alarm, 'center');
  }

  /** On the Stage it stays crisp however the camera rolls. */
  #drawPlane({ stage }: Hud, { x, y }: { x: number; y: number }, { bank, climb }: Flight, { roll = 0 }: Camera): void {
    const [scale, options] = [stage.width / BASE_WIDTH, this.#options];
    const detail = Math.min(scale, 2);
    if (!this.#planes || detail !== this.#detail) {
      this.#planes?.free();
      [this.#planes, this.#detail] = [new Texture(drawPlane(detail)), detail];
    }
    const { crop } = options;
    [crop.width, crop.height] = [PLANE_CELL.width * detail, PLANE_CELL.height * detail];
    crop.x = clamp(Math.round((bank * FULL_BANK - roll) / BANK_STEP + (BANKS - 1) / 2), 0, BANKS - 1) * crop.width;
    crop.y = Math.round(1 + climb) * crop.height;
    [options.width, options.height] = [PLANE_CELL.width * scale, PLANE_CELL.height * scale];
    stage.draw(this.#planes, x - options.width / 2, y - options.height / 2, options);
  }

  /** At the edge of the frame, when the next ring is beyond it. */
  #drawPointer({ stage, scale }: Hud, flight: Flight, camera: Camera): void {
    const ring = flight.rings[flight.next];
    const turn = turnBetween(camera.angle, bearing(camera, ring));
    const rise = (ring.z - flight.z) / Math.max(1, distance(camera, ring));
    const isBeside = Math.abs(turn) > camera.fov / 2;
    if (!isBeside && Math.abs(rise) < 0.6) return;
    const rotation = isBeside ? Number(turn < 0) * Math.PI : (-Math.sign(rise) * Math.PI) / 2;
    const [width, height] = [this.#pointer.width * scale, this.#pointer.height * scale];
    const x = stage.width / 2 + Math.cos(rotation) * (stage.width / 2 - 10 * scale);
    const y = stage.height / 2 + Math.sin(rotation) * (stage.height / 2 - 10 * scale);
    stage.draw(this.#pointer, x - width / 2, y - height / 2, { width, height, rotation });
  }
}
