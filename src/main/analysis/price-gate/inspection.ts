import { formatNumber, formatPrice, plural } from '../../../shared/figures';
import type { Candle, Doubt, PriceHistory } from '../../../shared/market';
import { jumpFlag, ratioOf } from '../../../shared/price-jumps';
import { isoDate } from '../../../shared/time';
import { barLabel } from '../../../shared/timeframe';
import { aside, partsOf, say, textOf, type Message } from '../../../shared/message';
import type { AdjustableBar as Bar, Split } from '../splits';
import { evidenceAt, nearestSplit, powerOfTen, sizeOf, type Evidence } from './evidence';
import {
  LEAST_SPIKE,
  LONGEST_SPIKE_BARS,
  comesBackAt,
  isGap,
  leastMisprint,
  readJump,
  readSpike,
} from './jumps';
import { beforeSplit, scaled, unitFactors, withPrices } from './mends';

/** The user's answers about one symbol, by day. */
export type Answers = ReadonlyMap<string, string>;

/** The smallest split that the gap alone can show is 5 for 4. */
const LEAST_JUMP = 1.2;
/** Dividends step the adjusted close by less, and a bonus of one share in ten by more. */
const LEAST_ADJUSTED_STEP = 1.09;

/** Whether the bar needs a closer look. Nearly none does, which keeps the gate cheap. */
function standsOut({ close, adjustedClose }: Bar, bar: Bar): boolean {
  if (bar.high > close * LEAST_JUMP || bar.low * LEAST_JUMP < close) return true;
  if (adjustedClose === undefined || bar.adjustedClose === undefined) return false;
  return sizeOf(bar.adjustedClose / adjustedClose / (bar.close / close)) >= LEAST_ADJUSTED_STEP;
}

/** A split as it is declared, or as a plain number where the move is none of those, as after a spin-off. */
function splitAnswer(move: number, tolerance: number): string {
  const { text, miss } = nearestSplit(move);
  const size = Number(sizeOf(move).toPrecision(4));
  return miss <= tolerance ? text : move < 1 ? `${size}:1` : `1:${size}`;
}

/** One pass over a history, oldest bar first, so that each jump is judged against bars that are mended already. */
export class Inspection {
  bars: Bar[];
  readonly notes: Message[] = [];
  readonly doubts: Doubt[] = [];
  readonly splits: Split[] = [];
  private readonly history: PriceHistory;
  private readonly answers: Answers;

  constructor(history: PriceHistory, answers: Answers) {
    const { candles, adjusted } = history;
    [this.history, this.answers] = [history, answers];
    this.bars = Array.isArray(adjusted)
      ? candles.map((candle, at) => ({ ...candle, adjustedClose: adjusted[at]?.close }))
      : candles;
    this.mendUnits();
    for (let at = 1; at < this.bars.length; at++) {
      const [before, bar] = [this.bars[at - 1], this.bars[at]] as [Bar, Bar];
      if (standsOut(before, bar) || this.isNamedSplit(before, bar)) at = this.inspect(at);
    }
  }

  /** The user may know of a split that is too small to stand out. */
  private isNamedSplit(before: Candle, bar: Candle): boolean {
    if (this.answers.size === 0) return false;
    const day = isoDate(bar.time);
    return day !== isoDate(before.time) && ratioOf(this.answers.get(day) ?? '') !== null;
  }

  private label(bar: Candle | undefined): string {
    return barLabel(bar?.time ?? 0, this.history.timeframe);
  }

  private span(bars: readonly Candle[]): string {
    const [first, last] = [this.label(bars[0]), this.label(bars.at(-1))];
    return first === last ? `the bar of ${first}` : `${plural(bars.length, 'bar')} from ${first} to ${last}`;
  }

