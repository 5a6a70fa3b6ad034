import { formatDecimal } from '../../../shared/figures';
import { UNKNOWN } from '../../../shared/money';
import { unconfirmedKinds } from '../../../shared/portfolio/accounts';
import { WHO_MUST_NOT_BUY, doNotBuyRows } from '../../../shared/portfolio/do-not-buy';
import {
  SALE_KINDS,
  termText,
  totalsShown,
  yearCaveats,
  type Realised,
  type YearTotals,
} from '../../../shared/portfolio/realised';
import { describeOpen, type PositionView } from '../../../shared/portfolio/views';
import { gainText, money, priceAge, priceText, totalsCaveat } from '../../../shared/portfolio/wording';
import type { FileLots, FullView } from '../../app/portfolio/views';
import type { Terminal } from '../terminal';
import { warningLines } from './import-lines';
import { said, tableLines } from './layout';
import { mendLines } from './mend-lines';

function positionRows(position: PositionView, withLots: boolean): string[][] {
  const { symbol, quantity, cost, price, value, gain, term, lots, keptOut } = position;
  const priced = price ? [priceText(price), priceAge(price)] : ['none', ''];
  return [
    [
      symbol,
      formatDecimal(quantity),
      money(cost),
      ...priced,
      money(value),
      gainText(gain),
      term ?? '',
      keptOut ? 'to mend' : '',
    ],
    ...(withLots ? lots : []).map((lot) => [
      `  ${lot.account ?? 'pool'} ${lot.acquired ?? ''}`,
      formatDecimal(lot.quantity),
      money(lot.cost),
      '',
      '',
      money(lot.value),
      gainText(lot.gain),
      lot.term ?? '',
    ]),
  ];
}

const MOST_EXPLAINED = 3;

function missingPrices(positions: PositionView[]): string[] {
  const unpriced = positions.filter(({ price }) => price === null);
  if (unpriced.length <= MOST_EXPLAINED)
    return unpriced.map(({ symbol, whyNoPrice }) => `${symbol}: ${whyNoPrice}`);
  return [
    `No price was found for ${unpriced.map(({ symbol }) => symbol).join(', ')}: try again online, or use "rostrum portfolio price" or "listing".`,
  ];
}

function doNotBuyLines({ doNotBuy, country }: FullView, terminal: Terminal): string[] {
  if (doNotBuy.length === 0) return [];
  const rows = doNotBuyRows(doNotBuy).map(({ symbol, until, loss, sold }) => [
    symbol,
    until,
    money(loss),
    sold,
  ]);
  return [
    '',
    terminal.paint('Do not buy', 'bold'),
    ...tableLines([['symbol', 'through', 'loss at stake', 'sold on'], ...rows], terminal, [2]),
    ...said((country && WHO_MUST_NOT_BUY[country]) ?? '', terminal),
  ];
}

function yearLines(years: YearTotals[], currency: string | null, terminal: Terminal): string[] {
  const totals = totalsShown(years);
  const rows = years.map((year) => [
    year.label,
    formatDecimal(String(year.saleCount)),
    ...totals.map(([field]) => (year.gain === null ? UNKNOWN : formatDecimal(year[field] ?? ''))),
  ]);
  const heading = ['tax year', 'sales', ...totals.map(([, name]) => name.toLowerCase())];
  return [
    terminal.paint(`Realised gains${currency ? `, in ${currency}` : ''}`, 'bold'),
    ...tableLines([heading, ...rows], terminal, [1, 2, 3, 4, 5, 6, 7]),
    ...warningLines(years.flatMap(yearCaveats), terminal),
  ];
}

export function realisedLines({ years, chosen, currency }: Realised, terminal: Terminal): string[] {
  if (years.length === 0) return ['Nothing was sold in a taxable account.'];
  const rows = (chosen?.sales ?? []).map((sale) => [
    sale.date,
    `${sale.symbol} ${SALE_KINDS[sale.kind] && `(${SALE_KINDS[sale.kind]})`}`.trim(),
    sale.account ?? 'pool',
    formatDecimal(sale.quantity),
    ...[sale.proceeds, sale.cost, sale.disallowed].map(money),
    gainText(sale.gain),
    termText(sale),
  ]);
  const heading = ['sold', 'symbol', 'account', 'quantity', 'proceeds', 'cost', 'disallowed', 'gain', 'term'];
  return [
    ...yearLines(years, currency, terminal),
    '',
    ...(chosen
      ? [
          terminal.paint(`Sales of ${chosen.label}`, 'bold'),
          ...tableLines([heading, ...rows], terminal, [3, 4, 5, 6, 7]),
        ]
      : ['Nothing was sold in that tax year.']),
  ];
}

export function portfolioLines(view: FullView, withLots: boolean, terminal: Terminal): string[] {
  const { positions, totals, currency, country, mends, notHandled, realised = [] } = view;
  const heading = ['symbol', 'quantity', 'cost', 'price', 'price of', 'value', 'gain', 'term', ''];
  const others = [...new Set(notHandled.map(({ symbol, text }) => symbol ?? text))];
  const sentences = [
    `Value ${money(totals.value)}, gain ${gainText(totals.gain)}${currency ? `, in ${currency}` : ''}.`,
    totalsCaveat(totals),
    country === null &&
      'With no tax profile, lots are matched first in, first out; --tax applies your rules.',
  ];
  return [
    ...(positions.length === 0
      ? said('Nothing is held. "rostrum portfolio import FILE" reads a broker\'s export.', terminal)
      : [
          ...tableLines(
            [heading, ...positions.flatMap((one) => positionRows(one, withLots))],
            terminal,
            [1, 2, 3, 5, 6],
          ),
          ...said(sentences.filter(Boolean).join(' '), terminal),
          ...warningLines([...missingPrices(positions), ...view.cautions], terminal),
        ]),
    ...warningLines(
      unconfirmedKinds(view.accounts).map((text) => `${text} Use "rostrum portfolio account NAME --kind".`),
      terminal,
    ),
    ...(others.length > 0 ? said(`Not handled: ${others.join(', ')}.`, terminal) : []),
    ...said(describeOpen(view.open) ?? '', terminal),
    ...doNotBuyLines(view, terminal),
    ...(realised.length > 0 ? ['', ...yearLines(realised, currency, terminal)] : []),
    ...mendLines(
      mends.filter(({ dismissed }) => !dismissed),
      terminal,
    ),
  ];
}

export function fileLotsLines(
  { lots, sales, warnings, currency, layout }: FileLots,
  terminal: Terminal,
): string[] {
  const table = (heading: string[], rows: string[][], none: string): string[] =>
    rows.length > 0 ? tableLines([heading, ...rows], terminal, [2, 3]) : [none];
  return [
    terminal.paint(`${layout}${currency ? `, in ${currency}` : ''}`, 'bold'),
    ...table(
      ['symbol', 'account', 'quantity', 'cost', 'held from'],
      lots.map(({ symbol, account, quantity, cost, holdingFrom }) => [
        symbol,
        account ?? 'pool',
        formatDecimal(quantity),
        money(cost),
        holdingFrom ?? (account === null ? '' : UNKNOWN),
      ]),
      'No lot is open.',
    ),
    '',
    ...table(
      ['sold', 'symbol', 'gain', 'disallowed', 'term'],
      sales.map(({ date, symbol, gain, disallowed, term }) => [
        date,
        symbol,
        gainText(gain),
        money(disallowed),
        term ?? '',
      ]),
      'Nothing was sold.',
    ),
    ...warningLines(warnings, terminal),
  ];
}
