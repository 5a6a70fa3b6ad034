import { Decimal } from '../decimal';
import { formatDecimal, formatPercent } from '../figures';
import { formatMoney } from '../money';
import type { Held, Sale } from './step';
import type { Article, Sizing, Verdict } from './verdict';

export const ARTICLE_RESULTS: Record<Article['result'], string> = {
  passed: 'passed',
  reduced: 'reduced',
  vetoed: 'vetoed',
  unchecked: 'not checked',
  'not-applicable': 'n/a',
  withheld: 'withheld',
};

/** What a verdict's shares are shares of. */
export const capitalName = (onSleeve: boolean | undefined): string => (onSleeve ? 'the sleeve' : 'capital');

export interface StepWording {
  /** With no full stop. */
  title: string;
  /** Whole sentences. */
  lines: string[];
}

type Stated = Pick<
  Verdict,
  | 'action'
  | 'position'
  | 'shareOfCapital'
  | 'onSleeve'
  | 'plan'
  | 'sizing'
  | 'step'
  | 'held'
  | 'sellShare'
  | 'sale'
  | 'unit'
  | 'withheld'
>;
type Line = string | false | null | undefined;

const worded = (title: string, ...lines: Line[]): StepWording => ({
  title,
  lines: lines.filter((line): line is string => Boolean(line)),
});

/** An imported amount may be any text, so it is not parsed. */
const isSome = (decimal: string | null | undefined): decimal is string => /[1-9]/.test(decimal ?? '');
const isNegative = (decimal: string): boolean => decimal.startsWith('-');
const money = (decimal: string, currency: string | null): string =>
  formatMoney(decimal.replace(/^-/, ''), currency, 'as-written');

/** `1 share`, `12.5 shares`, `0.02 BTC` */
export function countOf(units: string, unit = 'unit'): string {
  const isNoun = unit === 'share' || unit === 'unit';
  return `${formatDecimal(units)} ${unit}${isNoun && units !== '1' ? 's' : ''}`;
}

const ofCapital = (percent: number, { onSleeve, withheld }: Stated): string =>
  `${formatPercent(Math.abs(percent))} of ${onSleeve || withheld ? capitalName(onSleeve) : 'your capital'}`;

/** `100 shares, worth 1,500.00 USD, 7.5% of your capital`, as far as each is known. */
function describeHeld({ units, value, currency, share }: Held, verdict: Stated): string {
  return [
    units !== null && countOf(units, verdict.unit),
    value !== null && `${units === null ? '' : 'worth '}${money(value, currency)}`,
    share !== null && ofCapital(share, verdict),
  ]
    .filter(Boolean)
    .join(', ');
}

/** The holding, unless it is nothing or unknown. */
const holdingIn = ({ held }: Stated): Held | null =>
  held && (isSome(held.units) || isSome(held.value)) ? held : null;

function describeRisk(verdict: Stated): Line {
  const { plan, sizing, shareOfCapital } = verdict;
  if (!plan || !shareOfCapital) return null;
  const shareAt = (price: number): string => ofCapital(shareOfCapital * (price / plan.entry - 1), verdict);
  const loss = sizing
    ? `${money(sizing.lossAtStop, sizing.currency)} (${shareAt(plan.stop)})`
    : shareAt(plan.stop);
  const gain = sizing?.gainAtTarget ? money(sizing.gainAtTarget, sizing.currency) : shareAt(plan.target);
  return `From the entry, the position loses ${loss} at the stop, and gains ${gain} at the target.`;
}

/** What the amounts rest on, or how to get them. */
function amountNotes({ sizing, withheld, onSleeve }: Stated): Line[] {
  if (withheld) return ['The amounts are withheld as private.'];
  if (!sizing) return [!onSleeve && 'Enter your capital to get the amounts.'];
  const { sleeve, currency, note } = sizing;
  return [
    sleeve && `The sleeve is the ${money(sleeve, currency)} that the backtest gave this asset at its start.`,
    note,
  ];
}

const describeTrade = ({ trade, units, currency }: Sizing, { unit }: Stated): string =>
  units === null
    ? `${money(trade, currency)} of it`
    : `${countOf(units, unit)} for ${money(trade, currency)}`;

function describePurchase(verdict: Stated): StepWording {
  const { sizing, shareOfCapital, position, step } = verdict;
  if (shareOfCapital === null) return worded('Buy', 'The size is withheld as private.');
  const [share, held] = [ofCapital(shareOfCapital, verdict), holdingIn(verdict)];
  const holds = held && `You hold ${describeHeld(held, verdict)}.`;
  const rest = [describeRisk(verdict), ...amountNotes(verdict)];
  const isOverCap = (position ?? 0) > 100;
  if (step === 'hold' || isOverCap || (sizing && !isSome(sizing.trade) && isSome(sizing.amount))) {
    const why = isOverCap
      ? 'That is already over the cap on one asset'
      : 'That is already enough for this call';
    return worded(
      'Hold what you have',
      holds ?? `You hold ${share}.`,
      `${why}, so add nothing.`,
      'The BUY is for someone who holds less.',
      ...rest,
    );
  }
  if (!sizing) {
    return worded(held ? `Add, if you hold less than ${share}` : `Buy with ${share}`, holds, ...rest);
  }
  if (held?.value === null) {
    const whole = `${money(sizing.amount, sizing.currency)}, ${share}`;
    const unweighed = 'What you hold could not be valued, so take it off that amount yourself.';
    return worded(`Add, if you hold less than ${whole}`, holds, unweighed, ...rest);
  }
  const adds = sizing.trade !== sizing.amount;
  const after = adds
    ? `That brings the position to ${money(sizing.amount, sizing.currency)}, ${share}.`
    : `That is ${share}${verdict.held === null ? ', counting any that you hold already' : ''}.`;
  return worded(`${adds ? 'Add' : 'Buy'} ${describeTrade(sizing, verdict)}`, after, ...rest);
}

