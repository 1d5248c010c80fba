// The rules of the kart race. Nothing here draws. Its loops count, because iterators would be garbage in every frame.
import { bearing, clamp, distance, easing, modulo, type Point, turnBetween } from '../math';
import { beside, type Course, type Ground, KERB } from './circuit';

/** The laps of a race. */
export const LAPS = 3;

/** What a driver asks of a kart, each from −1 to 1. */
export interface Pedals {
  steer: number;
  gas: number;
}

/** One racer. Lengths are in texels and times in seconds. */
export interface Kart extends Point {
  /** Where its nose points. */
  angle: number;
  /** Where it is going, which lags behind its nose in a bend. */
  travel: number;
  speed: number;
  steer: number;
  /** Points of the centre line passed since the start line. It is negative on the grid. */
  progress: number;
  ground: Ground;
  isSkidding: boolean;
  /** Whether its wheels spin, as it pulls away. */
  isSpinning: boolean;
  /** Whether it rubs against a rival at speed. */
  isScraping: boolean;
  lapTimes: number[];
  lapStart: number;
}

/** A coin on the road. Only the player picks them up. */
export interface Coin extends Point {
  isThere: boolean;
  /** The race's time when it was last taken. */
  takenAt: number;
}

/** Each coin, up to this many, adds a hundredth to the player's top speed. */
const COINS_THAT_COUNT = 10;
const [COIN_REACH, COIN_RETURN_SECONDS] = [5, 6];

/** Rows of three, in each lane by turns. */
function coinsAlong({ line }: Course): Coin[] {
  const rows = Math.round(line.length / 110);
  return Array.from({ length: rows * 3 }, (_, index) => {
    const row = Math.floor(index / 3);
    const place = line[(Math.floor(((row + 0.2) * line.length) / rows) + (index % 3) * 10) % line.length];
    return { ...beside(place, [0, 6, -6][row % 3]), isThere: true, takenAt: Number.NEGATIVE_INFINITY };
  });
}

const TOP_SPEED: Record<Ground, number> = { road: 58, grass: 23, water: 11 };
/** Each kart's share of the top speed when it drives itself. The first is the player's. */
const PACES = [0.95, 0.93, 0.9, 0.86];
const [ACCELERATION, BRAKING, DRAG, TURN_RATE, GRIP] = [36, 70, 18, 2.2, 7];
const [KART_RADIUS, TRUNK_RADIUS] = [3.6, 1.6];
const LONGEST_STEP = 1 / 60;
/** A kart that is farther than this along the line from where its progress stands has left a part out. */
const LONGEST_LEAD = 30;

/** Four karts on a course. The first is the player's. */
export class Race {
  readonly course: Course;
  readonly karts: Kart[];
  readonly coins: Coin[];
  /** How many coins the player has taken. */
  purse = 0;
  /** Seconds since the start, and negative during the countdown. */
  time: number;
  /** Where the player finished, from 1. It is 0 until then. */
  result = 0;
  /** What the player is doing that will not finish the lap. The autopilot makes none. */
  mistake: 'missed-part' | 'wrong-way' | undefined;
  readonly #automatic: Pedals = { steer: 0, gas: 0 };

  constructor(course: Course, countdown = 0) {
    this.course = course;
    this.time = -countdown;
    this.coins = coinsAlong(course);
    this.karts = PACES.map((_, index) => {
      const progress = [-46, -33, -8, -20][index];
      const { angle } = this.#waypoint(progress);
      return {
        ...beside(this.#waypoint(progress), [1.5, -8, -3, 8][index]),
        angle,
        travel: angle,
        speed: 0,
        steer: 0,
        progress,
        ground: 'road',
        isSkidding: false,
        isSpinning: false,
        isScraping: false,
        lapTimes: [],
        lapStart: 0,
      };
    });
  }

  get player(): Kart {
    return this.karts[0];
  }

  /** The player's place, from 1. */
  get place(): number {
    return this.result || this.placeOf(0);
  }

  /** Where a kart now lies, from 1. Of two that are level, the earlier leads. */
  placeOf(index: number): number {
    let place = 1;
    for (let other = 0; other < this.karts.length; other++) {
      const lead = this.karts[other].progress - this.karts[index].progress;
      if (lead > 0 || (lead === 0 && other < index)) place++;
    }
    return place;
  }

  /** Away from the road, no way is the wrong one. */
  #findMistake(): Race['mistake'] {
    const { player } = this;
    const { line } = this.course;
    let nearest = 0;
    for (let index = 1; index < line.length; index++)
      if (distance(player, line[index]) < distance(player, line[nearest])) nearest = index;
    if (this.result || distance(player, line[nearest]) > KERB * 1.5) return undefined;
    const lead = modulo(nearest - player.progress, line.length);
    // From the last quarter, the quickest way to the missed part is onward.
    if (lead > LONGEST_LEAD && lead < line.length * 0.75) return 'missed-part';
    return player.speed > 10 && Math.abs(turnBetween(player.angle, line[nearest].angle)) > 2.2
      ? 'wrong-way'
      : undefined;
  }

