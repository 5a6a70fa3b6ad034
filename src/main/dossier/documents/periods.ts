const ORDINALS = ['first', 'second', 'third', 'fourth'];
const YEAR = String.raw`(?:fiscal(?: year)? |FY ?)?(?:20\d\d|'?\d\d)\b`;
const QUARTER = String.raw`(?:(?:first|second|third|fourth)[- ](?:fiscal )?quarter|Q[1-4]\b)(?:,?(?: of)? ${YEAR})?`;
const PERIOD = new RegExp(
  String.raw`\b(?:${QUARTER}|(?:January|March|April|June|July|September|October|December) quarter|(?:full[- ](?:fiscal )?year|(?:first|second) half)(?:(?: of)? ${YEAR})?|fiscal(?: year)? 20\d\d|(?<=for )(?:the year|20\d\d)\b|FY ?(?:20)?\d\d\b)`,
  'gi',
);

/** The periods that a text names, in its own words, before it turns to one that it compares with. */
export function periodsIn(text: string): string[] {
  const [own = ''] = text.split(/\b(?:from|compared|versus|vs|than|over|above|below|with)\b/i);
  return [...new Set(own.match(PERIOD)?.map((period) => period.toLowerCase()))].map((period) =>
    period.replace(/\b(?:q[1-4]|fy)|\b(?!fi|fourth|sec|third)[a-z](?=[a-z]+ quarter)/g, (start) =>
      start.toUpperCase(),
    ),
  );
}

/** From 1 to 4, for the first quarter that a text names. */
export function quarterIn(text: string): number | null {
  const [, word, digit] =
    /\b(?:(first|second|third|fourth)[- ](?:fiscal )?quarter|Q([1-4])\b)/i.exec(text) ?? [];
  return word ? ORDINALS.indexOf(word.toLowerCase()) + 1 : digit ? Number(digit) : null;
}

export interface Column {
  /** The head without its date, which columns of one length of time share. */
  span: string;
  /** Later is greater, among the columns of one span. */
  order: number;
}

const DATE = /\b[A-Z][a-z]{2,8}\.? \d{1,2}, 20\d\d\b/;

/** Null for a head that gives no time, such as a change. Some companies put the older column first. */
export function columnOf(head: string): Column | null {
  const date = DATE.exec(head)?.[0];
  if (date) return { span: head.replace(date, ''), order: Date.parse(`${date} UTC`) };
  const [dated, quarter = '0', year] =
    /(?:\bQ([1-4])[ -])?(?:\bFY ?|\b(?=20))(?:20)?(\d\d)\b/.exec(head) ?? [];
  if (!dated) return null;
  return {
    span: head.replace(dated, quarter === '0' ? '' : 'quarter'),
    order: Number(year) * 4 + Number(quarter),
  };
}
