/** Not inside a Latin word or a number. Unlike `\b`, it suits accents and scripts that are written without spaces. */
const EDGE = '(?!(?<=[a-zà-öø-ÿ])[a-zà-öø-ÿ]|(?<=\\d[.,]?)\\d|(?<=\\d)[.,]\\d)';

/** Pattern source for any of the alternatives, as whole words. */
export const oneOf = (...lists: string[]): string => `${EDGE}(?:${lists.join('|')})${EDGE}`;

export const anywhere = (...lists: string[]): RegExp => new RegExp(oneOf(...lists), 'iu');
export const opening = (source: string): RegExp => new RegExp(`^ ?(?:${source})`, 'iu');
export const closing = (source: string): RegExp => new RegExp(`(?:${source}) ?$`, 'iu');

export interface Span {
  start: number;
  end: number;
}

const AT_EDGE = new RegExp(EDGE, 'iuy');

/** Finds what `oneOf` would, several times faster: a leading lookaround would be tried at every position. */
export function wholeWords(source: string): (text: string) => Span[] {
  const pattern = new RegExp(`(?:${source})${EDGE}`, 'giu');
  return (text) => {
    const spans: Span[] = [];
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      AT_EDGE.lastIndex = match.index;
      if (AT_EDGE.test(text)) spans.push(spanOf(match));
      else pattern.lastIndex = match.index + 1;
    }
    return spans;
  };
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const spanOf = ({ index, 0: text }: RegExpExecArray): Span => ({
  start: index,
  end: index + text.length,
});

/** Keeps every position in the text. */
export const hideDigits = (text: string): string => text.replace(/\d/g, '#');
