import { Decimal } from '../../../shared/decimal';
import { formatMoney } from '../../../shared/money';
import { latch } from './latch';
import type { CheckLook, Trigger } from './trigger';

/** It clears when the saving has halved, or the loss is gone. A holding that can't be priced is unknown. */
export const harvest: Trigger<'harvest', CheckLook> = ({ holding }, { saving }, memory) => {
  if (!holding) return { memory, news: [] };
  const { book, symbols } = holding;
  const conditions = symbols.map((key) => {
    const position = book.positions.find(({ symbol }) => symbol === key);
    const isUnknown = book.notDebated.some(({ symbol }) => symbol === key);
    const net =
      position && !position.neverAdvised
        ? new Decimal(position.alone.taxSaved).minus(position.alone.tradingCost)
        : new Decimal(0);
    return {
      key,
      met: net.gt(0) && net.gte(saving),
      cleared: !isUnknown && net.lte(saving / 2),
      text: () =>
        `Selling your ${key} at a loss of ${formatMoney(position?.loss ?? 0, book.currency)} would save ${formatMoney(net, book.currency)} in tax, after costs.`,
    };
  });
  return latch(conditions, memory, Date.parse(book.today));
};
