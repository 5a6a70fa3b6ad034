import { seatName } from '../../../../shared/debate/seats';
import type { Session } from '../../../../shared/debate/session';
import type { Dossier, Fact } from '../../../../shared/dossier/dossier';
import { formatPercent, listed, signed } from '../../../../shared/figures';
import type { CallResult, ScoredCall } from '../../../../shared/record/call';
import type { Costs } from '../../../../shared/record/costs';
import type { Kelly, Learned, Lesson } from '../../../../shared/record/learned';
import { RULE_FIELDS, type RuleName } from '../../../../shared/settings/rules';
import { isoTime } from '../../../../shared/time';
import { KELLY_LABEL } from '../../../dossier/desks/risk';
import { resultOf } from '../scoring/outcome';

const RECORD_SOURCE = 'your track record';

function moral(call: ScoredCall, result: CallResult, costs: Costs): string {
  const { action, proposed, opening, trend, votes, outcome } = call;
  const wasRight = (said: ScoredCall['opening']): boolean =>
    said !== null && resultOf(said, outcome.change, costs) === 'right';
  if (result === 'hold') {
    if (proposed === 'HOLD') return 'The panel made no call.';
    return `Setting the proposed ${proposed} aside ${wasRight(proposed) ? 'missed the move' : 'avoided a wrong call'}.`;
  }
  const course = trend && ((trend === 'above') === (action === 'BUY') ? 'with' : 'against');
  if (result === 'right') {
    if (opening !== null && opening !== action) return 'Right, and the debate improved on the opening vote.';
    return course ? `Right, going ${course} the long trend.` : 'Right.';
  }
  if (action === 'BUY' && outcome.change > 0) return 'Wrong: the gain did not cover the costs.';
  const dissenters = votes.filter((vote) => wasRight(vote.action)).map(({ agent }) => seatName(agent));
  if (dissenters.length > 0) return `Wrong: ${listed(dissenters)} dissented and had it right.`;
  return course
    ? `Wrong, going ${course} the long trend, and nobody dissented.`
    : 'Wrong, and nobody dissented.';
}

/** A past call in one line, with the fact that its figure is checked against. `index` 0 is the newest. */
export function lessonOf(call: ScoredCall, index: number, costs: Costs): { lesson: Lesson; fact: Fact } {
  const { action, outcome } = call;
  const result = resultOf(action, outcome.change, costs);
  const fact: Fact = {
    id: `past.${index + 1}`,
    label: `Return after the earlier ${action} verdict`,
    value: outcome.change * 100,
    unit: '%',
    scale: 'percent',
    kind: 'reading',
    source: RECORD_SOURCE,
    knownAt: isoTime(outcome.knownAtMs),
  };
  const text = `The return after the earlier ${action} verdict was ${signed(formatPercent(fact.value))}. ${moral(call, result, costs)}`;
  return { fact, lesson: { asOf: isoTime(call.asOfMs), action, result, fact: fact.id, text } };
}

function withKelly(dossier: Dossier, kelly: Kelly | null): Dossier {
  const { risk } = dossier.desks;
  if (!kelly || !risk) return dossier;
  const fact: Fact = {
    id: 'size.kelly',
    label: `${KELLY_LABEL}, share of capital`,
    value: kelly.size,
    unit: '%',
    scale: 'percent',
    kind: 'indicator',
    source: RECORD_SOURCE,
    knownAt: dossier.asOf,
  };
  return {
    ...dossier,
    facts: [...dossier.facts, fact],
    missing: dossier.missing.filter(({ what }) => what !== KELLY_LABEL),
    desks: { ...dossier.desks, risk: { ...risk, facts: [...risk.facts, fact.id] } },
  };
}

/** Writes what was learned into a session's terms and dossier, so that it resumes and replays without the record. */
export function teach(session: Session, learned: Learned, lessonFacts: readonly Fact[]): Session {
  const { weights, lessons, kelly, edges } = learned;
  if (weights.length === 0 && lessons.length === 0 && !kelly && !edges?.length) return session;
  const rules = { ...session.terms.rules };
  for (const { agent, weight } of weights) rules[`${agent}Weight` as RuleName] = weight;
  if (kelly && learned.kellyIsCap) rules.assetCap = Math.max(kelly.size, RULE_FIELDS.assetCap.min);
  const dossier = withKelly(session.dossier, kelly);
  return {
    ...session,
    terms: { ...session.terms, rules, learned },
    dossier: {
      ...dossier,
      facts: [...dossier.facts, ...lessonFacts],
      lessons: lessons.map(({ fact, text }) => ({ fact, text })),
    },
  };
}
