/** Where each kind of index parts expansion from contraction, by its fact's id. */
export const NEUTRAL_LEVELS = { pmi: 50, fed_survey: 0 };

/** `expanding faster`, `contracting more slowly`. Levels are distances from neutral; `before` is NaN if unknown. */
export function paceOf(now: number, before: number): string {
  if (now === 0) return 'at a standstill';
  const state = now > 0 ? 'expanding' : 'contracting';
  if (Number.isNaN(before)) return state;
  if (now * before <= 0) return `newly ${state}`;
  if (now === before) return `${state} at the same pace`;
  return `${state} ${Math.abs(now) > Math.abs(before) ? 'faster' : 'more slowly'}`;
}