  /** Multiplies the bars that have a factor. An adjusted close that lacks the fault is left as it is. */
  private rescale(factors: readonly number[]): void {
    const wrong = this.bars.filter((_, at) => factors[at] !== 1);
    const sound = this.bars[factors.indexOf(1)];
    const usual = (sound?.adjustedClose ?? 1) / (sound?.close ?? 1);
    this.bars = this.bars.map((bar, at) => {
      const factor = factors[at] ?? 1;
      if (factor === 1) return bar;
      const share = (bar.adjustedClose ?? 0) / bar.close / usual;
      const hasFault = bar.adjustedClose !== undefined && sizeOf(share) < sizeOf(share / factor);
      return {
        ...scaled(bar, factor),
        ...(hasFault && { adjustedClose: (bar.adjustedClose ?? 0) * factor }),
      };
    });
    const factor = factors.find((one) => one !== 1) ?? 1;
    this.notes.push(
      `Mended ${this.span(wrong)}, whose prices were ${formatNumber(sizeOf(factor), 0)} times too ${factor > 1 ? 'low' : 'high'}.`,
    );
  }

  private mendUnits(): void {
    const factors = unitFactors(this.history);
    const isAnswered = (factor: number, at: number): boolean =>
      at > 0 && factor !== factors?.[at - 1] && this.answers.has(isoDate(this.bars[at]?.time ?? 0));
    if (factors && !factors.some(isAnswered)) this.rescale(factors);
  }

  /** Returns the last bar that it has dealt with. */
  private inspect(at: number): number {
    const evidence = evidenceAt(this.bars, at, this.history);
    const { bar, move } = evidence;
    const answer = this.answers.get(isoDate(bar.time));
    const back = sizeOf(move) >= LEAST_SPIKE ? comesBackAt(this.bars, at, evidence) : null;
    const end = back ?? this.bars.length;
    const mayBeWrong = back !== null || powerOfTen(move) !== null || end - at <= LONGEST_SPIKE_BARS;
    const ratio = ratioOf(answer ?? '');

    if (answer === 'real') {
      this.recall(bar, 'a real move');
      return back ?? at;
    }
    if (answer === 'wrong' && mayBeWrong && sizeOf(move) >= LEAST_JUMP) {
      this.recall(bar, 'a fault in the data');
      return this.removeSpike(at, end, move);
    }
    // An answer outlives the file that it was given for, and a later file may be adjusted already.
    if (ratio !== null && sizeOf(move * ratio) < sizeOf(move)) {
      return this.split(at, answer ?? '', say`as you said${this.undoing(bar)}`);
    }
    if (back !== null) {
      const reading = readSpike(evidence, this.bars.slice(at, back), this.history);
      if (reading === 'wrong') return this.removeSpike(at, back, move);
      if (reading === 'doubt') this.ask(evidence, ['wrong']);
      return back;
    }
    if (this.followAdjustedClose(at, evidence)) return at;
    if (sizeOf(move) < LEAST_SPIKE && this.mendMisprint(at, evidence)) return at;

    const reading = readJump(evidence, this.history);
    const jump = isGap(evidence) ? evidence.gap : move;
    if (reading === 'split') {
      return this.split(at, nearestSplit(jump).text, 'as the price jumped by that ratio on level turnover');
    }
    if (reading === 'doubt') {
      const split = splitAnswer(jump, isGap(evidence) && sizeOf(jump) < 1.8 ? 0.06 : 0.25);
      this.ask(evidence, [
        ...(evidence.canSplit || !mayBeWrong ? [split] : []),
        ...(mayBeWrong ? ['wrong'] : []),
      ]);
    } else if (isGap(evidence) && sizeOf(move) >= LEAST_SPIKE && end - at <= LONGEST_SPIKE_BARS) {
      // What would be left out if it came back is in doubt until it has had the time to.
      if (readSpike(evidence, this.bars.slice(at), this.history) === 'wrong') this.ask(evidence, ['wrong']);
    }
    return at;
  }

  /** The window puts buttons in the place of the flags. */
  private offering(verb: string, { time }: Candle, offered: string[]): Message {
    const { symbol } = this.history.instrument;
    const answers = offered.map((answer) => ({ symbol, day: isoDate(time), answer }));
    return aside(`; ${verb} with ${answers.map(jumpFlag).join(' or ')}`, { inWindow: '', answers });
  }

  private undoing(bar: Candle): Message {
    return this.offering('take that back', bar, ['ask']);
  }

  /** An answer is kept for good, so every result that rests on it says so. */
  private recall(bar: Candle, what: string): void {
    this.notes.push(
      say`The jump on ${this.label(bar)} is taken as ${what}, as you said${this.undoing(bar)}.`,
    );
  }

