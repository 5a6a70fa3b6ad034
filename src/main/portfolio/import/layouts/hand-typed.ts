import { OWN_TABLE } from '../../../../shared/portfolio/broker-file';
import { assetOf } from '../instruments';
import { readPositions } from '../readers/positions';
import type { Block } from '../table/blocks';
import { squash } from '../table/headings';
import { defineLayout } from '../table/layout';
import { accountNamer } from '../typed/accounts';
import { kindOf, TYPED_COLUMNS } from '../typed/columns';
import { currencyOfRow } from '../typed/read-row';
import { typedLayout } from '../typed/table';
import { meaningOf } from '../typed/words';

export const handTyped = typedLayout(OWN_TABLE, () => ({
  meaning: (line) => meaningOf(line.text('type')),
}));

/** Headings that would change a trade's amount, or what was traded, if they were read. */
const MATTERS =
  /fee|commission|charge|duty|^fx|exchangerate|currency|(avg|average|fill|filled|exec\w*)price|^net(amount|value|total|proceeds)|status|direction|^side$|buysell/;
/** A few unknown words are a person's typing slips. More than that suggests a broker's own vocabulary. */
const MAX_UNKNOWN_SHARE = 0.2;

/** Whether a table only borrows the hand-typed headings, so that reading it by them would be a guess. */
export function isLooseMatch({ layout, headings, columns, rows }: Block): boolean {
  if (layout !== handTyped) return false;
  const used = new Set(columns.values());
  const others = [...headings.keys()].filter((column) => headings[column] && !used.has(column));
  if (others.length === 0) return false;
  const records = rows.filter(({ cells }) => cells[columns.get('symbol') ?? -1]);
  const matters = (column: number): boolean =>
    MATTERS.test(squash(headings[column] ?? '')) &&
    records.some(({ cells }) => /[\p{L}1-9]/u.test(cells[column] ?? ''));
  if (others.some(matters)) return true;
  const unknown = records.filter(({ cells }) => !meaningOf(cells[columns.get('type') ?? -1] ?? '')).length;
  return (
    unknown > 0 && (unknown === records.length || unknown > Math.max(1, records.length * MAX_UNKNOWN_SHARE))
  );
}

const { symbol, quantity, account, accountKind, owner, currency, asset, name, isin } = TYPED_COLUMNS;

/** A bare `cost` or `cost basis` is not taken, since it can be for one share or for all. */
export const handTypedHoldings = defineLayout({
  name: 'Table of holdings',
  broker: null,
  columns: {
    symbol: `${symbol}|symbol/cusip`,
    quantity,
    account,
    accountKind,
    owner,
    currency,
    asset,
    name,
    isin,
    cost: 'total cost|cost basis total|invested',
    unitCost: 'cost per share|cost/share|average cost|avg cost|unit cost',
    price: 'current price|last price',
    acquired: 'acquired|date acquired|acquired date|purchase date',
    date: TYPED_COLUMNS.date,
    type: TYPED_COLUMNS.type,
  },
  required: ['symbol', 'quantity', ['cost', 'unitCost']],
  without: ['date', 'type'],
  numbers: ['quantity', 'cost', 'unitCost', 'price'],
  dates: ['acquired'],
  read: ({ lines }, out) =>
    readPositions(lines, out, {
      account: accountNamer(out),
      currency: (line) => currencyOfRow(line, ['cost', 'unitCost', 'price']),
      market: null,
      symbol: (line) => line.code('symbol'),
      asset: (line) => assetOf(line.code('symbol'), kindOf(line)),
    }),
});
