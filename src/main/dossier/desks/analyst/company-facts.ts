import type { Profile } from '../../../../shared/dossier/desk';
import { pegRatio } from '../../../analysis/fundamentals/valuation';
import { reading, type FactDraft, type FactSheet } from '../../fact-sheet';
import type { Figures } from './figures';

/** Their cash flow is mostly other people's money, or their buildings are not filed as capital spending. */
export const NO_FREE_CASH = /^(Banks|Insurance|Capital Markets|Mortgage|REIT|Real Estate\W+D)/;
const NOT_GIVEN = 'The accounts do not give it.';
/** Dividends since, or a few hours' trading. */
const SAME_PRICE = 0.02;

export const isSamePrice = (a: number, b: number): boolean => Math.abs(a / b - 1) <= SAME_PRICE;

const percentFact = (id: string, label: string, value: number | null, needs: string): FactDraft =>
  reading(id, label, value, 'percent', { needs });

export function addAccounts(sheet: FactSheet, figures: Figures, { industry }: Profile): void {
  const { accounts, isFiled } = figures;
  // The accounts may be kept in another currency than the price.
  const { currency } = accounts;
  const money = (id: string, label: string, value: number | null): FactDraft =>
    reading(id, `${label} in ${currency}, twelve months`, currency === null ? null : value, 'amount', {
      unit: currency ?? '',
    });
  const isMeaningless = NO_FREE_CASH.test(industry ?? '');
  sheet.add(figures, [
    money('company.revenue', 'Revenue', accounts.revenue),
    money('company.net_income', 'Net income', accounts.netIncome),
    percentFact('company.revenue_growth', 'Revenue growth, year on year', accounts.revenueGrowth, NOT_GIVEN),
    percentFact(
      'company.earnings_growth',
      `Earnings growth, ${isFiled ? 'twelve months' : 'last quarter'}`,
      accounts.earningsGrowth,
      'It needs a profit both now and a year ago.',
    ),
    percentFact('company.margin', 'Net margin', accounts.margin, NOT_GIVEN),
    percentFact(
      'company.roe',
      'Return on equity (ROE)',
      accounts.returnOnEquity,
      'It needs positive equity.',
    ),
    percentFact(
      'company.free_cash_margin',
      `Free cash flow margin${isFiled ? '' : ', levered'}`,
      isMeaningless ? null : accounts.freeCashMargin,
      isMeaningless ? 'It says nothing about a lender, an insurer or a landlord.' : NOT_GIVEN,
    ),
  ]);
}

/** Returns a note if the P/E rests on another price than the debate's. */
export function addValuation(sheet: FactSheet, figures: Figures, close: number): string[] {
  const multiple = figures.priceToEarnings;
  if ('missing' in multiple) {
    sheet.lack('P/E and PEG', multiple.missing);
    return [];
  }
  const { value, basis } = multiple;
  const isOwnPrice = !basis || isSamePrice(close, basis.price);
  sheet.add(multiple, [
    reading('company.pe', 'P/E', value, 'number'),
    reading('company.peg', 'PEG', pegRatio(value, figures.accounts.earningsGrowth), 'number', {
      needs: 'It is undefined without growth in earnings.',
    }),
    // Beside an adjusted price it would invite a wrong P/E.
    reading(
      'company.eps',
      'Earnings per share (EPS)',
      basis && isOwnPrice ? basis.earningsPerShare : null,
      'price',
    ),
  ]);
  return isOwnPrice
    ? []
    : ['The P/E uses the last daily close as it was quoted, which these prices differ from.'];
}
