import { voiceName } from '../../../../shared/debate/seats';
import { plural } from '../../../../shared/figures';
import { ORDER_FIGURES, lotAdvice, type OrdersStatus } from '../../../../shared/harvest/orders';
import type { HarvestResult, Scenario } from '../../../../shared/harvest/outcome';
import { agentName } from '../../../../shared/harvest/seats';
import { standingOn, type HarvestSession } from '../../../../shared/harvest/session';
import { isVote } from '../../../../shared/harvest/statement';
import {
  caveatsOf,
  changesIn,
  conclusionOf,
  describeRules,
  describeRuling,
  planFigures,
  planHeadline,
  soldIn,
} from '../../../../shared/harvest/wording';
import { formatMoney } from '../../../../shared/money';
import type { HarvestBook, SalePlan } from '../../../../shared/portfolio/harvest-book';
import {
  headed,
  list,
  muted,
  paragraph,
  proseTable,
  reason,
  section,
  strong,
  table,
  type Block,
  type Body,
  type Card,
  type Line,
} from './blocks';
import { harvestEvidence, missingList } from './evidence';
import { decisionOf, harvestDebateBlocks } from './harvest-debate';
import { noVerdict } from './verdict';

/** An order list, and whether it can still be acted on. */
type ShownPlan = Pick<Scenario, 'plan' | 'rulings'> & OrdersStatus;

export function planCard(shown: ShownPlan, book: HarvestBook, more: Block[] = []): Card {
  const { plan, state, notice } = shown;
  return {
    title: [planHeadline(shown, book.currency, state)],
    tone: plan.orders.length > 0 && state !== 'lapsed' ? 'up' : 'flat',
    blocks: [
      ...(notice ? [paragraph(strong(notice))] : []),
      { kind: 'figures', figures: planFigures(plan, book, state) },
      ...more,
    ],
  };
}

function outcomeCard({ book, rounds }: HarvestSession, outcome: HarvestResult, status: OrdersStatus): Card {
  const voices = rounds.flatMap(({ statements }) =>
    statements.filter(isVote).map(({ model }) => model ?? 'rule agents'),
  );
  return planCard({ ...outcome, ...status }, book, [
    paragraph(conclusionOf(outcome, book, status.state)),
    ...(voices.length > 0 ? [paragraph(muted(`Argued by ${[...new Set(voices)].join(', ')}.`))] : []),
  ]);
}

export function decisionBlocks({ book }: HarvestSession, { rulings, plan }: HarvestResult): Block[] {
  const rows = rulings.map((ruling) => {
    const loss = book.positions.find(({ symbol }) => symbol === ruling.symbol)?.loss;
    const saved = plan.parts.find(({ symbol }) => symbol === ruling.symbol)?.taxSaved;
    const amounts = [loss, saved].map((amount) => (amount === undefined ? '' : formatMoney(amount)));
    return [[strong(ruling.symbol)], [decisionOf(ruling.decision)], ...amounts, describeRuling(ruling, plan)];
  });
  return proseTable(['Position', 'Decision', 'Loss', 'Tax saved', 'Why'], rows, [2, 3]);
}

/** The numbers are those by which a sale is recorded. */
export function orderBlocks(plan: SalePlan): Block[] {
  const rows = plan.orders.map((order, index) => [
    String(index + 1),
    order.symbol,
    order.account,
    order.lotDate ?? '',
    ...ORDER_FIGURES.map(([, figureOf]) => figureOf(order)),
  ]);
  const columns = ['Order', 'Sell', 'Account', 'Lot', ...ORDER_FIGURES.map(([name]) => name)];
  const advice = lotAdvice(plan);
  return [...table(columns, rows, [3, 4, 5, 6, 7, 8, 9, 10]), ...(advice ? [paragraph(advice)] : [])];
}

export function whatIfBlocks(scenarios: readonly Scenario[], outcome: HarvestResult): Block[] {
  const rows = scenarios.map((scenario) => [
    scenario.name,
    String(soldIn(scenario.plan).length),
    formatMoney(scenario.plan.taxSaved),
    formatMoney(scenario.plan.extraCarryForward),
    changesIn(scenario, outcome),
  ]);
  return table(['Weights', 'Sells', 'Tax saved', 'Carried forward', 'Against the plan'], rows, [1, 2, 3]);
}

export function caveatBlocks({ book, outcome }: HarvestSession): Block[] {
  return caveatsOf(book, outcome).flatMap(([title, sentences]) =>
    headed(title, list(sentences.map((sentence) => [reason(sentence)]))),
  );
}

export function harvestHeading({ book, terms, dossiers }: HarvestSession): Pick<Body, 'title' | 'subtitle'> {
  return {
    title: terms.only
      ? `Holding review: ${terms.only}`
      : `Harvest debate on ${plural(dossiers.length, 'position')}`,
    subtitle: `${book.today}, under ${describeRules(book)}${book.currency ? `, in ${book.currency}` : ''}`,
  };
}

/** Each seat's last word on each position. */
function voteBlocks({ dossiers, rounds }: HarvestSession): Block[] {
  const seats = [
    ...Map.groupBy(
      rounds.flatMap(({ statements }) => statements),
      ({ agent }) => agent,
    ),
  ];
  const rows = dossiers.map(({ symbol }) => {
    const standing = standingOn(symbol, rounds);
    const cells = seats.map(([seat]): Line => {
      const said = standing.find(({ agent }) => agent === seat);
      if (!said) return [];
      return isVote(said) ? [decisionOf(said.vote), ` ${said.confidence}`] : [muted(said.status)];
    });
    return [[strong(symbol)], ...cells];
  });
  const columns = seats.map(
    ([seat, said]) =>
      `${agentName(seat)} (${[...new Set(said.map(({ model }) => voiceName(model)))].join(', ')})`,
  );
  if (seats.length === 0) return [];
  return [
    ...table(['Position', ...columns], rows),
    paragraph(muted('Final votes, with conviction out of 100.')),
  ];
}

export function harvestReport(session: HarvestSession, status: () => OrdersStatus): Body {
  const { dossiers, outcome } = session;
  const evidenceOn = harvestEvidence(session);
  return {
    ...harvestHeading(session),
    verdict: outcome ? outcomeCard(session, outcome, status()) : noVerdict(session),
    sections: [
      ...section('Decisions', outcome ? decisionBlocks(session, outcome) : []),
      ...section('Orders', outcome ? orderBlocks(outcome.plan) : []),
      ...section('Votes', voteBlocks(session)),
      ...section(
        'Under other weights',
        outcome && dossiers.length > 0 ? whatIfBlocks(outcome.whatIf, outcome) : [],
      ),
      ...section('Read beside the figures', caveatBlocks(session)),
      ...section('The debate', harvestDebateBlocks(session, evidenceOn)),
      ...section(
        'What was missing',
        dossiers.flatMap((dossier) => headed(dossier.symbol, missingList(dossier))),
      ),
      ...section(
        'The facts',
        dossiers.flatMap(({ symbol, name }) =>
          headed(name ? `${symbol}, ${name}` : symbol, evidenceOn(symbol).table()),
        ),
      ),
    ],
  };
}
