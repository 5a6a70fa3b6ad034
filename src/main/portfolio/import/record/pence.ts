import { Decimal } from '../../../../shared/decimal';
import { PENCE } from '../currencies';
import { plain } from '../exact';

const MONEY_FIELDS = new Set(['amount', 'fee', 'cost', 'price', 'cash', 'value', 'strike']);

export function inPounds<Item extends { currency: string | null }>(item: Item): Item {
  if (item.currency !== PENCE) return item;
  const pounds = Object.entries(item).flatMap(([field, value]) =>
    MONEY_FIELDS.has(field) && typeof value === 'string' ? [[field, plain(new Decimal(value).div(100))]] : [],
  );
  return { ...item, ...Object.fromEntries(pounds), currency: 'GBP' };
}
