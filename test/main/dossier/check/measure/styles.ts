import { formatValue } from '../../../../../src/shared/figures';

const UNITS = {
  /** 67.4k, 1.25M */
  k: { B: 1e9, M: 1e6, k: 1e3 },
  /** 67.4 thousand */
  words: { ' billion': 1e9, ' million': 1e6, ' thousand': 1e3 },
  mio: { ' Mrd.': 1e9, ' Mio.': 1e6 },
  lakh: { ' crore': 1e7, ' lakh': 1e5 },
  hindi: { ' करोड़': 1e7, ' लाख': 1e5, ' हज़ार': 1e3 },
  /** 6.74만 */
  ko: { 억: 1e8, 만: 1e4 },
  zh: { 亿: 1e8, 万: 1e4 },
};
/** 1억 2,345만, 6万7412 */
const COMPOUNDS = { 'ko-full': ['억 ', '만 '], 'ja-full': ['億', '万'] };
/** 67.412,5 and 67 412,5 and 1,23,456.5 */
const LOCALES = { de: 'de-DE', fr: 'fr-FR', indian: 'en-IN' };
/** Significant digits; `whole` and `tenth` fix the decimals instead, where the value is large enough. */
const DIGITS = { rough: 2, round: 3, long: 7 };
/** No sign, a plus, a typographic minus, no grouping, basis points. */
const FLAGS = ['abs', 'signed', 'minus', 'plain', 'bp', 'whole', 'tenth'];
const KNOWN = [...[UNITS, COMPOUNDS, LOCALES, DIGITS].flatMap(Object.keys), ...FLAGS];

function compound(whole, [hundredMillion, tenThousand]) {
  return [
    [Math.floor(whole / 1e8), hundredMillion],
    [Math.floor(whole / 1e4) % 1e4, tenThousand],
    [whole % 1e4, ''],
  ]
    .map(([count, unit]) => (count ? `${count}${unit}` : ''))
    .join('')
    .trim();
}

function decimalsOf(size, scale, styles, digits) {
  if (digits) return Math.max(0, digits - 1 - Math.floor(Math.log10(size || 1)));
  if (styles.includes('whole') && size >= 3) return 0;
  if (styles.includes('tenth') && size >= 0.3) return 1;
  const usual = formatValue({ value: size, scale: scale === 'amount' ? 'count' : scale });
  return usual.match(/\.(\d+)/)?.[1].length ?? 0;
}

/** A value in the given styles, and the size that a reader would take from it. */
export function write(value, { scale, styles }) {
  const unknown = styles.find((style) => !KNOWN.includes(style));
  if (unknown) throw new Error(`There is no style "${unknown}".`);
  const pick = (table) => table[styles.find((style) => style in table)];
  const size = Math.abs(value);
  const usualUnit = ['', styles.includes('bp') ? 0.01 : 1];
  const [suffix, unit] = Object.entries(pick(UNITS) ?? {}).find(([, step]) => size >= step) ?? usualUnit;
  const digits = pick(DIGITS) ?? (suffix ? 3 : null);
  const decimals = decimalsOf(size / unit, scale, styles, digits);
  const shown = Number(digits ? (size / unit).toPrecision(digits) : (size / unit).toFixed(decimals));
  const number =
    pick(COMPOUNDS) && size >= 1e4
      ? compound(Math.round(shown), pick(COMPOUNDS))
      : shown.toLocaleString(pick(LOCALES) ?? 'en-US', {
          minimumFractionDigits: decimals,
          maximumFractionDigits: decimals,
          useGrouping: !styles.includes('plain'),
        });
  const sign = value < 0 ? (styles.includes('minus') ? '−' : '-') : styles.includes('signed') ? '+' : '';
  return { text: `${styles.includes('abs') ? '' : sign}${number}${suffix}`, size: shown * unit };
}
