import type { Outcome, Scenario } from '../../../shared/harvest/outcome';
import {
  caveatsOf,
  changesIn,
  describeRuling,
  money,
  planFigures,
  soldIn,
} from '../../../shared/harvest/wording';
import type { HarvestBook } from '../../../shared/portfolio/harvest-book';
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

function orderLines({ plan }: Outcome, terminal: Terminal): string[] {
  const rows = plan.orders.map(({ symbol, account, lotDate, quantity, price, proceeds, gain }) => [
    symbol,
    account,
    lotDate ?? '',
    quantity,
    price,
    money(proceeds),
    money(gain),
  ]);
  const heading = ['symbol', 'account', 'lot', 'quantity', 'price', 'proceeds', 'gain'];
  return rows.length > 0 ? tableLines([heading, ...rows], terminal, [3, 4, 5, 6]) : [];
}

function effectLines({ plan }: Outcome, terminal: Terminal): string[] {
  const rows = plan.orders.map(({ symbol, lotDate, quantity, quantityToCarry, taxSaved, carriedForward }) => [
    symbol,
    lotDate ?? '',
    quantity,
    money(taxSaved),
    quantityToCarry,
    money(carriedForward),
  ]);
  const heading = ['symbol', 'lot', 'quantity', 'saves now', 'only to carry', 'loss carried'];
  return rows.length > 0 ? tableLines([heading, ...rows], terminal, [2, 3, 4, 5]) : [];
}

function whatIfLines(outcome: Outcome, scenarios: readonly Scenario[], terminal: Terminal): string[] {
  const rows = [{ ...outcome, name: 'The plan' }, ...scenarios].map((scenario) => [
    scenario.name,
    String(soldIn(scenario.plan).length),
    money(scenario.plan.taxSaved),
    money(scenario.plan.extraCarryForward),
    changesIn(scenario, outcome),
  ]);
  return tableLines(
    [['', 'sells', 'tax saved', 'carried forward', 'against the plan'], ...rows],
    terminal,
    [1, 2, 3],
  );
}

export function planLines(
  outcome: Outcome,
  book: HarvestBook,
  own: Scenario | null,
  terminal: Terminal,
): string[] {
  const hasPositions = book.positions.length > 0;
  const figures = planFigures(outcome.plan, book).map(([name, value]) =>
    terminal.paint(`  ${name.padEnd(38)}${value}`),
  );
  return [
    ...section('Conclusion', wrapped('  ', terminal.paint(outcome.conclusion), terminal), terminal),
    ...section('Decisions', decisionLines(outcome, terminal), terminal),
    ...section('Sell', orderLines(outcome, terminal), terminal),
    ...section('What each order does', effectLines(outcome, terminal), terminal),
    ...section('Totals', figures, terminal),
    ...section(
      'What if',
      hasPositions ? whatIfLines(outcome, [...outcome.whatIf, ...(own ? [own] : [])], terminal) : [],
      terminal,
    ),
    ...caveatsOf(book, outcome).flatMap(([title, sentences]) =>
      section(title, bullets(sentences, terminal), terminal),
    ),
  ];
}
