import { anywhere, closing, oneOf } from './patterns';
import { breaksClause } from './sentences';
import { FALL, HEDGE, OVER, RISE, UNDER } from './vocabulary';

/**
 * How the words between a name and a figure join them:
 * `plain` by linking words alone ("RSI is now 65"), `tight` by a phrase that ends in one ("RSI hovers at 65"),
 * `near` by a few other words of the same clause.
 */
export type Link = 'plain' | 'tight' | 'near' | null;

const COPULA = 'is|are|was|at|of|bei|von|beträgt|ist|en|de|del|es|est|é|à|[은는이가]|为|是|在|は|が|[:=]';
const LINKING = [
  COPULA,
  HEDGE,
  's|were|now|currently|still|already|only|just|sits?|sitting|stands?|standing|lies|rests?|reads?|reading|prints?',
  'printing|comes? in|came in|running|runs|levels?|line|value|zone|index|rate|ratio|a|an|well|remains?',
  'actually|exactly|really|indeed|presently|has|reached|hit|holds?|holding|stays?',
  'liegt|steht|notiert|达到|está|se sitúa|marca|지수|指数|的|涨跌幅|변동률|수익률|騰落率',
];
const NOT_WORDS = '#+[a-z]?|[^\\p{L}\\p{M};，、]';

const only = (...lists: string[]): ((gap: string) => boolean) => {
  const allowed = new RegExp(`${oneOf(...lists)}|${NOT_WORDS}`, 'giu');
  return (gap) => gap.replace(allowed, '') === '';
};

const isPlain = only(...LINKING);
export const isPlainBound = only(...LINKING, OVER, UNDER);
export const isPlainMove = only(...LINKING, RISE, FALL, 'by');
const ENDS_IN_LINK = closing(`(?:${oneOf(COPULA, 'to|auf|a')}|\\()(?: ?${oneOf(HEDGE, 'just|only')})?`);
const NEW_SUBJECT = anywhere('and|or|as|after|when|where|und|y|और');
const COMPARES = anywhere(OVER, UNDER, 'from|than');
/** "The lower band, at 60,555" and "the second support, 66,670, ..." */
const APPOSITION = /^ ?, (?:(?:now|currently|at|near|around) .{0,16})?$/i;
const MOST_WORDS = 6;
const LONGEST_GAP = 60;

/** From a name to the figure after it. */
export function linkTo(gap: string): Link {
  if (gap.length > LONGEST_GAP) return null;
  if (APPOSITION.test(gap)) return /[a-z]/i.test(gap) ? 'plain' : 'near';
  // An aside in brackets, such as "(12, 26, 9)", does not part them.
  const words = gap.replace(/\([^()]*\)/g, ' ');
  if (breaksClause(words)) return null;
  if (isPlain(words)) return 'plain';
  if (NEW_SUBJECT.test(words) || words.trim().split(' ').length > MOST_WORDS) return null;
  return ENDS_IN_LINK.test(words) && !COMPARES.test(words) ? 'tight' : 'near';
}

const touches = only('levels?|의|的|の|क[ाीे]');
/** "The 243 level (the 50-day EMA)". */
const GLOSS = /^ (?:level |mark |area |zone )?\((?:the|its) $/i;
const leadsToName = only(
  'in|over|on|for|of|across|during|within|this|the|its|a|one|single|past|last|previous|prior|trailing|than|so far',
  RISE,
  FALL,
  'return|change|move|higher|lower|coins|contracts|normal|average|usual',
  'en|la|el|los|últim[oa]s?|im|der|den|letzten|sur',
);

/** From a figure to the name after it: "the 53,000 support" is `plain`, "8.5% over the past week" is `near`. */
export function linkFrom(gap: string): Link {
  if (gap.length > LONGEST_GAP || /[,:|/<>=)]/.test(gap) || breaksClause(gap)) return null;
  return touches(gap) || GLOSS.test(gap) ? 'plain' : leadsToName(gap) ? 'near' : null;
}

const isListing = only('and|or|to|then|und|bis|y|a|और|[와과및和与至と、，]|-');

/** Whether only "and", "to" or a comma stands between two names or two figures. */
export const joinsList = (gap: string): boolean => !/[(:|=<>]|^ ?$/.test(gap) && isListing(gap);
