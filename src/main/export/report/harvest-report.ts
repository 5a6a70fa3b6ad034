import { plural } from '../../../shared/figures';
import { ORDER_FIGURES, lotAdvice, type OrdersStatus } from '../../../shared/harvest/orders';
import type { Outcome } from '../../../shared/harvest/outcome';
import { agentName } from '../../../shared/harvest/seats';
import { standingOn, type HarvestSession } from '../../../shared/harvest/session';
import { isVote } from '../../../shared/harvest/statement';
import {
  caveatsOf,
  changesIn,
  conclusionOf,
  describeRules,
  describeRuling,
  planFigures,
  planHeadline,
} from '../../../shared/harvest/wording';
import { voiceName } from '../../../shared/debate/seats';
import { formatMoney } from '../../../shared/money';
import {
  headed,
  list,
  muted,
  paragraph,
  section,
  strong,
  table,
  type Block,
  type Body,
  type Card,
  type Line,
} from './blocks';
import { causeOf } from './cause';
import { Evidence, missingList } from './evidence';
import { decisionOf, harvestDebateBlocks, type EvidenceOn } from './harvest-debate';
import { noVerdict } from './no-verdict';

function planCard({ book, rounds }: HarvestSession, outcome: Outcome, { state, notice }: OrdersStatus): Card {
  const voices = rounds.flatMap(({ statements }) =>
    statements.filter(isVote).map(({ model }) => model ?? 'rule agents'),
  );
  const argued = `Argued by ${[...new Set(voices)].join(', ')}.`;
  return {
    title: [planHeadline(outcome, book.currency, state)],
    tone: outcome.plan.orders.length > 0 && state !== 'lapsed' ? 'up' : 'flat',
    blocks: [
      ...(notice ? [paragraph(strong(notice))] : []),
      { kind: 'figures', figures: planFigures(outcome.plan, book, state) },
      paragraph(conclusionOf(outcome, book, state)),
      ...(voices.length > 0 ? [paragraph(muted(argued))] : []),
    ],
  };
}

function decisionBlocks({ book }: HarvestSession, { rulings, plan }: Outcome): Block[] {
  const rows = rulings.map((ruling) => {
    const loss = book.positions.find(({ symbol }) => symbol === ruling.symbol)?.loss;
    const saved = plan.parts.find(({ symbol }) => symbol === ruling.symbol)?.taxSaved;
    const amounts = [loss, saved].map((amount) => (amount === undefined ? '' : formatMoney(amount)));
    return [[strong(ruling.symbol)], [decisionOf(ruling.decision)], ...amounts, describeRuling(ruling, plan)];
  });
  return table(['Position', 'Decision', 'Loss', 'Tax saved', 'Why'], rows, [2, 3]);
}

function orderBlocks({ plan }: Outcome): Block[] {
  const rows = plan.orders.map((order) => [
    order.symbol,
    order.account,
    order.lotDate ?? '',
    ...ORDER_FIGURES.map(([, figureOf]) => figureOf(order)),
  ]);
  const advice = lotAdvice(plan);
  return [
    ...(advice ? [paragraph(advice)] : []),
    ...table(
      ['Sell', 'Account', 'Lot', ...ORDER_FIGURES.map(([name]) => name)],
      rows,
      [2, 3, 4, 5, 6, 7, 8, 9],
    ),
  ];
}

function whatIfBlocks(outcome: Outcome): Block[] {
  const rows = outcome.whatIf.map((scenario) => [
    scenario.name,
    formatMoney(scenario.plan.taxSaved),
    formatMoney(scenario.plan.extraCarryForward),
    changesIn(scenario, outcome),
  ]);
  return table(['Weights', 'Tax saved', 'Carried forward', 'Against the plan'], rows, [1, 2]);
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
    paragraph(muted('Final votes, with confidence out of 100.')),
  ];
}

export function harvestReport(session: HarvestSession, status: () => OrdersStatus): Body {
  const { book, terms, dossiers, outcome } = session;
  const mostFacts = Math.max(...dossiers.map(({ facts }) => facts.length));
  const evidence = new Map(
    dossiers.map(({ symbol, facts }, index) => [symbol, new Evidence(facts, index * mostFacts)]),
  );
  const none = new Evidence([]);
  const evidenceOn: EvidenceOn = (symbol) => (symbol !== null && evidence.get(symbol)) || none;
  const caveats = caveatsOf(book, outcome);
  return {
    title: terms.only
      ? `Holding review: ${terms.only}`
      : `Harvest debate on ${plural(dossiers.length, 'position')}`,
    subtitle: `${book.today}, under ${describeRules(book)}${book.currency ? `, in ${book.currency}` : ''}`,
    verdict: outcome ? planCard(session, outcome, status()) : noVerdict(session),
    sections: [
      ...section('Decisions', outcome ? decisionBlocks(session, outcome) : []),
      ...section('Orders', outcome ? orderBlocks(outcome) : []),
      ...section('Votes', voteBlocks(session)),
      ...section('Under other weights', outcome && dossiers.length > 0 ? whatIfBlocks(outcome) : []),
      ...section(
        'Read beside the figures',
        caveats.flatMap(([title, sentences]) => headed(title, list(sentences.map(causeOf)))),
      ),
      ...section('The debate', harvestDebateBlocks(session, evidenceOn)),
      ...section(
        'What was missing',
        dossiers.flatMap(({ symbol, missing }) => headed(symbol, missingList(missing))),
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
