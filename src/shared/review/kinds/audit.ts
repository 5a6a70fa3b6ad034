import { auditEnding, auditHeadline } from '../../harvest/audit';
import type { ImportedSession } from '../../harvest/session';
import { DECISION_NAMES } from '../../harvest/wording';
import { coursesFrom, decided, UNNAMED_POSITION, type StanceHistories } from '../analysis/stances';
import { described, keysOf, lastWordsOf, type Described } from '../comparison/rows';
import { UNEXPLAINED, type ReviewKind, type Subject } from './kind';

function outline({ audit }: ImportedSession): Described {
  return described({
    Verdict: `${auditHeadline(audit)} (imported and unchecked)`,
    'As of': audit.started_at.slice(0, 10),
    'Rounds held': String(audit.rounds.length),
    Ending: auditEnding(audit),
  });
}

function courses({ audit: { rounds, positions } }: ImportedSession): StanceHistories {
  const only = positions.length === 1 ? positions[0]?.symbol : undefined;
  return coursesFrom(
    rounds.map((round) => ({
      number: round.round_number,
      complete: true,
      said: round.agent_statements.map(({ agent, symbol, position, confidence }) => ({
        symbol: symbol ?? only ?? null,
        agent,
        stance: decided(position, confidence),
      })),
    })),
  );
}

function subjects(session: ImportedSession): Map<string, Subject> {
  const bySymbol = Map.groupBy(courses(session).courses, ({ symbol }) => symbol ?? UNNAMED_POSITION);
  const decisions = new Map(Object.entries(session.audit.final_strategy));
  return new Map(
    keysOf([decisions, bySymbol]).map((symbol) => {
      const final = decisions.get(symbol);
      const decision = final ? DECISION_NAMES[final] : 'undecided';
      return [symbol, { decision, words: lastWordsOf(bySymbol.get(symbol)), grounds: null }];
    }),
  );
}

/** An audit file records no terms, no facts and no causes. */
export const auditReview: ReviewKind<ImportedSession> = {
  title: () => 'Imported harvest debate',
  outline,
  terms: () => described({}),
  courses,
  explain: (_session, _course, _index, hasMoved) => (hasMoved ? [UNEXPLAINED] : []),
  subjects,
};