  private split(at: number, answer: string, why: Message, keepsAdjusted = false): number {
    const { bar, usualVolume } = evidenceAt(this.bars, at, this.history);
    const ratio = ratioOf(answer) ?? 1;
    const step = ((bar as Bar).adjustedClose ?? 1) / (this.bars[at - 1]?.adjustedClose ?? 1);
    this.bars = beforeSplit(this.bars, at, ratio, usualVolume);
    if (!keepsAdjusted && sizeOf(step * ratio) < sizeOf(step)) this.scaleAdjustedBefore(at, 1 / ratio);
    this.splits.push({ at: bar.closedAt, ratio });
    this.notes.push(
      say`Restated the prices before ${this.label(bar)} for a ${answer.replace(':', '-for-')} split, ${why}.`,
    );
    return at;
  }

  private scaleAdjustedBefore(at: number, factor: number): void {
    this.bars = this.bars.map((bar, index) =>
      index < at && bar.adjustedClose ? { ...bar, adjustedClose: bar.adjustedClose * factor } : bar,
    );
  }

  /** Where the close and the adjusted close part ways, the close is at fault unless only the other jumps. Returns whether it was a split. */
  private followAdjustedClose(at: number, { move, bar }: Evidence): boolean {
    const adjustedMove = ((bar as Bar).adjustedClose ?? Number.NaN) / (this.bars[at - 1]?.adjustedClose ?? 1);
    if (!(sizeOf(adjustedMove / move) >= LEAST_ADJUSTED_STEP)) return false;
    if (sizeOf(move) >= LEAST_SPIKE || sizeOf(adjustedMove) < LEAST_SPIKE) {
      const answer = splitAnswer(move / adjustedMove, 0.01);
      this.split(at, answer, 'or a payout of that size, as the adjusted close shows', true);
      return true;
    }
    this.scaleAdjustedBefore(at, adjustedMove / move);
    this.notes.push(`Mended the adjusted close, which jumps on ${this.label(bar)} where the price does not.`);
    return false;
  }

  /** A slip of the decimal point can be undone. Any other wrong price can't be known, so its bars are left out. */
  private removeSpike(at: number, end: number, move: number): number {
    const power = powerOfTen(move);
    if (power !== null) {
      this.rescale(this.bars.map((_, index) => (index >= at && index < end ? 1 / power : 1)));
    } else {
      const spike = this.bars.slice(at, end);
      const [from, to] = [this.bars[at - 1], spike[0]].map((bar) => formatPrice(bar?.close ?? 0));
      this.notes.push(`Left out ${this.span(spike)}, a false jump from ${from} to ${to}.`);
      this.bars = this.bars.toSpliced(at, spike.length);
    }
    // A bar that went wrong only in its close now has its other prices wrong, so it is looked at again.
    return at - 1;
  }

  private mendMisprint(at: number, evidence: Evidence): boolean {
    const { before, bar } = evidence;
    const least = leastMisprint(evidence, this.history);
    const isStray = (price: number): boolean =>
      price > 0 && Math.min(sizeOf(price / bar.close), sizeOf(price / before.close)) >= least;
    const stray = [bar.open, bar.high, bar.low].find(isStray);
    if (stray === undefined) return false;
    const mended = withPrices(bar, (price) =>
      isStray(price) ? price / (powerOfTen(price / bar.close) ?? price / bar.close) : price,
    );
    this.bars = this.bars.with(at, mended);
    this.notes.push(
      `Mended a stray price of ${formatPrice(stray)} in ${this.span([bar])}, which closed at ${formatPrice(bar.close)}.`,
    );
    return true;
  }

  private ask(evidence: Evidence, answers: string[]): void {
    const { before, bar } = evidence;
    const { instrument, origin } = this.history;
    const { symbol } = instrument;
    const meanings = answers.map((answer) => (answer === 'wrong' ? 'a fault in the data' : 'a split'));
    const offer = this.offering('say which', bar, [...answers, 'real']);
    const to = isGap(evidence) ? bar.open : bar.close;
    const question = say`${symbol} jumps from ${formatPrice(before.close)} to ${formatPrice(to)} on ${this.label(bar)} in ${origin.label}, and nothing shows whether that was ${meanings.join(', ')} or a real move${offer}.`;
    this.doubts.push({ closedAt: bar.closedAt, question: textOf(question), parts: partsOf(question) });
  }
}
