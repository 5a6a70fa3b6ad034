import { matches } from './compare';
import { presentIdOf } from './fact-kinds';
import { factsOf } from './mentions';
import type { FigureContext } from './parsed-sentence';
import { anywhere, closing, oneOf, opening } from './patterns';
import { stated, type Quantity } from './quantities';
import { excerpt } from './sentences';
import { HEDGE } from './vocabulary';

const AGO = [
  '(?:\\d|#|five|a few|several|a|one) (?:trading |daily )?(?:bars?|days?|sessions?|candles?|week) (?:ago|earlier|before|back)',
  'last week|earlier|previously|zuvor|vor (?:fünf|#) \\p{L}+|hace (?:cinco|#) \\p{L}+',
].join('|');

const PAST_BEFORE = closing(
  `${oneOf('from|was|had been|against|versus|vs\\.?|compared (?:with|to)|von|desde|从|由')}(?: ${oneOf(HEDGE, 'at|just|only|negative')}){0,2}`,
);
const PAST_AFTER = opening(`${oneOf(AGO)}|에서|から|से|(?:→|->|a |à ) ?\\W{0,2}\\d`);
const SAYS_AGO = anywhere(AGO);
const SAYS_NOW = anywhere('is|now|today|to');

function speaksOfPast({ parsed, figure, wording }: FigureContext): boolean {
  if (PAST_BEFORE.test(wording.lead) || PAST_AFTER.test(wording.tail)) return true;
  // "Five bars ago, RSI stood at 55" dates the figure from another clause.
  const before = excerpt(parsed.text, figure.start - 60, figure.start);
  const ago = SAYS_AGO.exec(before);
  const since = ago && before.slice(ago.index + ago[0].length);
  return since !== null && !/\d/.test(since) && !SAYS_NOW.test(since);
}

/** The earlier reading that the figure gives. Its words must look back, so that "RSI is 55" never passes for one. */
export function earlierReading(context: FigureContext): Quantity | undefined {
  const { parsed, figure, wording, cited, earlier, all } = context;
  const name = parsed.mentions.findLast(({ end, naming }) => end <= figure.start && naming === 'name');
  const meant = name ? factsOf([name]) : [...cited, ...factsOf(parsed.mentions)];
  const readings = earlier.filter((fact) => meant.some(({ id }) => id === presentIdOf(fact)));
  const isNegative = (figure.sign || wording.direction) < 0;
  const match = stated(readings, figure, all).find(
    (quantity) => matches(figure, wording, quantity) && (quantity.value >= 0 || isNegative),
  );
  return match && speaksOfPast(context) ? match : undefined;
}
