import type { Instrument } from '../../../shared/market';
import { isoDate } from '../../../shared/time';
import { joined, say, type Message } from '../../../shared/message';
import type { Known } from '../../sources/company/yahoo/client';
import type { FactSheet } from '../fact-sheet';
import { lacksData, type DeskResult } from './desk';

export const NOT_A_SYMBOL = 'The name is not a stock symbol; debate the file under its symbol, such as AAPL.';

/** Coins, indexes, currencies and futures, which their spelling gives away before any request. */
export const isUnlisted = ({ assetClass, symbol }: Instrument): boolean =>
  assetClass === 'crypto' || /[=^]/.test(symbol);

/** Abstains unless the sheet has one of the facts that can point either way. */
export function withoutEvidence(sheet: FactSheet, evidence: readonly string[]): DeskResult {
  if (sheet.facts.some(({ id }) => evidence.includes(id))) return {};
  return lacksData(joined(sheet.missing.map(({ why }) => why)));
}

export function staleNotes(loaded: readonly Known<unknown>[]): Message[] {
  return loaded.flatMap((known) =>
    'value' in known && known.stale
      ? [say`${known.stale} Its figures of ${isoDate(known.knownAt)} are used.`]
      : [],
  );
}
