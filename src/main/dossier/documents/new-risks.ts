import {
  inQuotes,
  isProse,
  isQuotable,
  type Line,
  type Noticed,
  type OpenedDocument,
} from './opened-document';

const riskFactors = ({ lines }: OpenedDocument): Line[] =>
  lines.filter((line) => isProse(line) && /^Item (?:1A|3)\b.*\bRisk Factors\b/i.test(line.section ?? ''));

/** Runs of three words. Figures are left out, so that a sentence which only moves on a year is not new. */
function phrasesOf({ text }: Line): string[] {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  return words.slice(2).map((word, index) => `${words[index]} ${words[index + 1]} ${word}`);
}

/** With fewer sentences than this, last year's section was not read whole, and everything would look new. */
const FEWEST_SENTENCES = 10;
const FEWEST_PHRASES = 10;
/** A sentence is new when at most this share of its phrases stood anywhere in last year's report. */
const MOST_KNOWN = 0.25;
const MOST_SHOWN = 2;
/** A shorter opening names the risk, and leaves it to the next sentence to say what it is. */
const TOO_BRIEF = 110;
/** Such a sentence leans on the one before it. */
const CONTINUES =
  /^(?:These|This|Such|Those|They|It|That|As a result|For example|However|Additionally|In addition|Further)\b/;

/** The longest stretches of the risk factors that last year's report did not have, each by its opening sentence. */
export function newRisksOf(latest: OpenedDocument, before: OpenedDocument): Noticed[] {
  if (riskFactors(before).length < FEWEST_SENTENCES) return [];
  const known = new Set(before.lines.filter(isProse).flatMap(phrasesOf));
  const stretches: Line[][] = [];
  for (const line of riskFactors(latest)) {
    const phrases = phrasesOf(line);
    if (
      phrases.length < FEWEST_PHRASES ||
      phrases.filter((phrase) => known.has(phrase)).length > phrases.length * MOST_KNOWN
    )
      continue;
    const last = stretches.at(-1);
    // A short or reworded sentence does not end a stretch.
    if (last && line.number - (last.at(-1)?.number ?? 0) <= 2) last.push(line);
    else stretches.push([line]);
  }
  return stretches
    .sort((a, b) => b.length - a.length)
    .flatMap((stretch) => stretch.find((line) => isQuotable(line) && !CONTINUES.test(line.text)) ?? [])
    .slice(0, MOST_SHOWN)
    .map((line) => {
      const next = latest.lines[line.number];
      const lines = next && line.text.length < TOO_BRIEF && isQuotable(next) ? [line, next] : [line];
      const words = inQuotes(lines.map(({ text }) => text).join(' '));
      return {
        topic: 'new-risk',
        text: `New in the risk factors since last year's report: ${words}`,
        lines,
        lean: -1,
      };
    });
}
