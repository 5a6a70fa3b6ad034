export type Colours = Record<
  'up' | 'down' | 'text' | 'muted' | 'line' | 'accent' | 'warn' | 'violet' | 'surface',
  string
>;

/** The canvas can't use CSS variables, so it reads their values. They are all six-digit hex, which takes an alpha. */
export function readColours(): Colours {
  const style = getComputedStyle(document.documentElement);
  const read = (name: string): string =>
    style
      .getPropertyValue(`--${name}`)
      .trim()
      .replace(/^#(\w)(\w)(\w)$/, '#$1$1$2$2$3$3');
  return {
    up: read('up'),
    down: read('down'),
    text: read('text'),
    muted: read('muted'),
    line: read('line'),
    accent: read('accent'),
    warn: read('warn'),
    violet: read('violet'),
    surface: read('surface'),
  };
}
