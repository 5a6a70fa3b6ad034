import { plural } from '../../../shared/figures';
import type { Problem } from '../../../shared/portfolio/book';
import { type Contract, contractName } from '../../../shared/portfolio/ledger';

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
  'assumed-short': () =>
    'shares were sold when none were held, and as many were bought back, so this counts as a short sale and none are held. Dismiss this if it was one. If not, import the earlier history, or set the sale’s position to long.',
  'no-opening': () =>
    'the trade that opened this position is missing, so its gain is unknown. Import the earlier history, or add the trade, or a split of the shares since.',
  'not-closed': () =>
    'it is past its expiry, and no row says how it ended, so its gain is unknown. Add an option row for its expiry, assignment or exercise.',
  'no-premium': (contract) =>
    `these shares changed hands under ${contract}, whose premium is part of their cost or proceeds and is not known. Import the earlier history, or add the option’s opening trade.`,
  'no-delivery': (contract) =>
    `${contract} was assigned or exercised, and no trade of the shares at its strike goes with it. Import or add that trade, or enter the amount if it was settled in cash.`,
  'spin-off': (parent) =>
    parent
      ? `it was spun off from ${parent} and takes part of its cost, so both costs are unknown. Enter the percentage from the company’s notice (Form 8937 in the US).`
      : 'it was spun off from a company that the file does not name, so its cost is unknown, and so is that of all that the account then held. Enter the parent, and the percentage of its cost from the company’s notice (Form 8937 in the US). If it was a dividend in its own shares, it is its own parent.',
  'spin-off-missing': (child) =>
    `another account records the spin-off of ${child}, and this one does not. Add it here, or the holding will look like a loss.`,
  'merger-cash': (symbol) =>
    `a merger into ${symbol} was paid in more than shares, so the gain and the new cost are unknown. From the company’s notice, enter the value of the new shares, and whether only the cash or all of it is taxed.`,
  'no-fraction': () =>
    'cash was paid for a fraction of a share whose size is not known, so its gain is unknown. Enter the fraction, or dismiss this to leave that gain out.',
};

const keyOf = (kind: Problem['kind'], { symbol, account }: Place): string => `${kind}\n${symbol}\n${account}`;

/** One problem of each kind for each holding, however many entries have it. */
export class Problems {
  private readonly found = new Map<string, Problem>();

  /** At an option, it is the option's problem and not its shares'. */
  add(kind: Problem['kind'], place: Place | (Place & Contract), detail = ''): void {
    const { symbol, account, date } = place;
    const option = 'strike' in place && { contract: contractName(place) };
    const key = keyOf(kind, place) + (option ? '\noption' : '');
    const known = this.found.get(key);
    if (known) known.count += 1;
    else
      this.found.set(key, {
        kind,
        symbol,
        ...option,
        account,
        date,
        count: 1,
        message: WORDING[kind](detail),
      });
  }

  has(kind: Problem['kind'], place: Place): boolean {
    return this.found.has(keyOf(kind, place));
  }

  list(): Problem[] {
    return [...this.found.values()].map((problem) => {
      const more = problem.count > 1 ? ` (and ${plural(problem.count - 1, 'later row')})` : '';
      const place = `${problem.contract ?? problem.symbol} in ${problem.account}, ${problem.date}${more}`;
      return { ...problem, message: `${place}: ${problem.message}` };
    });
  }
}
