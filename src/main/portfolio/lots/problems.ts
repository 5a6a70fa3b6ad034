import { plural } from '../../../shared/figures';
import type { Problem } from '../../../shared/portfolio/book';

type Place = Pick<Problem, 'symbol' | 'account' | 'date'>;

const WORDING: Record<Problem['kind'], (detail: string) => string> = {
  'no-purchase': (quantity) =>
    `the purchase of ${quantity} is missing, so their cost and any gain are unknown. Import the earlier history, or add the purchase.`,
  'no-cost': () => 'a lot has no cost, so any gain on it is unknown. Enter what was paid.',
  'no-date': () => 'a lot has no purchase date, so its holding period is unknown. Enter when it was bought.',
  'no-proceeds': () => 'a sale has no amount, so its gain is unknown. Enter what was received.',
  currency: (currencies) =>
    `an amount is in ${currencies}, so the cost or gain is unknown. Convert it at the trade date's rate.`,
  'no-2018-price': () =>
    'shares held on 31 January 2018 were sold at a gain, which is unknown without their highest price of that day. Enter it on the purchase.',
  'lot-not-found': (date) =>
    `a sale names a lot of ${date} that does not hold enough shares, so the rest came from other lots. Check the date.`,
  'split-missing': (account) =>
    `${account} records a split or bonus issue that this account does not. Add it here, or the holding will look like a loss.`,
  'split-unusable': () => 'a split leaves no shares, so it was not applied. Correct its ratio or quantity.',
  'transferred-out': (quantity) =>
    `${quantity} left with no matching arrival, taking their cost with them. If they are still yours, import the account that they went to.`,
};

/** One problem of each kind for each holding, however many entries have it. */
export class Problems {
  private readonly found = new Map<string, Problem>();

  add(kind: Problem['kind'], { symbol, account, date }: Place, detail = ''): void {
    const key = `${kind}\n${symbol}\n${account}`;
    const known = this.found.get(key);
    if (known) known.count += 1;
    else this.found.set(key, { kind, symbol, account, date, count: 1, message: WORDING[kind](detail) });
  }

  list(): Problem[] {
    return [...this.found.values()].map((problem) => {
      const more = problem.count > 1 ? ` (and ${plural(problem.count - 1, 'later row')})` : '';
      const place = `${problem.symbol} in ${problem.account}, ${problem.date}${more}`;
      return { ...problem, message: `${place}: ${problem.message}` };
    });
  }
}
