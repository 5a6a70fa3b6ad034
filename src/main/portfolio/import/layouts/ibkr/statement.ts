import { isinOrNull } from '../../instruments';
import type { Collector } from '../../record/collector';
import { defineLayout, topText, type Section } from '../../table/layout';
import type { Line } from '../../table/line';

export const BROKER = 'Interactive Brokers';
/** All sections of one statement go by one name. */
export const STATEMENT = 'Interactive Brokers statement';

/** Under this heading each row says `Data`, `SubTotal`, `Total` or `Notes`. */
export const ROW_KIND = { row: 'header' };

/** Symbols keep their case, which marks a class of share: `HMBs`. */
export const AS_LISTED = {
  symbol: (line: Line<'symbol'>): string => line.text('symbol'),
  currency: (line: Line<'currency'>): string => line.needCode('currency'),
};

/** Sections that change holdings in ways that are not read. */
const UNREAD = /^(grant activity|transaction history|trades|transfers|corporate actions|open positions)/i;

const MARKETS = [
  [/^(NYSE|NASDAQ|ARCA|AMEX|BATS)/, 'US'],
  [/^LSE/, 'GB'],
  [/^NSE$/, 'IN'],
] as const;

/** Skips the totals and notes, and returns the rest. */
export function dataLines<Field extends string>(
  { lines }: Section<Field | 'row'>,
  out: Collector,
): Line<Field | 'row'>[] {
  return lines.filter((line) => {
    const isTotal =
      /^(sub)?total|^notes/i.test(line.text('row')) ||
      line.row.cells.slice(2, 4).some((cell) => /^Total( |$)/.test(cell));
    if (isTotal) out.skip(line, 'irrelevant', 'A total or a note.');
    return !isTotal;
  });
}

/** A row's own account, or else the statement's. */
export function accountReader(section: Section<string>, out: Collector): (line: Line<'account'>) => string {
  const kind = topText(section, /^Account Information Data Customer Type/);
  const number = topText(section, /^Account Information Data Account \S*\d/);
  return (line) => out.accounts.at(BROKER, `${kind} ${line.text('account') || number}`);
}

/** A dollar price alone does not mean a US market: London lists funds in dollars too. */
export function marketOf(currency: string): string | null {
  return { GBP: 'GB', INR: 'IN' }[currency] ?? null;
}

export const ibkrOtherSection = defineLayout({
  name: STATEMENT,
  broker: BROKER,
  columns: {
    ...ROW_KIND,
    symbol: 'symbol',
    name: 'description',
    isin: 'security id',
    exchange: 'listing exch',
  },
  required: ['row'],
  numbers: [],
  dates: [],
  read(section, out) {
    for (const line of dataLines(section, out)) {
      const [title = '', symbol] = [line.row.cells[0], line.text('symbol')];
      if (line.has('isin')) {
        const market = MARKETS.find(([exchanges]) => exchanges.test(line.text('exchange')))?.[1];
        out.security(symbol, { name: line.text('name'), isin: isinOrNull(line.text('isin')), market });
      }
      if (UNREAD.test(title))
        out.skip(line, 'to-mend', `This form of the ${title} section is not read.`, { symbol });
      else out.skip(line, 'irrelevant', 'Its section changes no holding.', { symbol });
    }
  },
});
