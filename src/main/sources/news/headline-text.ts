import { stripVTControlCharacters } from 'node:util';
import { decodeHTML } from 'entities';

const MOST_CHARACTERS = { title: 240, publisher: 60 };
/** But for the joiners, which Persian and emoji need. */
const INVISIBLE = /(?!\u200c|\u200d)\p{Cf}/gu;

/** One line of plain text, with no markup and nothing that could steer a terminal or hide words. */
export function plainLine(text: string, kind: keyof typeof MOST_CHARACTERS): string {
  const most = MOST_CHARACTERS[kind];
  const decoded = decodeHTML(
    text.slice(0, most * 10).replaceAll(/<\/?[a-z]+(?:\s[^<>]*=[^<>]*|\s?\/)?>/g, ''),
  );
  const line = stripVTControlCharacters(decoded)
    .replaceAll(INVISIBLE, '')
    .replaceAll(/[\p{Cc}\s]+/gu, ' ')
    .trim();
  return (line.length > most ? `${line.slice(0, most - 1)}…` : line).toWellFormed();
}

const LONGEST_LINK = 2000;

/** Undefined unless it is an HTTP(S) address. */
export function webLink(link: string | null | undefined): string | undefined {
  const url = URL.parse(link ?? '');
  return url && /^https?:$/.test(url.protocol) && url.href.length <= LONGEST_LINK ? url.href : undefined;
}
