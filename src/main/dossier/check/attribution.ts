import type { Figure } from './find-figures';
import type { Mention } from './subjects';

const words = (list: string): RegExp =>
  new RegExp(`^(?:[\\s:=(\\[~≈#,'’"-]|\\b(?:${list})\\b|#+[a-z]*|[은는이가]|为|是|は)*$`, 'iu');

/** Only these may stand between a name and its value: "RSI is now at 65". */
const LEADS_TO_VALUE = words(
  's|is|are|was|were|at|of|to|now|currently|still|already|only|just|about|around|near|nearly|roughly|approximately|' +
    'sits?|sitting|stands?|standing|lies|rests?|reads?|reading|prints?|printed|hit|has|have|reached|comes? in|' +
    'came in|climbed|fallen|fell|risen|rose|dropped|level|line|value|zone|index|rate|ratio|change|return|move|' +
    'gain|loss|a|an|the|up|down|firm|strong|healthy|high|low|elevated|running|runs|liegt|bei|en|de|est|à|está',
);

/** And between a value and its name: "the 53,000 support", "8.5% over the past week". */
const LEADS_TO_NAME = words(
  'in|over|on|for|across|during|within|this|the|a|past|last|previous|prior|usd[tc]?|gain|loss|rise|drop|decline|rally',
);

/** The mentions that are tied to the figure by linking words alone, so that it must be their value. */
export function tiedMentions(text: string, figure: Figure, mentions: readonly Mention[]): Mention[] {
  const previous = mentions.findLast(({ end }) => end <= figure.start);
  const next = mentions.find(({ start }) => start >= figure.end);
  const lead = previous && text.slice(previous.end, figure.start);
  const tail = next && text.slice(figure.end, next.start);
  const tiedAfter = tail !== undefined && LEADS_TO_NAME.test(tail) && !/[,:]/.test(tail);
  const tiedBefore = lead !== undefined && LEADS_TO_VALUE.test(lead) && !/^,(?! at )/.test(lead);
  return [tiedBefore && previous, tiedAfter && next].filter(
    (mention) => mention !== false && mention !== undefined,
  );
}

/** The mentions in the figure's sentence, nearest first. */
export function sentenceMentions(text: string, figure: Figure, mentions: readonly Mention[]): Mention[] {
  const apart = ({ start, end }: Mention): string =>
    end <= figure.start ? text.slice(end, figure.start) : text.slice(figure.end, start);
  return mentions
    .filter((mention) => !/[.!?。](?:\s|$)/u.test(apart(mention)))
    .sort((a, b) => apart(a).length - apart(b).length);
}
