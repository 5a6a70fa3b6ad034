import { z } from 'zod';
import type { Candle } from '../../../../shared/market';
import { DAY_MS, isoDate } from '../../../../shared/time';
import { LONGEST_STEP_DAYS } from '../../../analysis/returns';
import { mean, percentChange } from '../../../analysis/statistics';
import { reading, type FactDraft } from '../../../dossier/fact-sheet';
import { NO_DAILY_BARS, closedCandles, factsFrom, onPricesTo, type Tool } from './tool';

const [LARGEST_MOVES, USUAL_SPAN_DAYS, USUAL_VOLUME_BARS] = [5, 365, 20];

/** A bar with the change from the close before it, which is null across a hole in the prices. */
interface Day extends Candle {
  date: string;
  move: number | null;
}

const moveFact = ({ date, move, time }: Day): FactDraft =>
  reading(`move.${date}`, `Move on ${date}`, move, 'percent', { barTime: time });

const closeFact = ({ date, close, time }: Day): FactDraft =>
  reading(`close.${date}`, `Close on ${date}`, close, 'price', { barTime: time });

function dayFacts(day: Day, before: readonly Day[]): FactDraft[] {
  const { date, volume } = day;
  const volumes = before.slice(-USUAL_VOLUME_BARS).flatMap((bar) => bar.volume ?? []);
  const ratio = volume !== null && volumes.length === USUAL_VOLUME_BARS ? volume / mean(volumes) : null;
  return [
    closeFact(day),
    moveFact(day),
    ...before.slice(-1).map(closeFact),
    reading(`turnover.${date}`, `Volume on ${date} against the 20 days before`, ratio, 'multiple'),
  ];
}

function spanFacts(days: readonly Day[], first: Day, last: Day): FactDraft[] {
  const [id, span] = [`${first.date}_${last.date}`, `from ${first.date} to ${last.date}`];
  const highest = days.reduce((one, other) => (other.close > one.close ? other : one));
  const lowest = days.reduce((one, other) => (other.close < one.close ? other : one));
  const largest = days
    .slice(1)
    .toSorted((one, other) => Math.abs(other.move ?? 0) - Math.abs(one.move ?? 0))
    .slice(0, LARGEST_MOVES);
  const extreme = (name: string, { close, date, time }: Day): FactDraft =>
    reading(`${name.toLowerCase()}.${id}`, `${name} close ${span}, on ${date}`, close, 'price', {
      barTime: time,
    });
  return [
    reading(`return.${id}`, `Change ${span}`, percentChange(first.close, last.close), 'percent'),
    ...largest.map(moveFact),
    extreme('Highest', highest),
    extreme('Lowest', lowest),
    closeFact(first),
  ];
}

export const prices: Tool = {
  usage:
    'past closes. Input: a date ("2024-03-08") for that day and the next, or two dates for the change between them, the high, the low and the largest daily moves. Empty is the last year.',
  run(input, context) {
    const { dossier } = context;
    const longestStepMs = LONGEST_STEP_DAYS[dossier.instrument.assetClass] * DAY_MS;
    const days = closedCandles(context).map((bar, at, bars): Day => {
      const before = bars[at - 1];
      const follows = before && bar.time - before.time <= longestStepMs;
      return {
        ...bar,
        date: isoDate(bar.time),
        move: follows ? percentChange(before.close, bar.close) : null,
      };
    });
    const [oldest, newest] = [days[0], days.at(-1)];
    if (!oldest || !newest) return NO_DAILY_BARS;

    const dates = (input.match(/\d{4}-\d\d-\d\d/g) ?? []).toSorted();
    if (dates.length === 0 ? /\d/.test(input) : !dates.every((date) => z.iso.date().validate(date)))
      return { note: 'Write one date, or two, as YYYY-MM-DD.' };
    const [from = isoDate(newest.time - USUAL_SPAN_DAYS * DAY_MS), to = newest.date] = dates;
    const outside = { note: `The prices run from ${oldest.date} to ${newest.date}.` };
    const within = days.filter(({ date }) => date >= from && date <= to);
    const [first, last] = [within[0], within.at(-1)];
    if (!first || !last || (dates.length === 1 && from < oldest.date)) return outside;

    const isOneDay = dates.length === 1 || first === last;
    const [before, next] = [days.slice(0, days.indexOf(first)), within.slice(1, 2)];
    const drafts = isOneDay
      ? [...dayFacts(first, before), ...next.map(moveFact)]
      : spanFacts(within, first, last);
    const facts = factsFrom(context, onPricesTo(newest), drafts);
    if (isOneDay)
      return { facts, note: first.date === from ? null : 'That day has no bar, so this is the next.' };
    return {
      facts,
      note: `The moves are the largest of one day in that time.${to > newest.date ? ` ${outside.note}` : ''}`,
    };
  },
};
