import type { Fact } from '../../../shared/dossier';
import { leadsToFigure } from './attribution';
import { chanceOfCoincidence, isRound, matches, ratio, satisfiesBound } from './compare';
import { distancesEitherWay, isClose, isLevel } from './distances';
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

/** A match with a fact that is neither named nor cited means nothing when it is likelier than this by chance. */
const MOST_CHANCE = 0.2;

/** Among more cited facts than this, some pair is any distance apart. */
const MOST_FACTS_TO_PAIR = 3;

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

interface Offer {
  /** What the sentence's free names may mean. */
  said: Quantity[];
  cites: Quantity[];
  /** The facts that have a figure of their own in the sentence. */
  spokenFor: Fact[];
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
  return { said: cites.length > 0 ? said : [...said, ...stated(moves, figure, all)], cites, spokenFor };
}

function citedDistances({ scene, figure, cited, all }: Case): Quantity[] {
  const facts = [...new Set([...cited, ...factsOf(scene.mentions).filter(isLevel)])].filter(
    (fact) => !isClose(fact),
  );
  if (facts.length > MOST_FACTS_TO_PAIR) return [];
  const comparable = facts.filter((fact) => fact.scale !== 'percent' || figure.written === 'points');
  return distancesEitherWay(
    comparable,
    [...comparable, ...[all.get('price.close') ?? []].flat()],
    figure,
    all,
  );
}

/** Judges a figure that no name is tied to, by the sentence's other names and the citations. */
export function judgeUntied(situation: Case): Finding | null {
  const { scene, figure, wording, cited, all } = situation;
  const { said, cites, spokenFor } = offered(situation);
  const isMatch = (quantity: Quantity): boolean => matches(figure, wording, quantity);
  const isLikely = (quantity: Quantity): boolean => ratio(figure, quantity) <= LIKELY_MEANT;
  if (isIncidental(figure) && figure.written !== 'bars') return null;
  if (isScaleMark(figure, [...factsOf(scene.mentions), ...cited])) return null;

  const match = [...said, ...cites].find(isMatch);
  if (match) return verified(match);
  if (wording.hypothetical && wording.bound && !situation.hypothetical && !isRough(figure)) {
    // "A break below 181.30", to the cent, means the level that the point cites.
    const levels = cites.filter((quantity) => isLevel(quantity.fact) && !isClose(quantity.fact));
    const isKnown = stated([...all.values()], figure, all).some(isMatch);
    if (!isKnown && levels.some(isLikely)) return UNSUPPORTED;
  }
  if (wording.hypothetical || (scene.outlook && isRough(figure))) return null;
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
  const distance = likely.length === 0 && citedDistances(situation).find(isMatch);
  if (distance) return verified(distance);

  const everything = stated([...all.values()], figure, all);
  const stray = everything.find((quantity) => isMatch(quantity) && !spokenFor.includes(quantity.fact));
  if (stray && !cites.some(isLikely)) {
    // The price needs no name. Any other fact may be matched by chance, so the figure gets no mark either way.
    if (isClose(stray.fact) && likely.length === 0 && !isRough(figure)) return verified(stray);
    // "Price" and "close" are said in passing of any level.
    const isRivalled = likely.some(({ fact }) => !isClose(fact) || !scene.outlook);
    if (!isClose(stray.fact) && isRivalled) return UNSUPPORTED;
    if (isClose(stray.fact) || chanceOfCoincidence(figure, everything) <= MOST_CHANCE) return null;
  }
  const [meant, rival] = likely;
  return meant && !rival ? contradicted(meant) : UNSUPPORTED;
}
