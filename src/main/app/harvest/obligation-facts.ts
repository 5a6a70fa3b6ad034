import type { HarvestPosition } from '../../../shared/portfolio/harvest-book';
import { DAY_MS, isoDate, startOfDay } from '../../../shared/time';
import type { FactSheet } from '../../dossier/fact-sheet';
import type { Known } from '../../sources/company/yahoo/client';
import type { Obligations } from '../../sources/company/yahoo/obligations';
import { YAHOO_NAME } from '../../sources/markets/yahoo/client';

const NOT_GIVEN = `${YAHOO_NAME} gives none.`;

/** The dividend specialist's facts, and the debt analyst's. */
export function addObligations(
  sheet: FactSheet,
  known: Known<Obligations>,
  { value }: HarvestPosition,
  asOfMs: number,
): void {
  if ('missing' in known) {
    for (const what of ['Dividends', 'Debt']) sheet.lack(what, known.missing);
    return;
  }
  const { dividendYield, exDividendAt, debtToEquity, debtToEbitda } = known.value;
  const daysToExDate = exDividendAt === null ? -1 : (startOfDay(exDividendAt) - startOfDay(asOfMs)) / DAY_MS;
  const [kind, needs] = ['reading', NOT_GIVEN] as const;
  sheet.add({ source: YAHOO_NAME, knownAtMs: known.knownAt }, [
    { id: 'dividend.yield', label: 'Dividend yield', value: dividendYield, scale: 'percent', kind, needs },
    {
      id: 'dividend.income',
      label: 'Yearly income at that yield',
      value: dividendYield === null ? null : (Number(value) * dividendYield) / 100,
      scale: 'price',
      kind,
    },
    {
      id: 'exdate.days',
      label: `Days until the ex-date (${isoDate(exDividendAt ?? 0)})`,
      // A sale on the ex-date itself keeps the payment.
      value: daysToExDate > 0 ? daysToExDate : null,
      scale: 'count',
      unit: 'days',
      kind: 'event',
    },
    { id: 'debt.equity', label: 'Debt to equity', value: debtToEquity, scale: 'multiple', kind, needs },
    { id: 'debt.ebitda', label: 'Debt to EBITDA', value: debtToEbitda, scale: 'multiple', kind, needs },
  ]);
  sheet.lack('Interest cover', 'Rostrum has no source for it; debt to EBITDA is the nearest figure.');
}
