import { Decimal } from '../../../../../shared/decimal';
import { readNumber } from '../../../../sources/files/table/numbers';
import { isinOrNull } from '../../instruments';
import type { Collector } from '../../record/collector';
import { recordPayment, type Place } from '../../record/trades';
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

function accountNamer(section: Section<string>, out: Collector): (own?: string) => string {
  const kind = topText(section, /^Account Information Data Customer Type/);
  const number = topText(section, /^Account Information Data Account \S*\d/);
  return (own) => out.accounts.at(BROKER, `${kind} ${own || number}`);
}

/** A row's own account, or else the statement's. */
export function accountReader(section: Section<string>, out: Collector): (line: Line<'account'>) => string {
  const nameOf = accountNamer(section, out);
  return (line) => nameOf(line.text('account'));
}

/** A dollar price alone does not mean a US market: London lists funds in dollars too. */
export function marketOf(currency: string): string | null {
  return { GBP: 'GB', INR: 'IN' }[currency] ?? null;
}

/** A description starts with the company that it is about: `XYZ(US…) Cash Dividend …`. */
export function companyIn(description: string): string | null {
  return /^([^()]+?)(?:\.OLD)? ?\(/.exec(description)?.[1] ?? null;
}

const RETURN_OF_CAPITAL = /cash dividend.*\(return of capital\)/i;

/** The Dividends section ends with a date, a description and an amount. A statement of several accounts names one before them. */
function readReturnsOfCapital(lines: Line<'name'>[], section: Section<string>, out: Collector): void {
  const accountOf = accountNamer(section, out);
  const payments = lines.map((line) => {
    const { cells } = line.row;
    const at = cells.findIndex((cell) => RETURN_OF_CAPITAL.test(cell));
    const [date = '', description = '', amount = ''] = cells.slice(at - 1);
    const [account, symbol] = [accountOf(at > 4 ? cells[3] : ''), companyIn(description) ?? ''];
    const place: Place = { account, symbol, asset: 'share', currency: cells[2] ?? null, date };
    return { line, place, total: new Decimal(readNumber(amount, 'point') ?? 0) };
  });
  const alike = Map.groupBy(
    payments,
    ({ place, total }) => `${place.account} ${place.symbol} ${total.abs().toFixed()}`,
  );
  for (const ofSize of alike.values()) {
    // A payment that is classed anew is first taken back.
    const [paid, reversed] = [
      ofSize.filter(({ total }) => total.gt(0)),
      ofSize.filter(({ total }) => total.lt(0)),
    ];
    const cancelled = new Set([...paid.slice(0, reversed.length), ...reversed.slice(0, paid.length)]);
    for (const payment of ofSize) {
      const { line, place, total } = payment;
      if (cancelled.has(payment)) out.skip(line, 'irrelevant', 'The payment was taken back.', place);
      else
        out.attempt(line, place, () => recordPayment(out, line, place, { type: 'return-of-capital', total }));
    }
  }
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
    const returns: Line<'name'>[] = [];
    for (const line of dataLines(section, out)) {
      const [title = '', symbol] = [line.row.cells[0], line.text('symbol')];
      if (line.has('isin')) {
        const market = MARKETS.find(([exchanges]) => exchanges.test(line.text('exchange')))?.[1];
        out.security(symbol, { name: line.text('name'), isin: isinOrNull(line.text('isin')), market });
      }
      if (title === 'Dividends' && RETURN_OF_CAPITAL.test(line.text('name'))) returns.push(line);
      else if (UNREAD.test(title))
        out.skip(line, 'to-mend', `This form of the ${title} section is not read.`, { symbol });
      else out.skip(line, 'irrelevant', 'Its section changes no holding.', { symbol });
    }
    if (returns.length > 0) readReturnsOfCapital(returns, section, out);
  },
});
