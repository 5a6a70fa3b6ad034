import {
  ORDER_FIGURES,
  lotAdvice,
  type OrderChoice,
  type OrdersStatus,
} from '../../../shared/harvest/orders';
import type { Outcome, Scenario } from '../../../shared/harvest/outcome';
import type { HarvestSession } from '../../../shared/harvest/session';
import {
  caveatsOf,
  changesIn,
  conclusionOf,
  describeRuling,
  planFigures,
  planHeadline,
  soldIn,
} from '../../../shared/harvest/wording';
import { formatMoney } from '../../../shared/money';
import type { SalePlan } from '../../../shared/portfolio/harvest-book';
import { tableLines, wrapped } from '../print/layout';
import type { Terminal } from '../terminal';

export function section(title: string, lines: string[], terminal: Terminal): string[] {
  return lines.length > 0 ? ['', terminal.paint(title, 'bold'), ...lines] : [];
}

export function bullets(sentences: readonly string[], terminal: Terminal): string[] {
  return sentences.flatMap((sentence) => wrapped('  - ', terminal.paint(sentence), terminal));
}

function decisionLines({ rulings, plan }: Outcome, terminal: Terminal): string[] {
  return rulings.flatMap((ruling) =>
    wrapped(
      terminal.paint(`  ${ruling.symbol}: `),
      terminal.paint(`${ruling.decision}. ${describeRuling(ruling, plan)}`),
      terminal,
    ),
  );
}

export function orderLines(plan: SalePlan, terminal: Terminal): string[] {
  const rows = plan.orders.map((order, index) => [
    String(index + 1),
    order.symbol,
    order.account,
    order.lotDate ?? '',
    ...ORDER_FIGURES.map(([, figureOf]) => figureOf(order)),
  ]);
  const heading = ['', 'symbol', 'account', 'lot', ...ORDER_FIGURES.map(([name]) => name.toLowerCase())];
  return rows.length > 0 ? tableLines([heading, ...rows], terminal, [0, 4, 5, 6, 7, 8, 9, 10]) : [];
}

function effectLines(plan: SalePlan, terminal: Terminal): string[] {
  const rows = plan.orders.map(({ symbol, lotDate, quantity, quantityToCarry, taxSaved, carriedForward }) => [
    symbol,
    lotDate ?? '',
    quantity,
    formatMoney(taxSaved),
    quantityToCarry,
    formatMoney(carriedForward),
  ]);
  const heading = ['symbol', 'lot', 'quantity', 'saves now', 'only to carry', 'loss carried'];
  return rows.length > 0 ? tableLines([heading, ...rows], terminal, [2, 3, 4, 5]) : [];
}

function whatIfLines(outcome: Outcome, own: readonly Scenario[], terminal: Terminal): string[] {
  const numbered = outcome.whatIf.map((scenario, index) => ({
    ...scenario,
    name: `${index + 1} ${scenario.name}`,
  }));
  const rows = [{ ...outcome, name: 'The plan' }, ...numbered, ...own].map((scenario) => [
    scenario.name,
    String(soldIn(scenario.plan).length),
    formatMoney(scenario.plan.taxSaved),
    formatMoney(scenario.plan.extraCarryForward),
    changesIn(scenario, outcome),
  ]);
  return tableLines(
    [['', 'sells', 'tax saved', 'carried forward', 'against the plan'], ...rows],
    terminal,
    [1, 2, 3],
  );
}

/** The order list that the flags chose. */
export type ChosenOrders = OrderChoice & Scenario & OrdersStatus;

export function planLines(
  { id, book }: HarvestSession,
  outcome: Outcome,
  chosen: ChosenOrders,
  terminal: Terminal,
): string[] {
  const { plan, name, state, notice, whatIf, weights, whyNotRecordable } = chosen;
  const isWhatIf = whatIf !== undefined || weights !== undefined;
  const paragraph = (text: string | null): string[] =>
    text ? wrapped('  ', terminal.paint(text), terminal) : [];
  const titled = (title: string): string => (isWhatIf ? `${title}: ${name}` : title);
  const figures = planFigures(plan, book, state).map(([label, value]) =>
    terminal.paint(`  ${label.padEnd(38)}${value}`),
  );
  const own = weights ? [chosen] : [];
  const isRecordable = plan.orders.length > 0 && state !== 'recorded' && !whyNotRecordable;
  const record = `Once you have sold, "rostrum portfolio record ${id}" enters the sales${isWhatIf ? ', given the same --what-if or --weights' : ''}.`;
  return [
    ...section(planHeadline(chosen, book.currency, state), paragraph(notice), terminal),
    ...section('Conclusion', paragraph(conclusionOf(outcome, book, state)), terminal),
    ...section('Decisions', decisionLines(outcome, terminal), terminal),
    ...section(
      titled('Sell'),
      [
        ...orderLines(plan, terminal),
        ...paragraph(lotAdvice(plan)),
        ...paragraph(isRecordable ? record : null),
      ],
      terminal,
    ),
    ...section('What each order does', effectLines(plan, terminal), terminal),
    ...section(titled('Totals'), figures, terminal),
    ...section('What if', book.positions.length > 0 ? whatIfLines(outcome, own, terminal) : [], terminal),
    ...caveatsOf(book, outcome).flatMap(([title, sentences]) =>
      section(title, bullets(sentences, terminal), terminal),
    ),
  ];
}
