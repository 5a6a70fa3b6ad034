import type { Figure } from './find-figures';
import { anywhere, closing, oneOf, opening } from './patterns';
import { excerpt, firstClause, lastClause } from './sentences';
import { FALL, HEDGE, HIGHER, LOWER, OVER, PROPOSAL, RISE, UNDER } from './vocabulary';

export type Direction = -1 | 0 | 1;

/** What the words around a figure say about it. */
export interface Wording {
  /** The words of its clause before it, and after it. */
  lead: string;
  tail: string;
  /** "About", "nearly": a looser match will do. */
  hedged: boolean;
  /** "Above 70" claims a bound, not a value. */
  bound: 'over' | 'under' | null;
  /** "Up 5%", "a 5% drop", "5% below"; 0 when unsaid. */
  direction: Direction;
  /** A stop, a target or the speaker's own confidence: never a claim about the market. */
  proposal: boolean;
  /** Inside an "if" or a "could": a claim only where it gives a named fact's value. */
  hypothetical: boolean;
  /** The sentence has looked ahead by the end of this clause, so a rough figure may be a projection. */
  outlook: boolean;
}

const REACH = 100;

const FILLER = `(?: ?${oneOf(HEDGE, 'the|an?|its|just|by|only|another|further|key|psychological|um|un|el|了|达')}){0,3}`;
const before = (words: string): RegExp => closing(`${oneOf(words)}${FILLER}`);

const HEDGED = closing(`${oneOf(HEDGE)}(?: the| an?)?`);
const [OVER_BEFORE, UNDER_BEFORE] = [before(OVER), before(UNDER)];

/** "Fell a brutal 5%" has a direction; "fell to 5%" has none. */
const moved = (words: string, state: string): RegExp =>
  closing(
    `${oneOf(words)}(?: an? \\p{L}+| \\p{L}+ly)?(?: ?${oneOf('of|by|del?|von|more than|over|[:(]')})?${FILLER}|${oneOf(words)}(?: their| its| the)? \\p{L}+ by|${oneOf(state)}(?: at| ?\\()?`,
  );
const [ROSE, FELL] = [moved(RISE, 'positive|higher by'), moved(FALL, 'negative|lower by')];

const NOT_A_PLACE =
  '(?! (?:the |a )?(?:past|last|next|week|month|day|year|same|#+[- ]?d\\b|\\S+[- ](?:hour|day|session|bar|week|month|quarter|year)s\\b))';
const after = (moves: string, places: string): RegExp =>
  opening(
    `(?:(?:weekly|monthly|daily|price|#+-day|की) )?${oneOf(moves)}|(?:points? )?${oneOf(places)}(?:(?<!over)|${NOT_A_PLACE})`,
  );
const [RISE_AFTER, FALL_AFTER] = [after(RISE, HIGHER), after(FALL, LOWER)];

const PROPOSAL_BEFORE = closing(
  `${oneOf(PROPOSAL)}[^\\d]{0,32}|${oneOf('risk(?:ing)?')}(?<!at.risk)(?: no| at| up to)?(?: more than| most)?${FILLER}`,
);
const PROPOSAL_AFTER = opening(
  `(?:(?:price|profit|upside|downside|trailing|long|short) )?${oneOf(
    PROPOSAL,
    'position|chance|probability|of (?:my |our |the |your )?(?:capital|portfolio|account|position)|confident|conviction|sure|reward|risk[-/]',
  )}(?![: ]*(?:at |of )?[$\\d])`,
);

const HYPOTHETICAL = anywhere(
  'if|unless|until|once|should|would(?! (?:argue|note|say|add that))|could|might|(?<!(?:in|since|from|to|of|#) )may(?! #)|will|expect(?!ed shortfall)\\w*|towards?',
  "(?:i|we)['’](?:d|ll)|(?:upside|downside|base|best|worst)[- ]case|scenario|forecast\\w*|project\\w+|anticipat\\w+|potential(?=(?: \\S+){0,4} ?$)",
  'room (?:to|for)|path to|opens? (?:up|the)|aim\\w*|look(?:ing)? for|wait(?:ing)? for|needs? to|suggest|recommend|propose',
  '(?:buy|sell|add|exit|enter|short|accumulate) (?:at|near|around|above|below|on|between)',
  'a (?:daily |weekly |sustained |clean |decisive )?(?:close|break|breakout|breakdown|move|drop|fall|push|dip|pullback|retest) (?:back )?(?:above|below|under|over|through|to)',
  'wenn|falls(?= d[eia])|sollte|könnte|si|podría|如果|若|もし|만약|अगर|यदि',
);
const HYPOTHETICAL_AFTER = /^.{0,24}?(?:\b(?:would|could|will)\b|[하되으지]면|[れけ]ば|たら)/iu;

const POSSIBLE_AFTER =
  /^[^\d]{0,24}? (?:is|looks|seems) (?:plausible|possible|likely|next|in play|on the table)/i;
const OUTLOOK = anywhere(
  PROPOSAL,
  'potential|plausible|possible|likely|next|upside|downside|horizon|can|risks?(?= an? )',
);

const looksAhead = (sentence: string): boolean => HYPOTHETICAL.test(sentence) || OUTLOOK.test(sentence);

function directionOf(lead: string, tail: string, { written }: Figure): Direction {
  if (written === 'multiple' || written === 'bars') return 0;
  const side = (up: boolean, down: boolean): Direction => (up === down ? 0 : up ? 1 : -1);
  return side(RISE_AFTER.test(tail), FALL_AFTER.test(tail)) || side(ROSE.test(lead), FELL.test(lead));
}

export function readWording(text: string, figure: Figure): Wording {
  const lead = lastClause(excerpt(text, figure.start - REACH, figure.start));
  const tail = firstClause(excerpt(text, figure.end, figure.end + REACH));
  const bound = OVER_BEFORE.test(lead) ? 'over' : UNDER_BEFORE.test(lead) ? 'under' : null;
  return {
    lead,
    tail,
    hedged: HEDGED.test(lead),
    bound,
    direction: directionOf(lead, tail, figure),
    proposal: PROPOSAL_BEFORE.test(lead) || PROPOSAL_AFTER.test(tail),
    outlook: looksAhead(text.slice(0, figure.end) + tail),
    hypothetical:
      HYPOTHETICAL.test(lead) ||
      POSSIBLE_AFTER.test(tail) ||
      (bound !== null && HYPOTHETICAL_AFTER.test(tail)),
  };
}
