import type { CostBasis, Holding } from '../../shared/debate/holding';
import { Decimal, sumKnown, total } from '../../shared/decimal';
import type { Profile } from '../../shared/dossier/desk';
import { POSITION_GAPS } from '../../shared/dossier/position';
import { dailyReturns, returnCorrelation, type DailyReturn } from '../analysis/returns';
import { sum } from '../analysis/statistics';
import { reading, type FactDraft, type FactSheet } from './fact-sheet';
import type { Subject } from './subject';

/** Daily bars over which two holdings are compared. */
export const COMPARED_BARS = 90;
/** From here, one explains about half of the other's moves. */
const MOVES_WITH = 0.7;

/** Another asset of the portfolio, as far as the cache knows it. Null is unknown. */
export interface OtherHolding {
  /** In points of capital. */
  share: number | null;
  profile: Profile | null;
  returns: DailyReturn[];
}

const gap = (label: string, needs: string): FactDraft => reading('held', label, null, 'percent', { needs });

function gainFact({ price, accounts, basis }: Holding): FactDraft {
  const cost = sumKnown(
    (accounts ?? []).map((account) => (account.cost === null ? null : new Decimal(account.cost))),
  );
  if (!basis || !cost?.gt(0))
    return gap(POSITION_GAPS.gain, 'Its cost is unknown or in doubt; see your portfolio.');
  const value = total((accounts ?? []).map(({ units }) => units))
    .times(price)
    .times(basis.unitWorth);
  return reading('held.gain', POSITION_GAPS.gain, value.div(cost).minus(1).times(100).toNumber(), 'percent');
}

function termFacts(basis: CostBasis | null): FactDraft[] {
  if (!basis) return [gap(POSITION_GAPS.term, 'Its lots are unknown or in doubt; see your portfolio.')];
  const { lots } = basis;
  if (lots.length === 0) return [gap(POSITION_GAPS.term, 'None of it is in an account that you pay tax on.')];
  if (lots.some(({ term }) => term === null))
    return [gap(POSITION_GAPS.term, 'You have chosen no tax rules that give it a term.')];
  const units = (some: typeof lots): Decimal => total(some.map(({ quantity }) => quantity));
  const longTerm = units(lots.filter(({ term }) => term === 'long'))
    .times(100)
    .div(units(lots));
  const waits = lots.flatMap(({ daysToLongTerm }) => daysToLongTerm ?? []);
  return [
    reading('held.long_term', 'Long-term share of the taxable position', longTerm.toNumber(), 'percent'),
    reading('held.days_to_long', 'Days until the next lot is long-term', Math.min(...waits), 'count', {
      unit: 'days',
    }),
  ];
}

/** `isAlike` is null where it can't be told. A holding that can't be told or weighed makes the sum a floor. */
function overlapFact(
  name: 'sector' | 'correlated',
  others: readonly OtherHolding[],
  isAlike: (other: OtherHolding) => boolean | null,
  needs: string,
): FactDraft {
  const shares = others.map((other) => {
    const alike = isAlike(other);
    return alike === null ? null : alike ? other.share : 0;
  });
  const [known, isFloor] = [sum(shares.map((share) => share ?? 0)), shares.includes(null)];
  if (isFloor && known === 0) return gap(POSITION_GAPS[name], needs);
  const label = `${POSITION_GAPS[name]}, share of capital${isFloor ? ' (at least)' : ''}`;
  return reading(`held.${name}`, label, known, 'percent');
}

/** Coins count as one sector. A fund that has none is in no sector, but a company's is then unknown. */
function sectorOf(profile: Profile | null): string | null {
  if (!profile?.kind) return null;
  return profile.kind === 'crypto'
    ? 'crypto'
    : (profile.sector ?? (profile.kind === 'company' ? null : 'none'));
}

function overlapFacts(
  { daily, instrument }: Subject,
  profile: Profile | null,
  others: readonly OtherHolding[],
): FactDraft[] {
  const sector = sectorOf(profile);
  const returns =
    'missing' in daily ? [] : dailyReturns(daily.candles, daily.index, COMPARED_BARS, instrument.assetClass);
  const inSector = (other: OtherHolding): boolean | null => {
    const theirs = sectorOf(other.profile);
    return sector === null || theirs === null ? null : theirs === sector;
  };
  const movesWith = (other: OtherHolding): boolean | null => {
    const correlation = returnCorrelation(returns, other.returns) ?? Number.NaN;
    return Number.isNaN(correlation) ? null : correlation >= MOVES_WITH;
  };
  const needs = (what: string): string =>
    `It needs your capital, and the stored ${what} of this asset and of your other holdings. A debate on each stores them.`;
  return [
    ...(sector === 'none' ? [] : [overlapFact('sector', others, inSector, needs('prices and sectors'))]),
    overlapFact('correlated', others, movesWith, needs('prices')),
  ];
}

interface Position {
  holding: Holding | undefined;
  others: readonly OtherHolding[];
  profile: Profile | null;
}

/** What the stored portfolio says of the position, beside its weight. No fact is an amount. */
export function addPositionFacts(
  sheet: FactSheet,
  subject: Subject,
  { holding, others, profile }: Position,
): void {
  const overlap = others.length > 0 ? overlapFacts(subject, profile, others) : [];
  // A private fact keeps a model's words out of a shared report, so with nothing held only a real overlap is told.
  const drafts = holding?.accounts?.length
    ? [gainFact(holding), ...termFacts(holding.basis), ...overlap]
    : overlap.filter(({ value }) => value);
  if (drafts.length > 0) sheet.add({ source: 'your portfolio', knownAtMs: subject.asOfMs }, drafts);
}
