const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

const LONGEST_PASSAGE = 900;
/** The segmenter copies its whole input for each sentence, so a long text goes to it in parts. */
const LONGEST_PART = 10_000;

/** These never end a sentence. A lone capital is an initial. */
const LEADS_ON =
  /(?:^|[\s(“"])(?:Mr|Mrs|Ms|Messrs|Dr|Prof|St|vs?|e\.g|i\.e|approx|cf|[A-Z])\.$|^\(?\w{1,2}[.)]$/;
const BEFORE_NUMBER = /\b(?:Nos?|Sec|Art|Fig|Vol|pp?|Rs|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.$/i;
/** These end one only if the next word is of the kind that starts one. */
const MAY_END = /(?:\b(?:Inc|Corp|Co|Ltd|Cos|Bros|Jr|Sr|etc|al|plc)|\b(?:\p{L}\.)+\p{L}|Yahoo)[.!]$/iu;
const OPENER =
  /^(?:The|This|These|Those|That|We|Our|It|Its|In|As|If|A|An|For|On|At|Any|Such|However|There|They|He|She|I|But|And|During|Although|While|Under|Additionally|See|Refer)\b/;
/** The number of an Item or a Note, and what its title looks like when one follows. */
const PART = /\b(?:Item|Note) \d\d?[A-C]?\.$/;
const TITLE = /^(?:[^“]*”|\p{Lu}[^\s"]+(?:"| \p{Lu}| for\b))/u;

function runsOn(before: string, next: string): boolean {
  const end = before.slice(-20);
  if (BEFORE_NUMBER.test(end) && /^\d/.test(next)) return true;
  if (PART.test(end)) return TITLE.test(next) && !OPENER.test(next);
  if (MAY_END.test(end) || /\b(?:Class|Series|Customer|Exhibit|Part) [A-Z]\.$/.test(end))
    return !OPENER.test(next);
  return LEADS_ON.test(end);
}

/** Cuts after a sentence, a clause or a word, whichever is first found in the second half. */
export function cutToLength(text: string, longest: number = LONGEST_PASSAGE): string[] {
  const parts: string[] = [];
  let from = 0;
  while (text.length - from > longest) {
    const part = text.slice(from, from + longest);
    const cuts = ['. ', '; ', ', ', ' '].map((mark) => part.lastIndexOf(mark) + mark.length);
    const length = cuts.find((cut) => cut > longest / 2) ?? longest;
    parts.push(part.slice(0, length).trim());
    from += length;
  }
  return [...parts, text.slice(from)];
}

export function sentencesOf(paragraph: string): string[] {
  const sentences: string[] = [];
  for (const part of cutToLength(paragraph, LONGEST_PART)) {
    let sentence = '';
    for (const { segment } of segmenter.segment(part)) {
      if (sentence && /\s$/.test(sentence) && !runsOn(sentence.trimEnd(), segment)) {
        sentences.push(sentence.trim());
        sentence = '';
      }
      sentence += segment;
    }
    sentences.push(sentence.trim());
  }
  return sentences.filter(Boolean).flatMap((sentence) => cutToLength(sentence));
}
