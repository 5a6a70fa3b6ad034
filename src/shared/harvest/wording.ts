import { Decimal } from '../decimal';
import { plural, listed } from '../figures';
import type { Message } from '../message';
import { formatMoney } from '../money';
import { isOldLotProblem, messageIn } from '../old-sentences';
import type { HarvestBook, HarvestDecision, HarvestPosition, SalePlan } from '../portfolio/harvest-book';
import type { HarvestResult, Ruling, Scenario } from './outcome';
import { agentName } from './seats';
import type { Ending, PositionCount } from './statement';

export const DECISION_NAMES: Record<HarvestDecision, string> = {
  PRIORITY_HARVEST: 'Priority harvest',
  HARVEST: 'Harvest',
  KEEP: 'Keep',
};

export const ENDING_NAMES: Record<Ending, string> = {
  consensus_reached: 'Full consensus',
  partial_consensus: 'Partial consensus',
  max_rounds_reached: 'No full consensus by the last round',
};

/** Cents at least, and never rounded, so that quantity times price gives the proceeds. */
export function orderPrice(price: string): string {
  return formatMoney(price, null, 'unrounded');
}

/** `A, B, C and 9 more`. */
export function listedBriefly(words: readonly string[], most = 6): string {
  return listed(words.length > most + 1 ? [...words.slice(0, most), `${words.length - most} more`] : words);
}

export function describeRules({ profile, taxYear, borrowedRates }: HarvestBook): string {
  const names = { us: 'US rules', in: 'Indian rules', uk: 'UK rules' };
  const rules = profile.country === 'flat' ? `a flat ${profile.ratePercent}%` : names[profile.country];
  return `${rules}, tax year ${taxYear.label}${borrowedRates ? ` at the rates of ${borrowedRates}` : ''}`;
}

export function describeSides({ harvest, keep, unheard }: PositionCount): string[] {
  const sides = { Harvest: harvest, Keep: keep, 'Not heard': unheard };
  return Object.entries(sides).flatMap(([side, seats]) =>
    seats.length > 0 ? `${side}: ${seats.map(agentName).join(', ')}` : [],
  );
}

export const soldIn = ({ orders }: SalePlan): string[] => [...new Set(orders.map(({ symbol }) => symbol))];

/** The dates for buying back hold only for sales made by this day. */
export const lastSaleIn = ({ orders }: SalePlan): string | undefined =>
  orders
    .map(({ date }) => date)
    .sort()
    .at(-1);

/** `lapsed`: the day or the tax year of its sales is over. `recorded`: every sale is in the portfolio. */
export type PlanState = 'open' | 'lapsed' | 'recorded';

export function planHeadline(
  { plan, rulings }: Pick<Scenario, 'plan' | 'rulings'>,
  currency: string | null,
  state: PlanState = 'open',
): string {
  const { length } = soldIn(plan);
  if (length === 0) return 'Sell nothing';
  const [some, saving] = [
    `${length} of ${plural(rulings.length, 'position')}`,
    formatMoney(plan.taxSaved, currency),
  ];
  return {
    open: `Sell ${some}, saving ${saving}`,
    lapsed: `Out of date: selling ${some} would have saved ${saving}`,
    recorded: `Sold ${some}, for a planned saving of ${saving}`,
  }[state];
}

/** The conclusion gives advice, which is only history once the plan is not open. */
export function conclusionOf(
  { conclusion }: HarvestResult,
  { today }: HarvestBook,
  state: PlanState,
): string {
  return state === 'open' ? conclusion : `On ${today} the panel concluded: ${conclusion}`;
}

export const savingLabel = (state: PlanState): string =>
  state === 'open' ? 'Tax saved this year' : 'Saving as planned then';

