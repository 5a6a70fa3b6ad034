import type { Fact } from '../../../shared/dossier';
import { leadsToFigure } from './attribution';
import { isRound, matches, ratio, satisfiesBound } from './compare';
import type { Figure } from './find-figures';
import { UNSUPPORTED, contradicted, verified, type Finding } from './finding';
import { factsOf, type Mention } from './mentions';
import { bestMeanings, named, stated, type Quantity } from './quantities';
import type { Backdrop, Scene } from './scene';
import type { Wording } from './wording';

/** A figure, and all that is known around it. */
export interface Case extends Backdrop {
  scene: Scene;
  figure: Figure;
  wording: Wording;
  /** The names that earlier figures of the sentence belong to. */
  taken: ReadonlySet<Mention>;
  /** The ids of the facts that those figures gave correctly. */
  confirmed: ReadonlySet<string | null>;
}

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

/** A rough percentage, or a rough price near the close. */
export function isRoughMove({ figure, all }: Case): boolean {
  const close = stated([all.get('price.close') ?? []].flat(), figure, all);
  const isPrice = close.some((quantity) => ratio(figure, quantity) <= LIKELY_MEANT);
  return isRough(figure) && (figure.written === 'percent' || isPrice);
}

export const isProjected = (situation: Case): boolean => situation.wording.outlook && isRoughMove(situation);

/** "Under 10%", "no more than 2%": a round upper limit, as speakers set on their own risk. */
function isCap({ figure, wording }: Case): boolean {
  const isUpper = wording.bound === 'under' || /\bnot? more than $/i.test(wording.lead);
  return isUpper && figure.written === 'percent' && isRough(figure) && wording.direction === 0;
}

/** The 46 of "from 46 to 69" is a past or present reading, even where the 69 is a forecast. */
export const isStartingPoint = ({ wording }: Case): boolean =>
  /\bfrom $/i.test(wording.lead) && /^ to \W{0,2}\d/i.test(wording.tail);

interface Offer {
  /** What the sentence's free names may mean. */
  said: Quantity[];
  cites: Quantity[];
}

function offered({ scene, figure, wording, taken, confirmed, cited, all }: Case): Offer {
  const isTaken = (mention: Mention): boolean =>
    taken.has(mention) || (mention.start > figure.start && leadsToFigure(scene, mention));
  const spokenFor = scene.mentions
    .filter(isTaken)
    .map((mention) => bestMeanings(mention, () => true))
    .flatMap((facts) => (facts.length === 1 ? facts : []));
  const free = scene.mentions.filter((mention) => !isTaken(mention));
  const said = named(free, figure, all);
  const isMove = figure.written === 'percent' && wording.direction !== 0 && said.length === 0;
  const moves = isMove ? [...all.values()].filter(({ id }) => id.startsWith('change.')) : [];
  const cites = stated(
    cited.filter((fact) => !spokenFor.includes(fact) && !confirmed.has(fact.id)),
    figure,
    all,
  );
  return { said: cites.length > 0 ? said : [...said, ...stated(moves, figure, all)], cites };
}

/** Judges a figure that no name is tied to, by the sentence's other names and the citations. */
export function judgeUntied(situation: Case): Finding | null {
  const { scene, figure, wording, cited, all } = situation;
  const { said, cites } = offered(situation);
  const isMatch = (quantity: Quantity): boolean => matches(figure, wording, quantity);
  const isLikely = (quantity: Quantity): boolean => ratio(figure, quantity) <= LIKELY_MEANT;
  if (isIncidental(figure) && figure.written !== 'bars') return null;
  if (isScaleMark(figure, [...factsOf(scene.mentions), ...cited])) return null;

  const match = [...said, ...cites].find(isMatch);
  if (match) return verified(match);
  // No fact is in ATRs, so a multiple that is not a distance is the width of a stop.
  if (wording.hypothetical || isProjected(situation) || figure.written === 'atrs') return null;
  if (figure.written === 'bars') {
    const [event] = named(
      scene.mentions.filter(({ naming }) => naming === 'name'),
      figure,
      all,
    );
    return event ? contradicted(event) : null;
  }

  const likely = [said, cites].map((tier) => tier.filter(isLikely)).find(({ length }) => length > 0) ?? [];
  if (wording.bound && isRound(figure)) {
    const close = stated([all.get('price.close') ?? []].flat(), figure, all).filter(isLikely);
    if ([...likely, ...close].some((quantity) => satisfiesBound(figure, wording, quantity))) return null;
  }
  if (likely.length === 0 && isCap(situation)) return null;
  const [meant, rival] = likely;
  return meant && !rival ? contradicted(meant) : UNSUPPORTED;
}
