import { Decimal } from '../../../../shared/decimal';
import { lotAdvice } from '../../../../shared/harvest/orders';
import type { Scenario } from '../../../../shared/harvest/outcome';
import type { HarvestRound, HarvestSession } from '../../../../shared/harvest/session';
import { isVote, type Review, type Vote } from '../../../../shared/harvest/statement';
import { describeSides } from '../../../../shared/harvest/wording';
import type { HarvestPosition, SalePlan } from '../../../../shared/portfolio/harvest-book';
import { withCorrections } from '../../../../shared/debate/statement';
import { holdingDays } from '../book-facts';
import { strategyOf } from '../decide';
import { disputedIn } from '../supervisor';

type Json = Record<string, unknown>;

const numberOrNull = (amount: string | null | undefined): number | null => (amount ? Number(amount) : null);

/** It begins with the fields of the JSON list of positions. `tax_saving` is for selling this position alone. */
function positionOf(position: HarvestPosition, { book, dossiers, outcome }: HarvestSession): Json {
  const { symbol, quantity, cost, quote, loss, alone, stated } = position;
  const dossier = dossiers.find((entry) => entry.symbol === symbol);
  const ruling = outcome?.rulings.find((entry) => entry.symbol === symbol);
  return {
    symbol,
    quantity: Number(quantity),
    cost_basis: new Decimal(cost).div(quantity).toSignificantDigits(12).toNumber(),
    current_price: Number(quote.price),
    holding_days: holdingDays(position, book.today),
    loss_amount: Number(loss),
    tax_saving: Number(alone.taxSaved),
    stated_loss_amount: numberOrNull(stated?.loss),
    stated_tax_saving: numberOrNull(stated?.saving),
    carried_forward: Number(alone.carriedForward),
    disallowed_loss: Number(alone.disallowed),
    term: position.term,
    price_date: quote.date,
    harvest_weight: ruling?.forHarvest ?? null,
    keep_weight: ruling?.forKeep ?? null,
    barred: ruling?.barred ?? null,
    notes: position.notes,
    facts: dossier?.facts,
    missing: dossier?.missing,
  };
}

function statementOf({ agent, vote, confidence, points, symbol, replies, model }: Vote): Json {
  return {
    agent,
    position: vote,
    confidence,
    key_points: points.map(withCorrections),
    symbol,
    model,
    checks: points.map(({ check, facts }) => ({ check, facts })),
    replies: replies.map((reply) => ({ to: reply.to, text: withCorrections(reply), check: reply.check })),
  };
}

function feedbackOf({ summary, guidance }: Review): string {
  return [
    withCorrections(summary),
    ...guidance.map((entry) => `${entry.symbol}: ${withCorrections(entry)}`),
  ].join(' ');
}

function roundOf({ number, statements, count, review }: HarvestRound): Json {
  const agreed = count?.positions.filter(({ agreement }) => agreement === 'all') ?? [];
  const disputed = count ? disputedIn(count) : [];
  return {
    round_number: number,
    supervisor_feedback: review && feedbackOf(review),
    consensus_status: count?.consensus ?? null,
    agreements: Object.fromEntries(
      agreed.map(({ symbol, harvest }) => [symbol, harvest.length > 0 ? 'HARVEST' : 'KEEP']),
    ),
    disagreements: Object.fromEntries(disputed.map((position) => [position.symbol, describeSides(position)])),
    agent_statements: statements.filter(isVote).map(statementOf),
    not_voting: statements.flatMap((said) =>
      isVote(said)
        ? []
        : { agent: said.agent, symbol: said.symbol, status: said.status, reason: said.reason },
    ),
  };
}

function totalsOf(plan: SalePlan): Json {
  return {
    total_tax_saving: Number(plan.taxSaved),
    extra_carry_forward: Number(plan.extraCarryForward),
    trading_cost: Number(plan.tradingCost),
  };
}

export function scenarioJson({ name, rulings, plan }: Scenario): Json {
  return { name, strategy: strategyOf(rulings), ...totalsOf(plan) };
}

/** A debate that has not finished has no `final_status` and no strategy. */
export function auditOf(session: HarvestSession, startedAt: string, endedAt: string): Json {
  const { id, status, book, rounds, challenge, outcome, failure, usage, terms } = session;
  const closing = rounds.at(-1)?.review;
  return {
    session_id: id,
    started_at: startedAt,
    ended_at: status === 'running' ? null : endedAt,
    total_rounds: rounds.filter(({ count }) => count).length,
    final_status: outcome?.ending ?? null,
    positions: book.positions.map((position) => positionOf(position, session)),
    final_strategy: strategyOf(outcome?.rulings ?? []),
    supervisor_conclusion:
      outcome &&
      [outcome.conclusion, ...(closing?.model ? [withCorrections(closing.summary)] : [])].join(' '),
    rounds: rounds.map(roundOf),
    id,
    status,
    failure,
    currency: book.currency,
    tax_profile: book.profile,
    tax_year: book.taxYear.label,
    constraints: terms.setup.constraints,
    ...(outcome && totalsOf(outcome.plan)),
    plan: outcome?.plan ?? null,
    lot_advice: outcome && lotAdvice(outcome.plan),
    what_if: outcome?.whatIf.map(scenarioJson) ?? [],
    not_debated: book.notDebated.map(({ symbol, why }) => ({ symbol, why })),
    warnings: [...book.warnings, ...(outcome?.warnings ?? [])],
    assumptions: book.assumptions,
    left_out: book.leftOut,
    usage,
    ...(challenge && {
      devils_advocate: {
        answered_in_round: challenge.round <= rounds.length ? challenge.round : null,
        objections: challenge.objections.filter(isVote).map(statementOf),
        ...outcome?.challenge,
      },
    }),
  };
}

/** `multi_turn_debate_20261201_093000.json`, from the time as it is written. */
export function auditFileName(startedAt: string): string {
  const digits = startedAt.slice(0, 19).replace(/\D/g, '').padEnd(14, '0').slice(0, 14);
  return `multi_turn_debate_${digits.slice(0, 8)}_${digits.slice(8)}.json`;
}
