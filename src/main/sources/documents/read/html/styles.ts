/** How an element's text looks, as far as it tells a heading from prose. */
export interface Look {
  /** In points. */
  size: number;
  isBold: boolean;
  isItalic: boolean;
  isUnderlined: boolean;
  isRaised: boolean;
}

export const PLAIN: Look = { size: 10, isBold: false, isItalic: false, isUnderlined: false, isRaised: false };

type Attributes = Record<string, string | undefined>;

const UNREAD = new Set(
  'script style noscript template svg iframe object select button textarea nav footer aside dialog ix:header type sequence filename description'.split(
    ' ',
  ),
);
const HIDDEN = /display:\s*none|visibility:\s*hidden|(?:font-size|opacity):\s*0(?:p[xt]|em|%)?\s*(?:;|!|$)/i;

/** Whether nothing inside the element is the document's own visible text. */
export function isUnread(tag: string, { style = '', hidden, role = '' }: Attributes): boolean {
  return (
    UNREAD.has(tag) ||
    hidden !== undefined ||
    HIDDEN.test(style) ||
    /^(?:navigation|banner|contentinfo)$/.test(role)
  );
}

export function lookOf(tag: string, { style = '' }: Attributes, outer: Look): Look {
  const level = /^h([1-6])$/.exec(tag)?.[1];
  const [, size, unit] = /font(?:-size)?:[^;]{0,40}?([\d.]{1,8})(pt|px)/i.exec(style) ?? [];
  const weight = /font(?:-weight)?:\s*(?:italic )?(bold|normal|\d00)\b/i.exec(style)?.[1];
  return {
    size: level ? 20 - Number(level) : size ? Number(size) * (unit === 'px' ? 0.75 : 1) : outer.size,
    isBold: weight
      ? /bold|[6-9]00/i.test(weight)
      : outer.isBold || !!level || tag === 'b' || tag === 'strong',
    isItalic: outer.isItalic || tag === 'i' || tag === 'em' || /font(?:-style)?:\s*italic/i.test(style),
    isUnderlined: outer.isUnderlined || tag === 'u' || /text-decoration:\s*underline/i.test(style),
    isRaised:
      outer.isRaised ||
      tag === 'sup' ||
      /vertical-align:\s*super|position:\s*relative;\s*top:\s*-/i.test(style),
  };
}

export function emphasisOf({ size, isBold, isItalic, isUnderlined }: Look): number {
  if (!isBold && !isItalic && !isUnderlined) return 0;
  return Math.round(size) * 10 + (isBold ? 6 : 0) + (isItalic ? 0 : 2);
}
