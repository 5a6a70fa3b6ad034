import type { Figure } from './find-figures';

/** What the words around a figure say about it. */
export interface Wording {
  /** "About", "nearly": a looser match will do. */
  hedged: boolean;
  /** "Above 70" claims a bound, not a value. */
  bound: 'over' | 'under' | null;
  /** "Up 5%", "a 5% drop"; 0 when unsaid. */
  direction: -1 | 0 | 1;
  /** A stop, a target or the speaker's own confidence: never a claim about the market. */
  proposal: boolean;
  /** Inside an "if" or a "could": a claim only where it gives a named fact's value. */
  hypothetical: boolean;
}

const HEDGE =
  '(?:about|around|roughly|approx(?:imately|\\.)?|near(?:ly)?|almost|some|circa|close to|etwa|rund|약|约|[~≈])';
const HEDGED = new RegExp(`${HEDGE} ?(?:the |an? )?$`, 'iu');
const FILLER = `(?: ?(?:${HEDGE}|the|an?|its|just|by|only|another|a further|key|psychological))* ?$`;
const before = (words: string): RegExp => new RegExp(`(?:${words})${FILLER}`, 'iu');

const OVER = before(
  '\\b(?:above|over|more than|greater than|higher than|beyond|past|exceed(?:s|ing|ed)?|at least|north of|über)|>=?|≥',
);
const UNDER = before(
  '\\b(?:below|under|beneath|less than|lower than|at most|within|shy of|short of|south of|unter|sub-)|<=?|≤',
);

const UP_WORDS =
  'up|rose|risen|gain(?:ed|s|ing)?|climb(?:ed|s|ing)?|rall(?:y|ied)|surged?|jump(?:ed)?|rise|increased?|advanced?|added|plus|positive';
const DOWN_WORDS =
  'down|fell|fallen|fall|lost|loss|drop(?:ped)?|declined?|slid|slipped|shed|plunged?|sank|tumbled?|slump(?:ed)?|decreased?|minus|negative';
const UP_BEFORE = before(`\\b(?:${UP_WORDS})(?: of)?(?: (?:more than|over))?`);
const DOWN_BEFORE = before(`\\b(?:${DOWN_WORDS})(?: of)?(?: (?:more than|over))?`);
const UP_AFTER =
  /^ ?(?:(?:weekly|monthly|daily) )?(?:(?:gain|rise|rally|jump|surge|increase|advance|higher|above)\b|상승|上涨)/iu;
const DOWN_AFTER =
  /^ ?(?:(?:weekly|monthly|daily) )?(?:(?:loss|drop|fall|decline|slide|plunge|slump|lower|below|under|beneath)\b|하락|下跌)/iu;

const PROPOSAL_WORDS =
  'stops?(?:[- ]loss)?|targets?|targeting|entry|take[- ]profits?|objective|(?:my|our) (?:confidence|conviction|position|size)|confidence|probability|chance|odds|position size|allocat\\w+|threshold|limit|kursziel|objetivo';
const PROPOSAL_BEFORE = new RegExp(
  `(?:\\b(?:${PROPOSAL_WORDS})\\b|목표가?|손절가?|目标价?|止损)[^\\d,;]{0,32}$`,
  'iu',
);
const PROPOSAL_AFTER = new RegExp(
  `^ (?:price |profit |upside |downside )?(?:${PROPOSAL_WORDS}|position|of (?:my |the )?(?:capital|portfolio)|confident|upside|downside)\\b`,
  'iu',
);

const HYPOTHETICAL =
  /\b(?:if|unless|until|once|should|would|could|might|may|will|expect\w*|towards?|room (?:to|for)|path to|opens?|aim\w*|look(?:ing)? for|wait(?:ing)? for|needs? to|(?:buy|sell|add|exit|enter|short) (?:at|near|above|below|on)|a (?:daily |weekly |sustained |clean )?(?:close|break|breakout|breakdown|move|drop|fall|push|dip|pullback|retest) (?:back )?(?:above|below|under|over|through|to|of))\b/iu;
const HYPOTHETICAL_AFTER = /^[^,;]{0,24}?\b(?:would|could|will)\b/iu;

/** The text from the last break between clauses up to `position`. */
function clauseBefore(text: string, position: number): string {
  return (
    text
      .slice(0, position)
      .split(/[.!?](?:\s|$)|[;:,] | (?:but|while|whereas|because|so) /u)
      .at(-1) ?? ''
  );
}

export function readWording(text: string, figure: Figure): Wording {
  const lead = clauseBefore(text, figure.start);
  const tail = text.slice(figure.end);
  const bound = OVER.test(lead) ? 'over' : UNDER.test(lead) ? 'under' : null;
  const moves = figure.written !== 'multiple' && figure.written !== 'bars';
  const up = UP_BEFORE.test(lead) || (figure.written === 'percent' && UP_AFTER.test(tail));
  const down = DOWN_BEFORE.test(lead) || (figure.written === 'percent' && DOWN_AFTER.test(tail));
  return {
    hedged: HEDGED.test(lead),
    bound,
    direction: !moves || up === down ? 0 : up ? 1 : -1,
    proposal: PROPOSAL_BEFORE.test(lead) || PROPOSAL_AFTER.test(tail),
    hypothetical: HYPOTHETICAL.test(lead) || (bound !== null && HYPOTHETICAL_AFTER.test(tail)),
  };
}
