import { cellsOf } from '../../../shared/documents/document';
import { isProse, type Line, type Noticed, type OpenedDocument } from './opened-document';

/** The parts of a business can have any name, so the whole company's figures are known by having only these words. */
const GENERAL = new Set(
  `a an the and or of for in on at to by from with as its our we it s this that which now let me turn company inc corporation subsidiaries
  is are was were be been has have had will would came total totaled totalled reported reports achieved posted delivered
  generated announced represents representing reached record continue continues currently following follows reflected
  expect expects expected anticipate anticipates forecast forecasts project projects projected estimated
  outlook guidance targets updated current summarizes table
  revenue revenues sales net gross margin margins profit income loss earnings eps per share shares cents diluted cost costs goods sold
  gaap non adjusted consolidated condensed unaudited group worldwide results
  first second third fourth quarter quarterly q fy fiscal full half year years annual three six nine twelve thirteen
  month months week weeks period ended ending last prior previous same ago over sequentially compared versus vs
  january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec
  million millions billion billions thousands b m dollars euros usd eur number except amount amounts figures percent percentage percentages
  basis points mid point plus minus range between approximately about around respectively
  up down increase increased decrease decreased grew grow growth rose fell decline declined higher lower flat`.split(
    /\s+/,
  ),
);

/** These are general in a heading, but in a sentence "Business revenue" is a segment's. */
const OF_HEADINGS =
  /\b(?:U\.S\. GAAP|business|financials?|highlights|summary|key|selected|data|information|overview|performance|review|statements?|operations|comprehensive)\b/gi;

/** A text up to its first word that might name a part of the business. */
function generalStart(text: string): string {
  const other = [...text.matchAll(/\p{L}+/gu)].find(([word]) => !GENERAL.has(word.toLowerCase()));
  return text.slice(0, other?.index);
}

const nameIn = ({ title }: OpenedDocument): string =>
  /^(.+?):? (?:announces|reports|posts|delivers|results|Q[1-4]|10-[KQ])\b/i.exec(title)?.[1] ?? '';

export const isGeneral = (text: string, document: OpenedDocument): boolean => {
  const rest = text.replace(document.title, '').replace(nameIn(document), '').replace(OF_HEADINGS, '');
  return generalStart(rest) === rest;
};

/** What a line says before it names anything but the company. A release's dateline is skipped. */
export const wholeCompanyWords = ({ text }: Line, document: OpenedDocument): string =>
  generalStart(
    text
      .replace(/^.*(?:\btoday|\((?:NYSE|NASDAQ)[^()]*\),?) (?=reported|announced)/i, '')
      .replace(nameIn(document), ''),
  );

/** False if a heading, a label above it or the sentence before might make the line a segment's. */
export function isUnderWholeCompany(line: Line, document: OpenedDocument): boolean {
  const { lines, kind } = document;
  const lead = lines.find(({ text }) => text.length > 60 && text.endsWith('.'));
  const opening = lines.slice(0, lead?.number ?? 1).flatMap(({ section }) => section?.split(' › ') ?? []);
  const headings = (kind === 'transcript' ? [] : (line.section?.split(' › ') ?? [])).filter(
    (heading) => !opening.includes(heading) && !/^Item \d/.test(heading),
  );
  const label = lines
    .slice(0, line.number - 1)
    .findLast(
      ({ text, heading, section }) =>
        heading === line.heading &&
        section === line.section &&
        kind !== 'transcript' &&
        (isProse(line) ? text.endsWith(':') && text.length < 60 : cellsOf(text).length === 1),
    );
  const previous = lines[line.number - 2];
  if (isProse(line) && previous?.section === line.section && /\b(?:segment|division)\b/i.test(previous.text))
    return false;
  return [...headings, label?.text ?? ''].every((text) => isGeneral(text, document));
}

const RISES = /\b(?:up|increase[ds]?|grew|rose|growth|higher)\b/i;
const FALLS = /\b(?:down|decrease[ds]?|fell|decline[ds]?|lower)\b|\s[-−]\d|\([\d.]+\)? ?%/i;
/** The change that such a sentence names may not be that of its amounts. */
const RESTATED = /^(?=.*\b(?:compared|versus|vs)\b).*\b(?:constant|organic|excluding)/i;

const pointing = (text: string): number => Number(RISES.test(text)) - Number(FALLS.test(text));

/** Which way the line's first figure moved. 0 unless its own clause says so, and the rest does not disagree. */
export function directionOf(line: Line, document: OpenedDocument): Noticed['lean'] {
  const [clause = ''] = wholeCompanyWords(line, document).split(
    /\b(?:gross|net|income|loss|earnings|EPS|costs?|guidance|outlook|as|on|and|(?<!compared )with|(?:growth|increase|decrease|decline)s? in)\b(?<=[$€£%].*)/i,
  );
  const way = pointing(clause);
  return way !== pointing(line.text) || RESTATED.test(line.text) ? 0 : way > 0 ? 1 : way < 0 ? -1 : 0;
}
