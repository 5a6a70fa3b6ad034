import { leadsToFigure } from './attribution';
import { isRound, matches, ratio, satisfiesBound } from './compare';
import { LIKELY_MEANT, continuesPlan, isCap, isIncidental, isProjected, isScaleMark } from './figure-forms';
import { UNSUPPORTED, contradicted, verified, type Finding } from './finding';
import { factsOf, type Mention } from './mentions';
import { bestMeanings, named, stated, type Quantity } from './quantities';
import type { Case } from './scene';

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
  if (likely.length === 0 && (isCap(situation) || continuesPlan(situation))) return null;
  const [meant, rival] = likely;
  return meant && !rival ? contradicted(meant) : UNSUPPORTED;
}
