import type { AccountHeld, CostBasis } from '../../../shared/debate/holding';
import { Decimal, sumKnown, ZERO } from '../../../shared/decimal';
import { RostrumError } from '../../../shared/errors';
import { formatDecimal } from '../../../shared/figures';
import { unconfirmedKinds } from '../../../shared/portfolio/accounts';
import { NO_TAX, type TaxProfile } from '../../../shared/portfolio/tax-profile';
import { washSaleFacts } from '../../debate/harvest/plan/buy-back';
import { doubts, flawIn, washingCall } from '../../debate/harvest/plan/caveats';
import { isHarvestable, lotsOnReturn } from '../../debate/harvest/plan/position';
import { costPerUnit, oldestFirst, quantityOf } from '../../portfolio/lots/lot';
import { replay } from '../../portfolio/lots/replay';
import { FOREIGN_SHARE } from '../../portfolio/reconcile/foreign';
import { keptOut, type Reconciled } from '../../portfolio/reconcile/reconcile';
import { cents } from '../../portfolio/tax/money';
import { mapGains, realisedIn } from '../../portfolio/tax/realised';
import type { Rules } from '../../portfolio/tax/rules';
import { saleDays, taxYearOf } from '../../portfolio/tax/tax-year';

/** A session keeps every lot, and each of its verdicts sells them on the main thread. */
const MOST_LOTS = 1000;

const NO_PROFILE = 'Choose your tax rules in Settings to get the tax.';
const BOUGHT_THAT_DAY =
  'The tax is unknown, because a sale is matched with a purchase of the same day. Wait a day.';

export interface Costs {
  accounts: AccountHeld[];
  basis: Omit<CostBasis, 'unitWorth'> | null;
  notes: string[];
}

function inSellingOrder(lots: CostBasis['lots'], rules: Rules, profile: TaxProfile): CostBasis['lots'] {
  if (rules.matching !== 'choice' || profile.lotMethod !== 'highest-cost') return lots;
  return lots
    .map((lot) => ({ lot, unitCost: costPerUnit(new Decimal(lot.cost), new Decimal(lot.quantity)) }))
    .sort((a, b) => b.unitCost.comparedTo(a.unitCost))
    .map(({ lot }) => lot);
}

/** What the year's tax assumes, or why there are no rates for it. */
function ratesOf(rules: Rules, year: number): { assumptions: string[] } | { missing: string } {
  try {
    return rules.year(year);
  } catch (error) {
    if (error instanceof RostrumError) return { missing: error.message };
    throw error;
  }
}

/** What a sale of these symbols, which are one asset, needs of the portfolio as it stood at that time. */
export function costsOf(
  symbols: Set<string>,
  reconciled: Reconciled,
  { profile: given, day, asOfMs }: { profile: TaxProfile | null; day: string; asOfMs: number },
): Costs {
  const { entries, foreign, book } = reconciled;
  const chosen = given ?? NO_TAX;
  const profile = chosen.country === 'flat' ? { ...chosen, currency: book.currency } : chosen;
  const { rules, currency, problems, ...all } = replay(entries, reconciled.accounts, profile);
  const isIt = ({ symbol }: { symbol: string }): boolean => symbols.has(symbol);
  const held = all.held.filter(isIt);
  const accounts = [...Map.groupBy(held, ({ account }) => account)].map(([account, own]): AccountHeld => ({
    name: account.name,
    units: quantityOf(own).toFixed(),
    untaxed: isHarvestable(rules, account) ? null : account.kind === 'sheltered' ? 'sheltered' : 'spouse',
    cost: sumKnown(own.map(({ cost }) => cost))?.toFixed() ?? null,
  }));
  const unknown = (why: string): Costs => ({
    accounts,
    basis: null,
    notes: [`The gain and the tax are unknown. ${why}`],
  });

  const own = held.filter(({ account }) => isHarvestable(rules, account));
  const mend = [...keptOut(reconciled)].find(([symbol]) => symbols.has(symbol))?.[1];
  const flaw = mend ?? flawIn(rules, own, problems.filter(isIt));
  if (flaw)
    return unknown(typeof flaw === 'string' ? flaw : `Your portfolio has something to mend. ${flaw.message}`);
  if (!held[0]) return { accounts, basis: null, notes: [] };

  const { symbol, asset } = held[0];
  const saleDate = saleDays(profile, day, asOfMs)[asset];
  const lots = lotsOnReturn(held, { rules, price: ZERO, today: saleDate, saleDate }).map(
    ({ gain: _, ...lot }) => (foreign.includes(symbol) ? { ...lot, term: null, daysToLongTerm: null } : lot),
  );
  if (lots.length > MOST_LOTS) {
    return unknown(
      `It is held in more than ${formatDecimal(String(MOST_LOTS))} lots; see them in your portfolio.`,
    );
  }

  const year = taxYearOf(rules, saleDate);
  const sales = all.sales.filter((sale) => !foreign.includes(sale.symbol));
  const realised = realisedIn(year, sales, profile);
  const purchases = entries.filter((entry) => entry.type === 'buy').filter(isIt);
  const isMatchedThatDay =
    (rules.matching === 'pool' || rules.intraday) &&
    purchases.some(
      ({ date, account }) => date === saleDate && own.some((one) => one.account.name === account),
    );
  const rates = !given
    ? { missing: NO_PROFILE }
    : foreign.includes(symbol)
      ? { missing: FOREIGN_SHARE }
      : isMatchedThatDay
        ? { missing: BOUGHT_THAT_DAY }
        : ratesOf(rules, year);
  const open = held.flatMap((one) => one.lots).sort(oldestFirst);
  const call = washingCall(rules, own, saleDate);
  const basis = {
    currency,
    asset,
    saleDate,
    profile: 'missing' in rates ? null : profile,
    realised: mapGains(realised.gains, cents),
    lots: inSellingOrder(lots, rules, profile),
    washSale: washSaleFacts(rules, { symbol, asset, date: saleDate }, open, purchases, reconciled.accounts),
    lossNotes: call ? [call] : [],
  };
  if ('missing' in rates) return { accounts, basis, notes: [rates.missing] };

  const foreignSales = all.sales.filter(
    (sale) => foreign.includes(sale.symbol) && taxYearOf(rules, sale.date) === year,
  );
  const notes = [
    ...(rates.assumptions.length > 0 ? [rates.assumptions.join(' ')] : []),
    ...doubts({
      profile,
      year,
      sales,
      unknownSales: realised.unknown,
      foreignSales,
      unpriced: [],
      futureSymbols: [],
    }),
    ...unconfirmedKinds(reconciled.accounts.filter(({ name }) => accounts.some((one) => one.name === name))),
  ];
  return { accounts, basis, notes };
}
