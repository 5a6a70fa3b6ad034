/** What stood in one pair of square brackets: `[d2.417, rsi.14]` or `[=152/price.close]`. */
export interface Tag {
  /** Where it stood in the text that is left. */
  at: number;
  ids: string[];
  formula: string | null;
}

const BRACKETS = /[ \t]?\[([^[\]\n]{1,400})\]/g;
const ID = /^[a-z][a-z\d]*(?:[._][\w-]+)+$/;
const RUN = /^(d\d+)\.(\d+) ?[-–] ?(?:\1\.)?(\d+)$/;
const LONGEST_RUN = 20;

/** `d2.417-419` stands for three passages. A run that is backward or too long stays as it is, and names nothing. */
export function idsIn(written: string): string[] {
  const [, document, first, last] = RUN.exec(written) ?? [];
  const length = Number(last) - Number(first) + 1;
  return length >= 1 && length <= LONGEST_RUN
    ? Array.from({ length }, (_, step) => `${document}.${Number(first) + step}`)
    : [written];
}

function readTag(inside: string, isFact: (id: string) => boolean): Omit<Tag, 'at'> | null {
  const [list = '', formula = null] = inside.split(/=(.*)/);
  if (formula !== null && !/(?:^|[,;]) *$/.test(list)) return null;
  const ids = list.split(/[,;]/).flatMap((part) => (part.trim() ? idsIn(part.trim()) : []));
  const isTag = (ids.length > 0 || formula !== null) && ids.every((id) => isFact(id) || ID.test(id));
  return isTag ? { ids, formula } : null;
}

/** Takes the citations and formulas out of a text. Other brackets, such as `[sic]`, stay. */
export function readTags(written: string, isFact: (id: string) => boolean): { text: string; tags: Tag[] } {
  const tags: Tag[] = [];
  let [text, from] = ['', 0];
  for (const { 0: whole, 1: inside = '', index } of written.matchAll(BRACKETS)) {
    const tag = readTag(inside, isFact);
    if (!tag) continue;
    const between = written.slice(from, index);
    // The comma of `[a], [b]` goes with them.
    if (tags.length === 0 || !/^[,;]$/.test(between)) text += text ? between : between.trimStart();
    from = index + whole.length;
    tags.push({ ...tag, at: text.length });
    if (text && whole[0] !== '[' && /[\p{L}\p{N}]/u.test(written.charAt(from))) text += ' ';
  }
  const rest = written.slice(from);
  if (tags.length === 0) return { text: written, tags };
  // "It fell. [d2.417]." would end in two stops.
  return {
    text: text ? text + (/[.!?]$/.test(text) ? rest.replace(/^\./, '') : rest) : rest.trimStart(),
    tags,
  };
}
