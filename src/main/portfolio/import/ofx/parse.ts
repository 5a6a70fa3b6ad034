import { badInput } from '../../../../shared/errors';

/** An aggregate of OFX, with its tags in small letters. A tag that is repeated holds a list. */
export interface Aggregate {
  [tag: string]: string | Aggregate | (string | Aggregate)[] | undefined;
}

const HEAD_CHARS = 4096;

export function isOfx(written: string): boolean {
  return /^\s*(OFXHEADER\s*:|(<[?!][^>]*>\s*)*<OFX>)/i.test(written.slice(0, HEAD_CHARS));
}

/**
 * The library takes time that doubles with each capital of a tag. It also stumbles on what brokers write: a bare `<`
 * or CDATA in a name, and an SGML element that is empty for want of a memo or a ticker.
 */
function tidied(written: string): string {
  const lower = written
    .replaceAll(/<!\[CDATA\[([^<]*?)]]>/g, '$1')
    .replaceAll(/<(?![?!]|\/?[\w.]+ ?\/?>)/g, '&lt;')
    .replaceAll(/<\/?[\w.]+>/g, (tag) => tag.toLowerCase().replaceAll('.', ''))
    .replaceAll(/<[\w.]+ ?\/>/g, '');
  const closed = new Set(lower.match(/(?<=<\/)\w+(?=>)/g));
  return lower
    .replaceAll(/<(\w+)>\s*(?:<\/\1>|(?=<))/g, (found, tag: string) =>
      closed.has(tag) && !found.includes('/') ? found : '',
    )
    .replaceAll(/<(\/?)ofx>/g, '<$1OFX>');
}

export async function parseOfx(written: string, name: string): Promise<Aggregate> {
  const { parseSync } = await import('ofx-js');
  const damaged = badInput(
    `${name} is an OFX file that is cut short or damaged: download it again, or download CSV.`,
  );
  const ends = written.match(/<\/OFX>/gi)?.length ?? 0;
  if (ends > 1) throw badInput(`${name} is several OFX files joined together: import each on its own.`);
  if (ends === 0) throw damaged;
  try {
    return parseSync(tidied(written)).OFX;
  } catch {
    throw damaged;
  }
}

/** The aggregates at the end of a path of tags. */
export function all(from: Aggregate | undefined, ...path: string[]): Aggregate[] {
  let found = from ? [from] : [];
  for (const tag of path)
    found = found.flatMap((one) => [one[tag]].flat().filter((child) => typeof child === 'object'));
  return found;
}

/** The text at the end of a path of tags, or nothing. */
export function text(from: Aggregate | undefined, ...path: string[]): string {
  const value = all(from, ...path.slice(0, -1))[0]?.[path.at(-1) ?? ''];
  return typeof value === 'string' ? value.trim() : '';
}
