import type { Fact } from '../../../shared/dossier/dossier';
import { ratio } from './compare';
import type { Figure } from './find-figures';
import { stated } from './quantities';
import type { FigureContext } from './parsed-sentence';
import { readWording } from './wording';

/** Beyond this ratio, a figure is more likely about something else than a wrong value of a nearby fact. */
export const LIKELY_MEANT = 2;

/** The marks on an oscillator's scale, which speakers name without claiming that it reads so. */
const SCALE_MARKS: [RegExp, number[]][] = [
  [/rsi/, [20, 30, 40, 50, 60, 70, 80]],
  [/fear_greed/, [20, 25, 50, 75, 80, 100]],
  [/^(macd|bb\.position|correlation)/, [0, 1]],
];

export function isScaleMark({ written, readings }: Figure, near: readonly Fact[]): boolean {
  const size = readings[0]?.size ?? Number.NaN;
  return (
    written === 'plain' &&
    SCALE_MARKS.some(([ids, marks]) => marks.includes(size) && near.some(({ id }) => ids.test(id)))
  );
}

/** "3 reasons", "5 days ago": a small count that nothing ties to a fact. */
export function isIncidental({ written, readings }: Figure): boolean {
  const { size = Number.NaN, step = 1 } = readings[0] ?? {};
  return written === 'bars' || (written === 'plain' && step >= 1 && size <= 12);
}

/** Written as projections are: a whole percentage, or a price of few significant digits. */
export function isRough({ written, readings }: Figure): boolean {
  return readings.some(({ size, step }) =>
    written === 'percent' ? step >= 1 : size / step < (step < 1 && size > 10 ? 100 : 1000),
  );
}

function isNearClose({ figure, all }: FigureContext): boolean {
  const close = stated([all.get('price.close') ?? []].flat(), figure, all);
  return close.some((quantity) => ratio(figure, quantity) <= LIKELY_MEANT);
}

/** A rough percentage, or a rough price near the close. */
export function isRoughMove(context: FigureContext): boolean {
  return isRough(context.figure) && (context.figure.written === 'percent' || isNearClose(context));
}

/** Once a sentence has proposed one price, a further price with no name belongs to the same plan. */
export function continuesPlan(context: FigureContext): boolean {
  const { parsed, figure } = context;
  const previous = parsed.figures[parsed.figures.indexOf(figure) - 1];
  if (!previous || !isNearClose(context) || !isNearClose({ ...context, figure: previous })) return false;
  return readWording(parsed.text, previous).proposal;
}

export const isProjected = (context: FigureContext): boolean =>
  context.wording.outlook && isRoughMove(context);

/** "Under 10%", "no more than 2%": a round upper limit, as speakers set on their own risk. */
export function isCap({ figure, wording }: FigureContext): boolean {
  const isUpper = wording.bound === 'under' || /\bnot? more than $/i.test(wording.lead);
  return isUpper && figure.written === 'percent' && isRough(figure) && wording.direction === 0;
}

/** The 46 of "from 46 to 69" is a past or present reading, even where the 69 is a forecast. */
export const isStartingPoint = ({ wording }: FigureContext): boolean =>
  /\bfrom $/i.test(wording.lead) && /^ to \W{0,2}\d/i.test(wording.tail);
