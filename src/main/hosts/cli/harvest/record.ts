import { badInput } from '../../../../shared/errors';
import { formatDecimal, plural } from '../../../../shared/figures';
import { plannedFill, type Fill } from '../../../../shared/harvest/orders';
import type { Order } from '../../../../shared/portfolio/harvest-book';
import { paragraph } from '../../../features/export/report/blocks';
import { rowsOutput } from '../portfolio/import-output';
import { portfolioCommand } from '../portfolio/requests';
import { orderChoiceOf } from './request';

type FillFlags = Partial<Record<keyof Fill, string[]>>;

/** A correction names an order by its number, or all of a symbol's orders. A date may name none, for all. */
function fillsOf(orders: Order[], flags: FillFlags): Fill[] {
  const rows = orders.map((order, index) => ({
    ...order,
    number: String(index + 1),
    fill: plannedFill(order),
  }));
  for (const field of ['date', 'quantity', 'price', 'fee'] as const) {
    for (const text of flags[field] ?? []) {
      const [, name, value = ''] = /^(?:(.*)=)?(.*)$/s.exec(text)?.map((part) => part?.trim()) ?? [];
      const named = rows.filter(({ symbol, number }) =>
        name === undefined
          ? field === 'date' || rows.length === 1
          : [number, symbol.toUpperCase()].includes(name.toUpperCase()),
      );
      if (named.length === 0 || (named.length > 1 && ['quantity', 'fee'].includes(field) && value !== '0')) {
        const listing = rows.map(
          ({ number, symbol, quantity, lotDate }) =>
            `${number} is ${formatDecimal(quantity)} ${symbol}${lotDate ? ` of ${lotDate}` : ''}`,
        );
        throw badInput(
          `--${field} ${text} must name one order, as in --${field} 1=${value}; ${listing.join(', ') || 'the plan has none'}.`,
        );
      }
      for (const { fill } of named) fill[field] = value;
    }
  }
  return rows.map(({ fill }) => fill);
}

export const record = portfolioCommand(async ({ harvestRecords: records }, { argument: id, flags }) => {
  const choice = orderChoiceOf(flags);
  const fills = fillsOf(records.scenario(id, choice).plan.orders, flags as FillFlags);
  const rows = await records.record(id, choice, fills);
  const done = `Recorded ${plural(rows.length, 'sale')}. When your broker's export has them, its figures take their place and the lots stay as named.`;
  return {
    json: rows,
    output:
      rows.length > 0
        ? [rowsOutput(rows), paragraph(done)]
        : 'These sales are recorded already; nothing was added.',
  };
});
