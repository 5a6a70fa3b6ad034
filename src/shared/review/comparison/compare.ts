import { isOnOneAsset, type StoredSession } from '../../debate/any-session';
import { isVote } from '../../harvest/statement';
import { DECISION_NAMES } from '../../harvest/wording';
import type { Session } from '../../debate/session';
import { coursesOf } from '../analysis/stances';
import { UNNAMED_POSITION } from '../analysis/wording';
import { compareFacts, type FactComparison, type Grounds } from './facts';
import { outlineOf, titleOf } from './outline';
import { both, keysOf, rowsOf, type Pair, type Row } from './rows';
import { compareTerms } from './terms';
import { compareVotes, lastWordsOf, type LastWords, type VoteComparison } from './votes';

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

interface Subject {
  decision: string;
  words: LastWords;
  grounds: Grounds | null;
}

function assetSubject(session: Session): Subject {
  const points = session.rounds.flatMap(({ statements }) => statements.flatMap((said) => said.points));
  return {
    decision: session.verdict?.action ?? 'undecided',
    words: lastWordsOf(session, coursesOf(session).courses),
    grounds: {
      facts: session.dossier.facts,
      cited: points.flatMap(({ facts, repeats }) => (repeats ? [] : facts)),
    },
  };
}

function subjectsOf(session: StoredSession): Map<string, Subject> {
  if (isOnOneAsset(session)) return new Map([[session.symbol, assetSubject(session)]]);
  const courses = Map.groupBy(coursesOf(session).courses, ({ symbol }) => symbol ?? UNNAMED_POSITION);
  const words = (symbol: string): LastWords => lastWordsOf(session, courses.get(symbol) ?? []);
  if (session.format === 'imported') {
    const decisions = new Map(Object.entries(session.audit.final_strategy));
    return new Map(
      keysOf([decisions, courses]).map((symbol) => {
        const decision = decisions.get(symbol);
        return [
          symbol,
          {
            decision: decision ? DECISION_NAMES[decision] : 'undecided',
            words: words(symbol),
            grounds: null,
          },
        ];
      }),
    );
  }
  // Later rounds restate the opening's points.
  const openings = Map.groupBy(session.rounds[0]?.statements.filter(isVote) ?? [], ({ symbol }) => symbol);
  return new Map(
    session.dossiers.map(({ symbol, facts }) => {
      const ruling = session.outcome?.rulings.find((entry) => entry.symbol === symbol);
      const cited = (openings.get(symbol) ?? []).flatMap(({ points }) =>
        points.flatMap((point) => point.facts),
      );
      const decision = ruling ? DECISION_NAMES[ruling.decision] : 'undecided';
      return [symbol, { decision, words: words(symbol), grounds: { facts, cited } }];
    }),
  );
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
  const subjects = both(sessions, subjectsOf);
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
      'The formats differ: they seat other agents, gather other facts, and work out consensus and confidence in their own ways.',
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
    verdicts: rowsOf(both(sessions, outlineOf)),
    terms: compareTerms(sessions),
    subjects: assets ? [onAssets(assets)] : isOnOneAsset(a) || isOnOneAsset(b) ? [] : byPosition(sessions),
  };
}
