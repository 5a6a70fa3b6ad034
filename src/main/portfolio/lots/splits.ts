import { Decimal, ZERO } from '../../../shared/decimal';
import type { EntryOf } from '../../../shared/portfolio/ledger';
import { addMonths, daysBetween } from '../../platform/days';
import { portion } from '../tax/money';
import type { Journal } from './journal';
import { type Lot, quantityOf, resize } from './lot';
import { splitOptions } from './options';
import type { AppliedSplit } from './security';

type Split = EntryOf<'split' | 'bonus'>;

/** Brokers book one split on different days, and no company splits twice in a week. */
const SAME_SPLIT_DAYS = 7;

function near(splits: AppliedSplit[], date: string): AppliedSplit[] {
  return splits.filter((applied) => Math.abs(daysBetween(applied.date, date)) <= SAME_SPLIT_DAYS);
}

/** Null when the entry would leave no shares. */
function sizeOf({ change }: Split, held: Decimal): Pick<AppliedSplit, 'added' | 'ratio'> | null {
  if ('added' in change) {
    const after = held.plus(change.added);
    return after.gt(0)
      ? { added: new Decimal(change.added), ratio: held.isZero() ? null : after.div(held) }
      : null;
  }
  const [after, before] = [new Decimal(change.after), new Decimal(change.before)];
  if (after.isZero() || before.isZero()) return null;
  return { added: portion(held, after, before).minus(held), ratio: after.div(before) };
}

function repeats({ change }: Split, applied: AppliedSplit): boolean {
  if ('added' in change) return applied.added.eq(change.added);
  // Cash in place of a fraction leaves the shares that arrived a little short of the ratio.
  return applied.ratio?.times(change.before).div(change.after).minus(1).abs().lt('0.02') ?? false;
}

function issueBonus(journal: Journal, entry: Split, lots: Lot[], added: Decimal): void {
  const security = journal.security(entry.symbol);
  const bonus = journal.newLot(entry, added, ZERO, entry.date);
  security.bonusLots.set(bonus.purchase, []);
  security.addLot(bonus);
  const stripping = { bonus: bonus.purchase, until: addMonths(entry.date, 9) };
  const boughtFrom = addMonths(entry.date, -3);
  for (const lot of lots) if ((lot.acquired ?? '') >= boughtFrom) lot.stripping = stripping;
}

/** Whether the account is short, so that the split was of what it owes. A broker counts those shares below zero. */
function splitShort(journal: Journal, entry: Split): boolean {
  const { symbol, account, date, change } = entry;
  const { security } = journal.position(entry, true);
  const lots = security.lotsIn(account).open();
  if (lots.length === 0) return false;
  const owed = quantityOf(lots);
  const size = sizeOf(
    'added' in change ? { ...entry, change: { added: new Decimal(change.added).neg().toFixed() } } : entry,
    owed,
  );
  if (!size) journal.problems.add('split-unusable', entry);
  else {
    security.settle();
    resize(lots, owed.plus(size.added));
    security.washSales?.split(owed.plus(size.added), owed);
    journal
      .security(symbol)
      .splits.push({ date, account, asLot: false, ratio: null, added: size.added.neg(), alsoHeldIn: [] });
  }
  return true;
}

/** A split changes only the account that records it, and only once however often it is recorded. */
export function split(journal: Journal, entry: Split): void {
  const { symbol, account, date } = entry;
  const security = journal.security(symbol);
  const asLot = entry.type === 'bonus' && journal.rules.bonusLots === true;
  const earlier = near(security.splits, date);
  if (
    earlier.some(
      (applied) => applied.account === account && applied.asLot === asLot && repeats(entry, applied),
    )
  )
    return;

  if (journal.positions.size > 0 && splitShort(journal, entry)) return;
  const lots = security.lotsIn(account).open();
  const held = quantityOf(lots);
  const size = sizeOf(entry, held);
  if (!size || (asLot && size.added.lt(0))) return journal.problems.add('split-unusable', entry);
  const others = earlier.length > 0 ? [] : [...security.byAccount].filter(([name]) => name !== account);
  const alsoHeldIn = others.filter(([, accountLots]) => accountLots.open().length > 0).map(([name]) => name);
  security.splits.push({ date, account, asLot, ...size, alsoHeldIn });
  if (asLot) return issueBonus(journal, entry, lots, size.added);

  const place = { symbol, asset: entry.asset, account: journal.account(account) };
  if (!size.ratio) {
    security.addLot(journal.missingLot(entry, size.added));
    return journal.pools?.add(place, size.added, null);
  }
  resize(lots, held.plus(size.added));
  security.lotsIn(account).reorder();
  const byRatio = 'after' in entry.change;
  security.reorganised.set(account, {
    date,
    lots,
    split: { before: held, after: held.plus(size.added), byRatio },
  });
  journal.pools?.add(place, size.added, ZERO);

  // Sales that may yet be matched belong to no account, and an account with only options records no split. So the first account to record it splits those too.
  if ((earlier.find((applied) => applied.ratio)?.account ?? account) !== account) return;
  const [after, before] =
    'added' in entry.change
      ? [held.plus(size.added), held]
      : [new Decimal(entry.change.after), new Decimal(entry.change.before)];
  security.washSales?.split(after, before);
  journal.pools?.split(symbol, after, before);
  splitOptions(journal, symbol, date, size.ratio);
}

/** Names each account that held shares through a split which only another account records. */
export function findMissingSplits(journal: Journal): void {
  for (const [symbol, { splits }] of journal.securities) {
    for (const { date, account: recordedIn, alsoHeldIn } of splits) {
      const recorded = near(splits, date).map((applied) => applied.account);
      for (const account of alsoHeldIn.filter((name) => !recorded.includes(name))) {
        journal.problems.add('split-missing', { symbol, account, date }, recordedIn);
      }
    }
  }
}
