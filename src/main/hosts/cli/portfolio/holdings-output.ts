import { formatDecimal } from '../../../../shared/figures';
import { formatMoney, UNKNOWN } from '../../../../shared/money';
import { unconfirmedKinds } from '../../../../shared/portfolio/accounts';
import { WHO_MUST_NOT_BUY, doNotBuyRows } from '../../../../shared/portfolio/do-not-buy';
import { choicesOf, type Mend } from '../../../../shared/portfolio/mend';
import {
  SALE_KINDS,
  termText,
  totalsShown,
  yearCaveats,
  type Realised,
  type YearTotals,
} from '../../../../shared/portfolio/realised';
import { describeOpen, type PositionView } from '../../../../shared/portfolio/views';
import { gainText, priceAge, priceText, totalsCaveat } from '../../../../shared/portfolio/wording';
import {
  callout,
  callouts,
  muted,
  paragraph,
  subheading,
  table,
} from '../../../features/export/report/blocks';
import type { FileLots, FullView } from '../../../features/portfolio/views';
import { labelled, unwrapped, type Output } from '../render';

function positionRows(position: PositionView, withLots: boolean): string[][] {
  const { symbol, quantity, cost, price, value, gain, term, lots, keptOut } = position;
  const priced = price ? [priceText(price), priceAge(price)] : ['none', ''];
  return [
    [
      symbol,
      formatDecimal(quantity),
      formatMoney(cost),
      ...priced,
      formatMoney(value),
      gainText(gain),
      term ?? '',
      keptOut ? 'to mend' : '',
    ],
    ...(withLots ? lots : []).map((lot) => [
      `  ${lot.account ?? 'pool'} ${lot.acquired ?? ''}`,
      formatDecimal(lot.quantity),
      formatMoney(lot.cost),
      '',
      '',
      formatMoney(lot.value),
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

function doNotBuyOutput({ doNotBuy, country }: FullView): Output {
  if (doNotBuy.length === 0) return null;
  const rows = doNotBuyRows(doNotBuy).map(({ symbol, until, loss, sold }) => [
    symbol,
    until,
    formatMoney(loss),
    sold,
  ]);
  return [
    subheading('Do not buy'),
    table(['symbol', 'through', 'loss at stake', 'sold on'], rows, [2]),
    paragraph((country && WHO_MUST_NOT_BUY[country]) ?? ''),
  ];
}

function yearsOutput(years: YearTotals[], currency: string | null): Output {
  const totals = totalsShown(years);
  const rows = years.map((year) => [
    year.label,
    formatDecimal(String(year.saleCount)),
    ...totals.map(([field]) => (year.gain === null ? UNKNOWN : formatDecimal(year[field] ?? ''))),
  ]);
  const heading = ['tax year', 'sales', ...totals.map(([, name]) => name.toLowerCase())];
  return [
    subheading(`Realised gains${currency ? `, in ${currency}` : ''}`),
    table(heading, rows, [1, 2, 3, 4, 5, 6, 7]),
    callouts(years.flatMap(yearCaveats)),
  ];
}

export function realisedOutput({ years, chosen, currency }: Realised): Output {
  if (years.length === 0) return 'Nothing was sold in a taxable account.';
  const rows = (chosen?.sales ?? []).map((sale) => [
    sale.date,
    `${sale.symbol} ${SALE_KINDS[sale.kind] && `(${SALE_KINDS[sale.kind]})`}`.trim(),
    sale.account ?? 'pool',
    formatDecimal(sale.quantity),
    ...[sale.proceeds, sale.cost, sale.disallowed].map((amount) => formatMoney(amount)),
    gainText(sale.gain),
    termText(sale),
  ]);
  const heading = ['sold', 'symbol', 'account', 'quantity', 'proceeds', 'cost', 'disallowed', 'gain', 'term'];
  return [
    yearsOutput(years, currency),
    chosen
      ? [subheading(`Sales of ${chosen.label}`), table(heading, rows, [3, 4, 5, 6, 7])]
      : ['', 'Nothing was sold in that tax year.'],
  ];
}

/** The command that mends it. */
function remedy(mend: Mend): string {
  const answers = choicesOf(mend).map(({ answer }) => answer);
  if (answers.length > 0) return `answer ${mend.id} ${answers.join('|')}`;
  if (mend.kind === 'import-again') return 'import FILE';
  if (mend.kind === 'no-rate') return `rate ${mend.from} ${mend.to} ${mend.date} RATE`;
  if ('rowId' in mend && mend.rowId !== null) return `edit ${mend.rowId}`;
  return mend.kind === 'two-markets' ? `rows ${mend.symbol}` : `add TYPE ${mend.symbol ?? 'SYMBOL'}`;
}

function mendsOutput(mends: Mend[]): Output {
  if (mends.length === 0) return null;
  return [
    subheading('To mend, or to dismiss with "rostrum portfolio dismiss ID"'),
    mends.map((mend) => [
      labelled(`${mend.id}  `, `${mend.message} ${'text' in mend ? mend.text : ''}`),
      unwrapped(' '.repeat(mend.id.length + 2), muted(`rostrum portfolio ${remedy(mend)}`)),
    ]),
  ];
}

export function portfolioOutput(view: FullView, withLots: boolean): Output {
  const { positions, totals, currency, country, mends, notHandled, realised = [] } = view;
  const heading = ['symbol', 'quantity', 'cost', 'price', 'price of', 'value', 'gain', 'term', ''];
  const others = [...new Set(notHandled.map(({ symbol, text }) => symbol ?? text))];
  const sentences = [
    `Value ${formatMoney(totals.value)}, gain ${gainText(totals.gain)}${currency ? `, in ${currency}` : ''}.`,
    totalsCaveat(totals),
    country === null &&
      'With no tax profile, lots are matched first in, first out; --tax applies your rules.',
  ];
  return [
    positions.length === 0
      ? paragraph('Nothing is held. "rostrum portfolio import FILE" reads a broker\'s export.')
      : [
          table(
            heading,
            positions.flatMap((one) => positionRows(one, withLots)),
            [1, 2, 3, 5, 6],
          ),
          paragraph(sentences.filter(Boolean).join(' ')),
          callouts([...missingPrices(positions), ...view.cautions]),
        ],
    unconfirmedKinds(view.accounts).map((text) =>
      callout(`${text} Use "rostrum portfolio account NAME --kind".`),
    ),
    others.length > 0 && paragraph(`Not handled: ${others.join(', ')}.`),
    paragraph(describeOpen(view.open) ?? ''),
    doNotBuyOutput(view),
    realised.length > 0 && yearsOutput(realised, currency),
    mendsOutput(mends.filter(({ dismissed }) => !dismissed)),
  ];
}

export function fileLotsOutput({ lots, sales, warnings, currency, layout }: FileLots): Output {
  const lotRows = lots.map(({ symbol, account, quantity, cost, holdingFrom }) => [
    symbol,
    account ?? 'pool',
    formatDecimal(quantity),
    formatMoney(cost),
    holdingFrom ?? (account === null ? '' : UNKNOWN),
  ]);
  const saleRows = sales.map(({ date, symbol, gain, disallowed, term }) => [
    date,
    symbol,
    gainText(gain),
    formatMoney(disallowed),
    term ?? '',
  ]);
  return [
    subheading(`${layout}${currency ? `, in ${currency}` : ''}`),
    lots.length > 0
      ? table(['symbol', 'account', 'quantity', 'cost', 'held from'], lotRows, [2, 3])
      : 'No lot is open.',
    '',
    sales.length > 0
      ? table(['sold', 'symbol', 'gain', 'disallowed', 'term'], saleRows, [2, 3])
      : 'Nothing was sold.',
    callouts(warnings),
  ];
}
