import { objectionIn } from '../../debate/challenge';
import { VERDICT_CONFIDENCE } from '../../debate/confidence-wording';
import { describeLevels } from '../../debate/levels-wording';
import { formatChance } from '../../debate/odds-wording';
import { FORMAT_NAMES, seatName } from '../../debate/seats';
import type { Session } from '../../debate/session';
import { isLeftOut } from '../../debate/standing';
import { hasSpoken, hasVoted, passagesOf, withCorrections } from '../../debate/statement';
import { layOutVerdict } from '../../debate/verdict-layout';
import { formatPrice, plural } from '../../figures';
import { DEVIL } from '../../harvest/seats';
import { formatMoney } from '../../money';
import { weightOf } from '../../roles/roster';
import { HARVEST_FIELDS } from '../../settings/rule-fields/harvest';
import { PRESET_NAMES, RULE_FIELDS, ruleNamesOf } from '../../settings/rules';
import {
  coursesFrom,
  stanceOf,
  type Cause,
  type StanceHistory,
  type StanceHistories,
} from '../analysis/stances';
import { described, lastWordsOf, type Described } from '../comparison/rows';
import { UNEXPLAINED, commonTerms, listOf, type Explanation, type ReviewKind, type Subject } from './kind';

function outline(session: Session): Described {
  const { dossier, verdict, status, rounds, asOf, terms } = session;
  const { origin, timeframe, instrument } = dossier;
  const price = (value: number): string => `${formatPrice(value)} ${instrument.currency ?? ''}`.trim();
  const layout = verdict && layOutVerdict(verdict, session);
  // Set side by side, the larger confidence would read as the likelier call.
  const working =
    layout?.working.filter(({ name }) => name !== VERDICT_CONFIDENCE[session.format].name) ?? [];
  const odds = verdict?.odds;
  const chance = (value: number | null = null): string | null =>
    value === null ? null : formatChance(value);
  return described({
    Verdict: verdict?.action ?? `no verdict (${status})`,
    'In full': verdict && verdict.headline !== verdict.action && verdict.headline,
    'What to do': layout?.step.title,
    Entry: verdict?.plan && price(verdict.plan.entry),
    Stop: verdict?.plan && price(verdict.plan.stop),
    Target: verdict?.plan && price(verdict.plan.target),
    'What would change it': verdict && describeLevels(verdict)?.sentences.join(' '),
    '80% range': odds && `${formatPrice(odds.range.p10)} to ${price(odds.range.p90)}`,
    'Chance of being right': chance(odds?.right),
    'Chance of touching the stop': chance(odds?.stopTouched),
    'Chance of touching the target': chance(odds?.targetTouched),
    Hypothetical: terms.hypothetical && 'yes, and never scored',
    'As of': `${asOf.slice(0, 16).replace('T', ' ')} UTC`,
    Prices: `${origin.kind === 'sample' ? 'sample' : origin.label}, ${timeframe} bars`,
    Regime: dossier.regime?.name,
    'Rounds held': String(rounds.length),
    ...Object.fromEntries(working.map(({ name, value }) => [name, value])),
    Constitution: verdict?.ruling.result,
  });
}

function termsOf(session: Session): Described {
  const { terms, rounds } = session;
  const { horizonDays, account, held, off, blind, hypothetical, roster } = terms;
  const missing = terms.withheld ? 'withheld' : 'not given';
  const money = (amount: string | null): string =>
    amount === null ? missing : formatMoney(amount, account.currency, 'as-written');
  // The record may have moved a seat's weight. What the tally then makes of it depends on the vote, and is no term.
  const counted = rounds.flatMap(({ tally }) => tally?.votes ?? []);
  const thresholds = ruleNamesOf(terms.rules.preset).filter((name) => !(name in HARVEST_FIELDS));
  return described({
    Rules: PRESET_NAMES[terms.rules.preset],
    ...commonTerms(session, thresholds),
    Horizon: plural(horizonDays, 'day'),
    Capital: money(account.capital),
    'Already held': money(held),
    'Short sales': account.allowShorts ? 'allowed' : 'not allowed',
    'Switched off': listOf(off),
    Panel: roster?.name ?? 'built in',
    ...Object.fromEntries(
      roster?.roles.map((role) => [
        `Role: ${role.name}`,
        `${role.goal} (${role.leaning}; sees ${role.sees.join(', ')})`,
      ]) ?? [],
    ),
    Blind: blind ? 'yes' : 'no',
    'Hypothetical changes': listOf(hypothetical?.changes),
    ...Object.fromEntries(
      counted.map(({ agent }) => [
        `${RULE_FIELDS.riskWeight.group}: ${seatName(agent)}`,
        String(Number(weightOf(agent, terms.rules, roster).toFixed(2))),
      ]),
    ),
  });
}

const courses = ({ rounds, symbol }: Session): StanceHistories =>
  coursesFrom(
    rounds.map((round) => ({
      number: round.number,
      complete: round.judgement !== null || round.tally !== null,
      said: round.statements.map((statement) => ({
        symbol,
        agent: statement.agent,
        stance: stanceOf(statement),
        isOut: isLeftOut(round, statement.agent),
      })),
    })),
  );

function pointNamed(session: Session, id: string | null): Cause | null {
  const objection = objectionIn(session)?.points.find((point) => point.id === id);
  if (objection) return { agent: DEVIL, id, text: withCorrections(objection) };
  for (const statement of session.rounds.flatMap(({ statements }) => statements)) {
    const passages = hasSpoken(statement) ? passagesOf(statement) : statement.points;
    const point = passages.find((passage) => 'id' in passage && passage.id === id);
    if (point) return { agent: statement.agent, id, text: withCorrections(point) };
  }
  return null;
}

function explain(
  session: Session,
  { agent }: StanceHistory,
  index: number,
  hasMoved: boolean,
): Explanation[] {
  const statement = session.rounds[index]?.statements.find((said) => said.agent === agent);
  if (statement && hasSpoken(statement)) {
    return statement.concessions.flatMap((concession): Explanation[] => {
      const cause = pointNamed(session, concession.target);
      return cause ? [{ kind: 'concession', cause, said: withCorrections(concession) }] : [];
    });
  }
  return statement && hasVoted(statement) && hasMoved
    ? [{ ...UNEXPLAINED, cause: pointNamed(session, statement.movedBy) }]
    : [];
}

export function assetSubject(session: Session): Subject {
  const points = session.rounds.flatMap(({ statements }) => statements.flatMap((said) => said.points));
  const words = lastWordsOf(courses(session).courses);
  for (const ballot of session.jury) {
    const vote = ballot.status === 'voted' ? `for ${ballot.vote}` : ballot.status;
    words.set(seatName(ballot.agent), { vote, text: vote });
  }
  const cited = points.flatMap(({ facts, repeats }) => (repeats ? [] : facts));
  return {
    decision: session.verdict?.action ?? 'undecided',
    words,
    grounds: { facts: session.dossier.facts, timeframe: session.dossier.timeframe, cited },
  };
}

export const assetReview: ReviewKind<Session> = {
  title: ({ symbol, format }) => `${symbol}, ${FORMAT_NAMES[format].toLowerCase()}`,
  outline,
  terms: termsOf,
  courses,
  explain,
  subjects: (session) => new Map([[session.symbol, assetSubject(session)]]),
};
