// The rules of the flight. Nothing here draws. Lengths are in texels and times in seconds.
import { bearing, clamp, distance, easing, type Point, turnBetween } from '../math';

/** The middle of a ring. */
export interface Ring extends Point {
  z: number;
}

/** What a pilot asks of the aeroplane. `bank` and `climb` run from −1 to 1. */
export interface Stick {
  bank: number;
  climb: number;
  boosts: boolean;
}

export const RING_RADIUS = 11;
/** x, y and height above the ground. */
// biome-ignore format: a ring a line would be too long
const COURSE = [
  [400, 470, 22], [372, 368, 24], [338, 268, 30], [338, 160, 30], [290, 72, 30], [180, 80, 26],
  [104, 190, 20], [130, 305, 26], [104, 420, 30], [170, 545, 22], [290, 585, 20],
];
const [CRUISE, BOOST, TURN_RATE, CLIMB_RATE] = [52, 92, 1.15, 30];
/** The least that it clears the ground by, and the highest that it climbs. */
const [CLEARANCE, CEILING] = [5, 260];

/** One aeroplane on a course of rings, which it flies again and again. */
export class Flight {
  readonly rings: Ring[];
  x = 0;
  y = 0;
  z = 0;
  angle = 0;
  speed = CRUISE;
  /** From −1 to 1. */
  bank = 0;
  climb = 0;
  /** The ring to fly through next. */
  next = 0;
  /** Since the first ring of this round, and since the last ring. */
  time = 0;
  sinceRing = Number.POSITIVE_INFINITY;
  /** The time of the last round, from its first ring to its last, and the best that was flown by hand. */
  lastRound = 0;
  bestRound = 0;
  isScraping = false;
  readonly #groundAt: (x: number, y: number) => number;
  readonly #automatic: Stick = { bank: 0, climb: 0, boosts: false };
  #wasHelped = false;

  constructor(groundAt: (x: number, y: number) => number) {
    this.#groundAt = groundAt;
    this.rings = COURSE.map(([x, y, lift]) => ({ x, y, z: groundAt(x, y) + lift }));
    this.restart();
  }

  restart(): void {
    Object.assign(this, { x: 418, y: 640, z: 34, speed: CRUISE, bank: 0, climb: 0, next: 0, time: 0 });
    this.sinceRing = Number.POSITIVE_INFINITY;
    this.angle = bearing(this, this.rings[0]);
  }

  /** Moves on. Without a `stick` it flies itself. */
  advance(seconds: number, stick: Stick | null): void {
    const steps = Math.ceil(seconds * 60);
    for (let step = 0; step < steps; step++) {
      this.#fly(stick ?? this.#autopilot(), seconds / steps);
      this.#wasHelped = this.next > 0 && (this.#wasHelped || !stick);
      this.#countRings(seconds / steps);
    }
  }

  #autopilot(): Stick {
    const ring = this.rings[this.next];
    const turn = turnBetween(this.angle, bearing(this, ring));
    const ground = this.#groundAt(this.x + Math.cos(this.angle) * 40, this.y + Math.sin(this.angle) * 40);
    // A ring inside its turning circle could be circled for ever, so it first flies clear.
    const isTooNear = distance(this, ring) < (2 * CRUISE * Math.abs(Math.sin(turn))) / TURN_RATE - RING_RADIUS;
    this.#automatic.bank = isTooNear ? 0 : clamp(turn * 2.2, -1, 1);
    const wanted = distance(this, ring) < 50 ? ring.z : Math.max(ring.z, ground + 14);
    this.#automatic.climb = clamp((wanted - this.z) / 16, -1, 1);
    return this.#automatic;
  }

  #fly({ bank, climb, boosts }: Stick, seconds: number): void {
    this.bank += (bank - this.bank) * easing(4.5, seconds);
    this.climb += (climb - this.climb) * easing(5, seconds);
    this.speed += ((this.isScraping ? CRUISE / 2 : boosts ? BOOST : CRUISE) - this.speed) * easing(2.5, seconds);
    this.angle += this.bank * TURN_RATE * seconds;
    this.x += Math.cos(this.angle) * this.speed * seconds;
    this.y += Math.sin(this.angle) * this.speed * seconds;
    const [lowest, z] = [this.#groundAt(this.x, this.y) + CLEARANCE, this.z + this.climb * CLIMB_RATE * seconds];
    this.isScraping = z < lowest;
    this.z = clamp(z, lowest, CEILING);
  }

  #countRings(seconds: number): void {
    const ring = this.rings[this.next];
    this.sinceRing += seconds;
    if (this.next > 0) this.time += seconds;
    if (distance(this, ring) ** 2 + (this.z - ring.z) ** 2 > RING_RADIUS ** 2) return;
    this.sinceRing = 0;
    this.next = (this.next + 1) % this.rings.length;
    if (this.next > 0) return;
    [this.lastRound, this.time] = [this.time, 0];
    if (!this.#wasHelped) this.bestRound = Math.min(this.bestRound || this.lastRound, this.lastRound);
  }
}
