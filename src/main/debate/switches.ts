import type { Switch } from '../../shared/backtest/switches';
import type { Terms } from '../../shared/debate/events';

const WARNINGS: Record<Switch, string> = {
  regime: 'Regime calibration is switched off: no seat is briefed for the regime.',
  learning: 'Learning is switched off: the scored record has no say.',
  rounds: 'The debate rounds are switched off: this is the opening vote.',
  constitution: 'The constitution is switched off: nothing was vetoed or reduced.',
};

export function isOff({ off }: Pick<Terms, 'off'>, part: Switch): boolean {
  return off?.includes(part) ?? false;
}

export function switchWarnings({ off = [] }: Pick<Terms, 'off'>): string[] {
  return off.map((part) => WARNINGS[part]);
}

/** How many rounds may be held, and whether a side hears the other within one. With the rounds switched off, nobody hears anyone. */
export function roundSettingsOf(terms: Terms): Pick<Terms, 'maxRounds' | 'turns'> {
  return isOff(terms, 'rounds') ? { maxRounds: 1, turns: 'simultaneous' } : terms;
}