/** The plan's totals and dates, as labelled values. */
export function planFigures(plan: SalePlan, { currency }: HarvestBook, state: PlanState): [string, string][] {
  const figures: [string, string | null][] = [
    [savingLabel(state), formatMoney(plan.taxSaved, currency)],
    ['Tax on gains without the plan', formatMoney(plan.taxWithout, currency)],
    ['Tax on gains with it', formatMoney(plan.taxWith, currency)],
    ['Extra loss carried forward', formatMoney(plan.extraCarryForward, currency)],
    ['Trading costs', Number(plan.tradingCost) > 0 ? formatMoney(plan.tradingCost, currency) : null],
    ['Unused exemption', plan.unusedExemption && formatMoney(plan.unusedExemption, currency)],
    ['Last trading day of the tax year', plan.lastTradingDay],
    [`Buy back from, if sold by ${lastSaleIn(plan)}`, plan.buyBackFrom],
  ];
  return figures.filter((figure): figure is [string, string] => figure[1] !== null);
}

/** Where the user's file claims another loss or saving than Rostrum computes. */
export function statedDifferences({ symbol, stated, loss, alone }: HarvestPosition): string[] {
  const claims = [
    ['loss', stated?.loss, loss],
    ['saving', stated?.saving, alone.taxSaved],
  ] as const;
  return claims.flatMap(([what, claimed, own]) =>
    claimed && formatMoney(claimed) !== formatMoney(own)
      ? `${symbol}: the file gives a ${what} of ${formatMoney(claimed)}; Rostrum computes ${formatMoney(own)} and uses that.`
      : [],
  );
}

/** How a scenario's sales differ from the plan's. The same decisions can sell other amounts, in another order. */
export function changesIn(scenario: Scenario, outcome: HarvestResult): string {
  const planned = new Map(outcome.plan.parts.map(({ symbol, quantity }) => [symbol, quantity]));
  const changed = Map.groupBy(scenario.plan.parts, ({ symbol, quantity }) => {
    const [now, before] = [new Decimal(quantity), new Decimal(planned.get(symbol) ?? 0)];
    if (now.eq(before)) return null;
    if (now.gt(before)) return before.isZero() ? 'sells' : 'sells more';
    return now.isZero() ? 'keeps' : 'sells less';
  });
  const changes = [...changed].flatMap(([verb, parts]) =>
    verb
      ? `${verb} ${listedBriefly(
          parts.map(({ symbol }) => symbol),
          3,
        )}`
      : [],
  );
  return changes.join('; ') || 'the same';
}

function byReason(entries: HarvestBook['notDebated']): string[] {
  return [...Map.groupBy(entries, ({ why }) => why)].map(([why, group]) => {
    const symbols = group.map(({ symbol }) => symbol).join(', ');
    return group.every(({ namesSymbol }) => namesSymbol) ? why : `${symbols}: ${why}`;
  });
}

export const WARNINGS = 'Warnings';
export const ASSUMED = 'Assumed';

/** What must be read beside the figures, under headings. */
export function caveatsOf(book: HarvestBook, outcome: HarvestResult | null): [string, Message[]][] {
  const noted = book.positions.flatMap(({ symbol, notes }) => notes.map((why) => ({ symbol, why })));
  const notDebated = book.messages
    ? book.notDebated
    : book.notDebated.map(({ symbol, why }) => ({ symbol, why, namesSymbol: isOldLotProblem(symbol, why) }));
  const ofBook = (texts: string[]): Message[] => texts.map((text) => messageIn(book, text));
  const ofOutcome = outcome?.warnings.map((text) => messageIn(outcome, text)) ?? [];
  const caveats: [string, Message[]][] = [
    [WARNINGS, [...ofBook(book.warnings), ...ofOutcome, ...ofBook(byReason(noted))]],
    [ASSUMED, ofBook(book.assumptions)],
    ['Not debated', ofBook(byReason(notDebated))],
    ['Left out of the estimate', ofBook(book.leftOut)],
  ];
  return caveats.filter(([, sentences]) => sentences.length > 0);
}

/** The weighted vote on a position, and why it is kept or that much is sold. */
export function describeRuling(
  { symbol, decision, forHarvest, forKeep, barred }: Ruling,
  plan: SalePlan,
): string {
  const vote = `The weighted vote is ${forHarvest.toFixed(2)} to harvest and ${forKeep.toFixed(2)} to keep.`;
  if (barred) return `${vote} It is kept whatever the vote. ${barred}`;
  const part = plan.parts.find((entry) => entry.symbol === symbol);
  return decision === 'KEEP' || !part ? vote : `${vote} ${part.why}`;
}
