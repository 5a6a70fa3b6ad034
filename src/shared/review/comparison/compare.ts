import { isOnOneAsset, type StoredSession } from '../../debate/any-session';
import type { Session } from '../../debate/session';
import { reviewOf, titleOf } from '../kinds';
import { assetSubject } from '../kinds/asset';
import type { Subject } from '../kinds/kind';
import { compareFacts, type FactComparison } from './facts';
import {
  both,
  compareVotes,
  differs,
  keysOf,
  rowsOf,
  type Pair,
  type Row,
  type VoteComparison,
} from './rows';

/** The asset of two debates, or one position of two harvest debates. */
export interface SubjectComparison {
  symbol: string;
  /** A position's decision on each side, null where it was not debated. Null for two debates on an asset. */
  decision: Pick<Row, 'a' | 'b'> | null;
  /** Both are null when only one side debated it, and `facts` also when a side is an audit file. */
  votes: VoteComparison | null;
  facts: FactComparison | null;
}

export interface Comparison {
  sessions: Pair<{ id: string; title: string; format: StoredSession['format'] }>;
  /** What limits the comparison. */
  notes: string[];
  verdicts: Row[];
  terms: Row[];
  /** Positions that were decided differently come first. */
  subjects: SubjectComparison[];
}

function compareSubject(
  [a, b]: Pair<Subject | undefined>,
  levels: string | null,
): Omit<SubjectComparison, 'symbol'> {
  return {
    decision: { a: a?.decision ?? null, b: b?.decision ?? null },
    votes: a && b ? compareVotes([a.words, b.words]) : null,
    facts: a?.grounds && b?.grounds ? compareFacts([a.grounds, b.grounds], levels) : null,
  };
}

function byPosition(sessions: Pair<StoredSession>): SubjectComparison[] {
  const subjects = both(sessions, (session) => reviewOf(session).subjects(session));
  const rank = ({ decision, votes }: SubjectComparison): number =>
    !votes ? 2 : decision?.a !== decision?.b ? 0 : votes.differing.length > 0 ? 1 : 3;
  return keysOf(subjects)
    .map((symbol) => ({
      symbol,
      ...compareSubject(
        both(subjects, (side) => side.get(symbol)),
        null,
      ),
    }))
    .sort((one, other) => rank(one) - rank(other));
}

/** `different` as before and after a split. `unknown` where they share no bar, so that a split would not show. */
export type PriceScale = 'same' | 'different' | 'unknown';

function levelsObstacle([a, b]: Pair<Session>, scale: PriceScale): string | null {
  if (a.symbol !== b.symbol) return 'different assets';
  if (a.dossier.instrument.currency !== b.dossier.instrument.currency) return 'different currencies';
  if (scale === 'different' || a.terms.blind || b.terms.blind) return 'different price scales';
  return scale === 'unknown' ? 'histories with no bar in common' : null;
}

/** Only terms that both sessions have. */
function compareTerms(sessions: Pair<StoredSession>): Row[] {
  const terms = both(sessions, (session) => reviewOf(session).terms(session));
  return rowsOf(terms).filter((row) => row.a !== null && row.b !== null && differs(row));
}

export function compare(sessions: Pair<StoredSession>, scale: PriceScale = 'same'): Comparison {
  const [a, b] = sessions;
  const assets = isOnOneAsset(a) && isOnOneAsset(b) ? ([a, b] as const) : null;
  const levels = assets && levelsObstacle(assets, scale);
  const notes = [
    levels && `Prices and amounts are not subtracted: these are ${levels}.`,
    assets &&
      assets[0].dossier.timeframe !== assets[1].dossier.timeframe &&
      'The timeframes differ, so readings of their bars are not subtracted.',
    assets &&
      a.format !== b.format &&
      'The formats differ: they seat other agents, gather other facts, and work out the consensus in their own ways.',
    isOnOneAsset(a) !== isOnOneAsset(b) &&
      'One debate is on an asset and the other on a portfolio, so they share no votes, and no facts are compared.',
    sessions.some(({ format }) => format === 'imported') &&
      'An audit file is unchecked, and records no facts or terms to compare.',
  ];
  const onAssets = (pair: Pair<Session>): SubjectComparison => ({
    symbol: [...new Set(both(pair, ({ symbol }) => symbol))].join(' and '),
    ...compareSubject(both(pair, assetSubject), levels),
    decision: null,
  });
  return {
    sessions: both(sessions, (session) => ({
      id: session.id,
      title: titleOf(session),
      format: session.format,
    })),
    notes: notes.filter((note) => typeof note === 'string'),
    verdicts: rowsOf(both(sessions, (session) => reviewOf(session).outline(session))),
    terms: compareTerms(sessions),
    subjects: assets ? [onAssets(assets)] : isOnOneAsset(a) || isOnOneAsset(b) ? [] : byPosition(sessions),
  };
}