  /** Moves the race on. Without `pedals`, and after the finish, the player's kart drives itself. */
  advance(seconds: number, pedals: Pedals | null): void {
    const steps = Math.ceil(seconds / LONGEST_STEP);
    for (let step = 0; step < steps; step++) {
      this.time += seconds / steps;
      if (this.time < 0) continue;
      for (let index = 0; index < this.karts.length; index++) {
        const kart = this.karts[index];
        const byHand = index === 0 && !this.result ? pedals : null;
        this.#drive(kart, byHand ?? this.#autopilot(kart, index), seconds / steps);
        this.#collide(kart);
        this.#countLaps(kart);
      }
      this.#collect();
    }
    this.mistake = pedals ? this.#findMistake() : undefined;
  }

  #collect(): void {
    for (let index = 0; index < this.coins.length; index++) {
      const coin = this.coins[index];
      coin.isThere = this.time - coin.takenAt > COIN_RETURN_SECONDS;
      if (!coin.isThere || distance(coin, this.player) > COIN_REACH) continue;
      coin.isThere = false;
      coin.takenAt = this.time;
      this.purse++;
    }
  }

  #waypoint(progress: number) {
    return this.course.line[modulo(progress, this.course.line.length)];
  }

  #autopilot(kart: Kart, index: number): Pedals {
    const ahead = this.#waypoint(kart.progress + 22);
    // Each weaves between lanes of its own, and swerves round whoever is just ahead.
    let lane = Math.sin(this.time * 0.45 + index * 1.9) * 6;
    for (let rival = 0; rival < this.karts.length; rival++) {
      const other = this.karts[rival];
      const lead = other.progress - kart.progress;
      if (lead > 0 && lead < 18) lane -= Math.sign(turnBetween(kart.angle, bearing(kart, other))) * 7;
    }
    lane = clamp(lane, -8, 8);
    const aim = Math.atan2(
      ahead.y + Math.cos(ahead.angle) * lane - kart.y,
      ahead.x - Math.sin(ahead.angle) * lane - kart.x,
    );
    const bend = Math.abs(turnBetween(kart.travel, this.#waypoint(kart.progress + 34).angle));
    // Rivals ease off when far ahead of the player and push when behind, so that there is always a race.
    const elastic = clamp((this.player.progress - kart.progress + 16) / 500, -0.12, 0.06);
    const wanted = TOP_SPEED.road * (PACES[index] + elastic) * (1 - 0.16 * Math.min(2, bend));
    this.#automatic.steer = clamp(turnBetween(kart.angle, aim) * 2.6, -1, 1);
    this.#automatic.gas = kart.speed < wanted ? 1 : 0;
    return this.#automatic;
  }

  #drive(kart: Kart, { steer, gas }: Pedals, seconds: number): void {
    kart.ground = this.course.groundAt(kart.x, kart.y);
    const top = TOP_SPEED[kart.ground] * (kart === this.player ? 1 + Math.min(this.purse, COINS_THAT_COUNT) / 100 : 1);
    const wanted = gas * (gas > 0 ? top : Math.min(top, 16));
    const isBraking = gas * kart.speed < 0 || kart.speed > top + 1;
    const change = (isBraking ? BRAKING : gas === 0 ? DRAG : ACCELERATION) * seconds;
    kart.speed += clamp(wanted - kart.speed, -change, change);
    kart.steer += (steer - kart.steer) * easing(11, seconds);
    kart.angle += kart.steer * TURN_RATE * clamp(kart.speed / 12, -1, 1) * seconds;
    kart.travel += (kart.angle - kart.travel) * easing(GRIP, seconds);
    kart.x += Math.cos(kart.travel) * kart.speed * seconds;
    kart.y += Math.sin(kart.travel) * kart.speed * seconds;
    kart.isSkidding = kart.speed > 30 && (Math.abs(kart.angle - kart.travel) > 0.21 || gas < 0);
    kart.isSpinning = gas > 0 && kart.speed < 20;
  }

  #collide(kart: Kart): void {
    kart.isScraping = false;
    for (let rival = 0; rival < this.karts.length; rival++)
      if (pushAway(kart, this.karts[rival], KART_RADIUS * 2, 0.5)) kart.isScraping = kart.speed > 15;
    if (kart.ground === 'road') return;
    for (const tree of this.course.trees) if (pushAway(kart, tree, KART_RADIUS + TRUNK_RADIUS, 1)) kart.speed *= 0.97;
  }

  /** Progress slides only along the line, so a short cut across the middle earns nothing. */
  #countLaps(kart: Kart): void {
    const here = distance(kart, this.#waypoint(kart.progress));
    for (let reach = 3; reach >= -3; reach--) {
      if (distance(kart, this.#waypoint(kart.progress + reach)) >= here) continue;
      kart.progress += Math.sign(reach) * Math.min(2, Math.abs(reach));
      break;
    }
    if (kart.lapTimes.length === LAPS || kart.progress < (kart.lapTimes.length + 1) * this.course.line.length) return;
    kart.lapTimes.push(this.time - kart.lapStart);
    kart.lapStart = this.time;
    if (kart === this.player && kart.lapTimes.length === LAPS) {
      this.result = this.karts.filter(({ lapTimes }) => lapTimes.length === LAPS).length;
    }
  }
}

/** Moves a kart `share` of the way out of a circle, and tells whether it was inside. */
function pushAway(kart: Point, from: Point, radius: number, share: number): boolean {
  const apart = distance(kart, from);
  if (apart >= radius || apart === 0) return false;
  const push = ((radius - apart) / apart) * share;
  kart.x += (kart.x - from.x) * push;
  kart.y += (kart.y - from.y) * push;
  return true;
}