function describeTax({ gain, tax }: Sale, { unit }: Stated): Line[] {
  if (!gain) return [];
  const sum = (decimal: string): string => money(decimal, gain.currency);
  const result = `The sale makes a ${isNegative(gain.amount) ? 'loss' : 'gain'} of ${sum(gain.amount)}`;
  if (!tax) return [`${result}.`];
  const { amount, carriedForward, longTerm } = tax;
  const bill = !isSome(amount)
    ? "leaves this year's tax as it is"
    : isNegative(amount)
      ? `saves about ${sum(amount)} of this year's tax`
      : `adds about ${sum(amount)} to this year's tax`;
  return [
    `${result}, and ${bill}.`,
    isSome(carriedForward) &&
      (isNegative(carriedForward)
        ? `It uses ${sum(carriedForward)} of losses that would have been carried forward.`
        : `${sum(carriedForward)} of the loss is carried forward.`),
    longTerm &&
      `Of those sold, ${countOf(longTerm.units, unit)} will be long-term by ${longTerm.date}. ${
        isSome(longTerm.saving)
          ? `Waiting until then would save about ${sum(longTerm.saving)} of tax, if the price held.`
          : 'Waiting until then would save no tax.'
      }`,
  ];
}

function describeSale(sale: Sale, held: Held, verdict: Stated): StepWording {
  const { units, amount } = sale;
  const { unit, step, shareOfCapital } = verdict;
  const less = (whole: string | null, part: string | null, decimals?: number): string | null =>
    whole === null || part === null ? null : new Decimal(whole).minus(part).toFixed(decimals);
  const kept: Held = {
    currency: held.currency,
    units: less(held.units, units),
    value: less(held.value, amount, amount?.split('.')[1]?.length ?? 0),
    share: shareOfCapital,
  };
  const [sold, whole] =
    units !== null && held.units !== null
      ? [formatDecimal(units), countOf(held.units, unit)]
      : [
          formatMoney(amount, held.currency, 'as-written'),
          formatMoney(held.value, held.currency, 'as-written'),
        ];
  return worded(
    step === 'trim'
      ? `Trim: sell ${sold} of your ${whole}`
      : `Exit: sell ${units === '1' ? 'your' : 'all'} ${whole}`,
    units !== null && amount !== null && `The sale brings in about ${money(amount, held.currency)}.`,
    step === 'trim' && `You keep ${describeHeld(kept, verdict)}.`,
    ...describeTax(sale, verdict),
    ...sale.notes,
  );
}

/** `40% of` or `all of` */
const partSold = ({ sellShare }: Stated): string =>
  (sellShare ?? 1) < 1 ? `${Math.round((sellShare ?? 1) * 100)}% of` : 'all of';

function describeShort(verdict: Stated): StepWording {
  const { sizing, shareOfCapital, sale, held, sellShare } = verdict;
  const share = ofCapital(shareOfCapital ?? 0, verdict);
  const rest = [describeRisk(verdict), ...amountNotes(verdict)];
  const short = sizing
    ? `a short of ${money(sizing.amount, sizing.currency)}, ${share}`
    : `a short of ${share}`;
  if (sale && held) {
    const { title, lines } = describeSale(sale, held, verdict);
    const inAll = sizing && `In all, sell ${describeTrade(sizing, verdict)}.`;
    return worded(`${title}, then go short`, ...lines, `Then open ${short}.`, inAll, ...rest);
  }
  if (sizing && sizing.trade !== sizing.amount) {
    return worded(
      `Sell ${describeTrade(sizing, verdict)}`,
      `That ends the holding and opens ${short}.`,
      ...rest,
    );
  }
  return worded(
    sizing ? `Short ${describeTrade(sizing, verdict)}` : `Short with ${share}`,
    sizing && `That is ${share}.`,
    !held &&
      ((sellShare ?? 1) < 1
        ? `If any is held, sell ${partSold(verdict)} it instead.`
        : 'If any is held, sell all of it first.'),
    ...rest,
  );
}

/** What to do, in the user's money. Where the holding is unknown or withheld, it is worded for both cases. */
export function describeStep(verdict: Stated): StepWording {
  const { action, position, sale, held, step, onSleeve } = verdict;
  if (action === 'BUY') return describePurchase(verdict);
  if (action === 'SELL' && (position ?? 0) < 0) return describeShort(verdict);
  const holding = holdingIn(verdict);
  if (holding && sale) return describeSale(sale, holding, verdict);
  if (holding) return worded('Hold what you have', `You hold ${describeHeld(holding, verdict)}.`);
  if (held)
    return worded(
      'Stay out',
      `${held.value === null ? 'Your portfolio holds' : 'You hold'} none${action === 'SELL' ? ', so there is nothing to sell' : ''}.`,
    );
  if (action === 'HOLD') return worded(onSleeve ? 'Change nothing' : 'Stay out, or hold what you have');
  if (onSleeve) return worded(`Sell ${partSold(verdict)} what the sleeve holds`);
  return worded(
    `Stay out, or sell ${partSold(verdict)} what you hold`,
    verdict.withheld === 'size' && 'The size is withheld as private.',
    step && 'Import your portfolio, or give the debate your holding, to get the amount to sell.',
  );
}
