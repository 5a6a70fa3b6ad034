import { z } from 'zod';
import { HOUR_MS } from '../../../../shared/time';
import type { Measure, Series } from '../../../analysis/fundamentals/filings';
import type { Services } from '../../services';
import { jsonOf, type Found } from '../../web/web';
import { SEC_DATA, findFiler, isoDay } from './edgar';

/** The tags that each measure may be filed under, best first. */
const TAGS: [Measure, taxonomy: string, tags: string[]][] = [
  [
    'revenue',
    'us-gaap',
    [
      'Revenues',
      'RevenuesNetOfInterestExpense',
      'RevenueFromContractWithCustomerExcludingAssessedTax',
      'RevenueFromContractWithCustomerIncludingAssessedTax',
      'RegulatedAndUnregulatedOperatingRevenue',
      'SalesRevenueNet',
    ],
  ],
  [
    'netIncome',
    'us-gaap',
    ['NetIncomeLoss', 'NetIncomeLossAvailableToCommonStockholdersBasic', 'ProfitLoss'],
  ],
  ['earningsPerShare', 'us-gaap', ['EarningsPerShareDiluted', 'EarningsPerShareBasicAndDiluted']],
  [
    'operatingCash',
    'us-gaap',
    [
      'NetCashProvidedByUsedInOperatingActivities',
      'NetCashProvidedByUsedInOperatingActivitiesContinuingOperations',
    ],
  ],
  [
    'capitalSpending',
    'us-gaap',
    ['PaymentsToAcquirePropertyPlantAndEquipment', 'PaymentsToAcquireProductiveAssets'],
  ],
  [
    'equity',
    'us-gaap',
    ['StockholdersEquity', 'StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest'],
  ],
  // Other tags of cost may hold only a part of it.
  ['costOfRevenue', 'us-gaap', ['CostOfRevenue']],
  ['grossProfit', 'us-gaap', ['GrossProfit']],
  ['researchSpending', 'us-gaap', ['ResearchAndDevelopmentExpense']],
  ['operatingIncome', 'us-gaap', ['OperatingIncomeLoss']],
  [
    'interestExpense',
    'us-gaap',
    ['InterestExpense', 'InterestExpenseNonoperating', 'InterestAndDebtExpense'],
  ],
  ['stockPay', 'us-gaap', ['ShareBasedCompensation']],
  ['buybacks', 'us-gaap', ['PaymentsForRepurchaseOfCommonStock']],
  ['cash', 'us-gaap', ['CashAndCashEquivalentsAtCarryingValue']],
  ['receivables', 'us-gaap', ['AccountsReceivableNetCurrent']],
  ['inventory', 'us-gaap', ['InventoryNet']],
  ['assets', 'us-gaap', ['Assets']],
  ['longTermDebt', 'us-gaap', ['LongTermDebtNoncurrent']],
  ['liabilities', 'us-gaap', ['Liabilities']],
  ['revenue', 'ifrs-full', ['Revenue', 'RevenueFromContractsWithCustomers']],
  ['netIncome', 'ifrs-full', ['ProfitLossAttributableToOwnersOfParent', 'ProfitLoss']],
  ['operatingCash', 'ifrs-full', ['CashFlowsFromUsedInOperatingActivities', 'CashFlowsFromUsedInOperations']],
  ['capitalSpending', 'ifrs-full', ['PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities']],
  ['equity', 'ifrs-full', ['EquityAttributableToOwnersOfParent', 'Equity']],
  ['grossProfit', 'ifrs-full', ['GrossProfit']],
  ['operatingIncome', 'ifrs-full', ['ProfitLossFromOperatingActivities']],
  ['interestExpense', 'ifrs-full', ['InterestExpense', 'FinanceCosts']],
  ['cash', 'ifrs-full', ['CashAndCashEquivalents']],
  ['inventory', 'ifrs-full', ['Inventories']],
  ['assets', 'ifrs-full', ['Assets']],
  ['liabilities', 'ifrs-full', ['Liabilities']],
  ['publicFloat', 'dei', ['EntityPublicFloat']],
];

/** Only lenders, insurers and landlords file these, and their revenue from contracts is a small part of the whole. */
const OTHER_INCOME = [
  'NoninterestIncome',
  'PremiumsEarnedNet',
  'RealEstateInvestmentPropertyNet',
  'DepositsFromCustomers',
];

/** Proxy statements repeat net income too, often in the wrong scale. */
const REPORTS = /^(?:10-[KQ]T?|(?<foreign>20-F|40-F|6-K))(?:\/A)?$/;

const rowSchema = z.object({
  start: isoDay.optional(),
  end: isoDay,
  val: z.number(),
  form: z.string(),
  filed: isoDay,
});
const conceptSchema = z.object({ units: z.record(z.string(), z.array(z.unknown())) });

function readRows(rows: readonly unknown[]): Series['rows'] {
  return rows.flatMap((raw) => {
    const row = rowSchema.safeParse(raw).data;
    const report = row && REPORTS.exec(row.form);
    // A period that ends after its filing has a mistyped date.
    if (!row || !report || row.end > row.filed) return [];
    const { start = row.end, end, val: value, filed: filedOn } = row;
    return { start, end, value, filedOn, foreign: report.groups?.foreign !== undefined };
  });
}

/** The reply runs to megabytes, so only the tags in use are checked and kept. */
const factsReply = z
  .object({ facts: z.record(z.string(), z.record(z.string(), z.unknown())) })
  .transform(({ facts }) =>
    TAGS.flatMap(([measure, taxonomy, tags]) =>
      tags
        .filter(
          (tag) =>
            !tag.startsWith('RevenueFromContract') || !OTHER_INCOME.some((other) => facts[taxonomy]?.[other]),
        )
        .flatMap((tag) => Object.entries(conceptSchema.safeParse(facts[taxonomy]?.[tag]).data?.units ?? {}))
        .flatMap(([unit, rows]): Series | [] => {
          const currency = /^([A-Z]{3})(?:\/shares)?$/.exec(unit)?.[1];
          return currency ? { measure, currency, rows: readRows(rows) } : [];
        }),
    ),
  );

/** Everything filed so far, later filings included: read it through `filedAccounts` or `statementsOf`. */
export async function loadCompanyFacts(
  services: Services,
  symbol: string,
  asOfMs: number,
): Promise<Found<Series[]>> {
  const filer = await findFiler(services, symbol);
  if ('missing' in filer) return filer;
  return filer.web.load({
    service: SEC_DATA,
    key: `sec:facts:${filer.cik}`,
    freshForMs: filer.web.freshFor(asOfMs, 12 * HOUR_MS),
    async fetch() {
      const response = await filer.get('data', `/api/xbrl/companyfacts/CIK${filer.cik}.json`);
      return response ? jsonOf(response, factsReply) : [];
    },
  });
}
