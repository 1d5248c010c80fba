// Sums up the rounds in which several contenders took turns.
export const ROUNDS = 11;
export const ROUND_MILLISECONDS = 25;

export const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/**
 * Each contender's time: the first one's median, times the median of its ratio to the first within a round. A shared
 * machine changes speed between rounds, so medians taken apart could compare a fast round with a slow one.
 */
export function timesOf(rounds) {
  const first = median(rounds.map(([time]) => time));
  return rounds[0].map((_, place) => first * median(rounds.map((round) => round[place] / round[0])));
}
