import type { Decimal } from '../../../../shared/decimal';
import type { Holding } from '../../../../shared/portfolio/ledger';
import { readDate } from '../../../sources/files/table/dates';
import { plain, plainOrNull } from '../exact';
import { isinOrNull, whyNotHandled } from '../instruments';
import type { Collector } from '../record/collector';
import { eachLine } from '../table/layout';
import { momentOf, type Line } from '../table/line';

type Field = 'symbol' | 'name' | 'isin' | 'quantity' | 'price' | 'cost' | 'unitCost' | 'acquired';

/** What differs between lists of positions or open lots. */
export interface Positions<Own extends string> {
  account(line: Line<Own>): string;
  currency(line: Line<Own>): string | null;
  market: string | null;
  asOf?: string | null;
  symbol?(line: Line<Own>): string;
  asset?(line: Line<Own>): Holding['asset'];
  quantity?(line: Line<Own>): Decimal;
  /** Why the row is no position, as for cash. */
  whyIrrelevant?(line: Line<Own>): string | null;
  whyNotHandled?(line: Line<Own>): string | null;
}

/** The last date in a US broker's title or footer. */
export function dateInTitle(title: string): string | null {
  const written = title
    .match(/\d{4}[/-]\d\d[/-]\d\d|\d\d?\/\d\d?\/\d{4}|[A-Z][a-z]+[- ]\d\d?(-|, )\d{4}/g)
    ?.at(-1);
  const stamp = written ? readDate(written, 'mdy') : null;
  return stamp && momentOf(stamp).date;
}

export function readPositions<Own extends string>(
  lines: readonly Line<Own | Field>[],
  out: Collector,
  positions: Positions<Own | Field>,
): void {
  const subjectOf = (line: Line<Own | Field>): { symbol: string } => ({
    symbol: positions.symbol?.(line) ?? line.code('symbol'),
  });

  eachLine(lines, out, subjectOf, (line, { symbol }) => {
    const irrelevant = positions.whyIrrelevant?.(line);
    if (irrelevant) return out.skip(line, 'irrelevant', irrelevant);
    const [account, name] = [positions.account(line), line.text('name')];
    const why = positions.whyNotHandled?.(line) ?? whyNotHandled(symbol, name);
    if (why) return out.skip(line, 'not-handled', why, { account, symbol: symbol || name });
    const quantity = positions.quantity?.(line) ?? line.needNumber('quantity');
    if (quantity.isZero()) return out.skip(line, 'irrelevant', 'None of it is held.', { account, symbol });

    out.security(symbol, { name, isin: isinOrNull(line.text('isin')), market: positions.market });
    // The cost of one share is rounded, so the total comes first.
    const cost = line.number('cost') ?? line.number('unitCost')?.times(quantity);
    out.holding(line, {
      account,
      symbol: symbol || line.needText('symbol'),
      asset: positions.asset?.(line) ?? 'share',
      currency: positions.currency(line),
      quantity: plain(quantity),
      cost: plainOrNull(quantity.lt(0) ? cost?.abs() : cost),
      acquired: line.moment('acquired')?.date ?? null,
      price: plainOrNull(line.number('price')),
      asOf: positions.asOf ?? null,
    });
  });
}
