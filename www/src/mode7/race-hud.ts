import { HUD_COLORS, type Hud, hudPhrase } from '../hud';
import { LAPS, type Race } from './race';

const { plain, gold, alarm } = HUD_COLORS;
const PLACES = [hudPhrase('1st', '1위'), hudPhrase('2nd', '2위'), hudPhrase('3rd', '3위'), hudPhrase('4th', '4위')];
const MISTAKES = {
  'missed-part': hudPhrase('MISSED A PART', '코스를 건너뛰었어요'),
  'wrong-way': hudPhrase('WRONG WAY', '역주행!'),
};
const LAP_LABELS = Array.from({ length: LAPS }, (_, lap) =>
  hudPhrase(`LAP ${lap + 1}/${LAPS}`, `랩 ${lap + 1}/${LAPS}`),
);
const [GO, WINNER, FINISH] = [hudPhrase('GO!', '출발!'), hudPhrase('WINNER!', '우승!'), hudPhrase('FINISH', '완주')];

/** Draws the lap, its times and the player's place, and the countdown and the finish in their turn. */
export function drawRaceHud(hud: Hud, race: Race, isDriving: boolean): void {
  const { lapTimes, lapStart } = race.player;
  // In the bottom corners, which leaves the sky clear.
  const bottom = hud.height - 10;
  const lines = Math.min(LAPS - 1, lapTimes.length);
  for (let lap = 0; lap < lapTimes.length; lap++)
    hud.text(lapTimes[lap].toFixed(2), 3, bottom - (lines - lap) * 9, gold);
  if (!race.result) hud.text(Math.max(0, race.time - lapStart).toFixed(2), 3, bottom, plain);
  hud.text(PLACES[race.place - 1], hud.width - 3, bottom - hud.lineHeight, gold, 'right');
  hud.text(LAP_LABELS[lines], hud.width - 3, bottom, plain, 'right');

  const middle = hud.width / 2;
  const top = hud.height * 0.36;
  if (race.result) hud.text(race.result === 1 ? WINNER : FINISH, middle, top, gold, 'center', 2);
  else if (race.time < 0) hud.text(String(Math.ceil(-race.time)), middle, top, gold, 'center', 2);
  else if (isDriving && race.time < 0.7) hud.text(GO, middle, top, gold, 'center', 2);
  // Lower, since these are wide enough to reach the minimap.
  else if (race.mistake) hud.text(MISTAKES[race.mistake], middle, hud.height * 0.4, alarm, 'center');
}
