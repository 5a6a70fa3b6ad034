import { decodeHTML } from 'entities';

const MOST_CHARACTERS = { title: 240, publisher: 60 };

/** One line of plain text, with no markup and nothing that could steer a terminal or hide words. */
export function plainLine(text: string, kind: keyof typeof MOST_CHARACTERS): string {
  const most = MOST_CHARACTERS[kind];
  const line = decodeHTML(text.slice(0, most * 10).replaceAll(/<\/?[a-z]+(?:\s[^<>]*=[^<>]*|\s?\/)?>/g, ''))
    .replaceAll(/\p{Cf}/gu, '')
    .replaceAll(/[\p{Cc}\s]+/gu, ' ')
    .trim();
  return (line.length > most ? `${line.slice(0, most - 1)}…` : line).toWellFormed();
}
