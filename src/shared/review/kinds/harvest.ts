import { seatName } from '../../debate/seats';
import { withCorrections } from '../../debate/statement';
import { votersOf } from '../../harvest/seats';
import type { HarvestSession } from '../../harvest/session';
import { isVote } from '../../harvest/statement';
import { ENDING_NAMES, planHeadline, describeRules, DECISION_NAMES } from '../../harvest/wording';
import { formatMoney } from '../../money';
import { HARVEST_FIELDS } from '../../settings/rule-fields/harvest';
import { RULE_NAMES } from '../../settings/rules';
import { coursesFrom, decided, gap, type StanceHistory, type StanceHistories } from '../analysis/stances';
import { described, lastWordsOf, type Described } from '../comparison/rows';
import { commonTerms, listOf, type Explanation, type ReviewKind, type Subject } from './kind';

const HARVEST_RULES = RULE_NAMES.filter((name) => name in HARVEST_FIELDS);

const outline = ({ outcome, book, status, rounds }: HarvestSession): Described =>
  described({
    Verdict: outcome ? planHeadline(outcome, book.currency) : `no plan (${status})`,
    'As of': book.today,
    'Rounds held': String(rounds.length),
    Ending: outcome && ENDING_NAMES[outcome.ending],
    'Tax saved this year': outcome && formatMoney(outcome.plan.taxSaved, book.currency),
    'Extra loss carried forward': outcome && formatMoney(outcome.plan.extraCarryForward, book.currency),
  });

function termsOf(session: HarvestSession): Described {
  const { book } = session;
  const { setup, only } = session.terms;
  const { country: _named, ...profile } = book.profile;
  const inWords = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const plainly = (value: unknown): string =>
    typeof value === 'object' && value !== null
      ? Object.values(value)
          .map(plainly)
          .join(Array.isArray(value) ? '; ' : ' ') || 'none'
      : String((value as string | null) ?? 'not given');
  return described({
    ...commonTerms(session, HARVEST_RULES),
    'Tax rules': describeRules(book),
    ...Object.fromEntries(
      Object.entries(profile).map(([name, value]) => [`Tax profile: ${inWords(name)}`, plainly(value)]),
    ),
    Seats: listOf(votersOf(setup).map(seatName)),
    'Review of': only ?? 'every losing position',
    Restricted: listOf(setup.restricted),
    Excluded: listOf(setup.excluded),
    Constraints: setup.constraints || 'none',
  });
}

const courses = ({ rounds }: HarvestSession): StanceHistories =>
  coursesFrom(
    rounds.map(({ number, statements, count }) => ({
      number,
      complete: count !== null,
      said: statements.map((said) => ({
        symbol: said.symbol,
        agent: said.agent,
        stance: isVote(said) ? decided(said.vote, said.confidence) : gap(said.status),
      })),
    })),
  );

/** Only a rule agent records which point it answered. A model names at most a seat, which is no cause. */
function explain(
  { rounds }: HarvestSession,
  { agent, symbol }: StanceHistory,
  index: number,
  hasMoved: boolean,
): Explanation[] {
  if (!hasMoved) return [];
  const vote = rounds[index]?.statements.find((said) => said.agent === agent && said.symbol === symbol);
  const replies = vote && isVote(vote) ? vote.replies : [];
  const taken = replies.find(({ lean }) => lean);
  const cause = taken?.to && taken.answers ? { agent: taken.to, id: null, text: taken.answers } : null;
  return [{ kind: 'vote', cause, said: replies.map(withCorrections).join(' ') || null }];
}

function subjects(session: HarvestSession): Map<string, Subject> {
  const bySymbol = Map.groupBy(courses(session).courses, ({ symbol }) => symbol);
  // Later rounds restate the opening's points.
  const openings = Map.groupBy(session.rounds[0]?.statements.filter(isVote) ?? [], ({ symbol }) => symbol);
  return new Map(
    session.dossiers.map(({ symbol, facts }) => {
      const ruling = session.outcome?.rulings.find((entry) => entry.symbol === symbol);
      const cited = (openings.get(symbol) ?? []).flatMap(({ points }) =>
        points.flatMap((point) => point.facts),
      );
      const decision = ruling ? DECISION_NAMES[ruling.decision] : 'undecided';
      return [
        symbol,
        { decision, words: lastWordsOf(bySymbol.get(symbol)), grounds: { facts, timeframe: '1d', cited } },
      ];
    }),
  );
}

export const harvestReview: ReviewKind<HarvestSession> = {
  title: ({ terms }) => (terms.only ? `Holding review: ${terms.only}` : 'Harvest debate'),
  outline,
  terms: termsOf,
  courses,
  explain,
  subjects,
};
