import { PERIOD_WORD } from './non-claims';

/** What the text says that a number measures. `plain` has no unit; `money` has a currency. */
export type Written = 'plain' | 'money' | 'percent' | 'points' | 'multiple' | 'atrs' | 'bars';

export interface Reading {
  /** Without its sign. */
  size: number;
  /** The value of the last digit that carries information. */
  step: number;
}

export interface Figure {
  start: number;
  end: number;
  written: Written;
  /** `1.234` has two: one for each decimal mark. */
  readings: Reading[];
  /** 0 when no sign is written. */
  sign: -1 | 0 | 1;
}

const MULTIPLIERS: Record<string, number> = {
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  mn: 1e6,
  mm: 1e6,
  mio: 1e6,
  million: 1e6,
  millionen: 1e6,
  millones: 1e6,
  b: 1e9,
  bn: 1e9,
  mrd: 1e9,
  billion: 1e9,
  t: 1e12,
  tn: 1e12,
  trillion: 1e12,
  lakh: 1e5,
  lac: 1e5,
  हज़ार: 1e3,
  हजार: 1e3,
  लाख: 1e5,
  crore: 1e7,
  cr: 1e7,
  करोड़: 1e7,
  백: 1e2,
  천: 1e3,
  千: 1e3,
  만: 1e4,
  万: 1e4,
  萬: 1e4,
  백만: 1e6,
  천만: 1e7,
  억: 1e8,
  亿: 1e8,
  億: 1e8,
  조: 1e12,
  兆: 1e12,
};

const GROUP_SPACE = "[ '’\\u00a0\\u202f]";
const NUMBER = `(?:\\d{1,3}(?:${GROUP_SPACE}\\d{3})+(?![\\d#])(?:[.,]\\d+)?|\\d+(?:[.,]\\d+)*(?:e-\\d{1,2})?|\\.\\d+)`;
const MYRIAD = '(?:천만|백만|[백천만억조千万萬亿億兆])';
const WORD_MULTIPLIER =
  '(?:[- ]?(?:thousand|million(?:en)?|millones|billion|trillion|lakh|lac|crore|हज़ार|हजार|लाख|करोड़|mio|mrd|mn|bn|tn|cr|k)s?|mm|[mbt]| [MB])(?![a-z])';
/** `1억 2,345만 6,000` is one figure. */
const AMOUNT = `${NUMBER} ?${MYRIAD}(?: ?${NUMBER} ?${MYRIAD})*(?: ?\\d,?\\d{2,3}(?![\\d%#]|[.,]\\d))?|${NUMBER}(?:${WORD_MULTIPLIER})?`;
const AMOUNT_PART = new RegExp(`(${NUMBER})[- ]?([\\p{L}\\p{M}]*)`, 'giu');
const SYMBOL = '(?:US\\$|[$€£₹₩¥]|Rs\\.? ?)';

const UNITS: [Written, RegExp, factor?: number][] = [
  ['points', /^[- ]?(?:(?:percentage[- ])?points?|p?pts?|pp|%p)\b/iu],
  ['percent', /^[- ]?(?:basis[- ]points?|bps?\b)/iu, 0.01],
  ['percent', /^[ \u00a0\u202f]?(?:[%％]|per ?cent|pct\b|prozent|por ciento|pour cent|퍼센트|प्रतिशत)/iu],
  ['atrs', /^[- ]?(?:(?:x|×|times) (?:the |its )?)?(?:ATRs?|average true ranges?)\b(?![-(]?#)/iu],
  ['multiple', /^ ?(?:x\b|×|times\b|-?fold\b|배|倍|-?fache|veces|fois|गुना)/iu],
  ['bars', new RegExp(`^[- ]?${PERIOD_WORD}(?= (?:ago|back|earlier))`, 'iu')],
];
const CURRENCY_AFTER =
  /^ ?(?:USD[TC]?|EUR|GBP|KRW|INR|JPY|dollars?|won|rupees?|euros?|dólares|[€$](?! ?\d)|원|달러|円|ドル|元|美元|रुपये)(?![a-z])/iu;

const FIGURE = new RegExp(
  `(?<![A-Za-z\\d#_]|\\d[.,])(?<sign>(?<![%)/])[-−–+])?(?<symbol>${SYMBOL})?(?<late>[-−])?(?<amount>${AMOUNT})`,
  'giu',
);

function readDigits(digits: string, decimalMark: '.' | ','): Reading | null {
  const [mantissa = '', exponent = '0'] = digits.toLowerCase().split('e');
  const [whole = '', fraction, extra] = mantissa.split(decimalMark);
  const grouped = /^(?:\d*|[1-9]\d{0,2}(?:\D\d{2,3})*\D\d{3})$/.test(whole);
  if (!grouped || extra !== undefined || /\D/.test(fraction ?? '')) return null;
  const bare = whole.replace(/\D/g, '');
  const zeros = /0*$/.exec(bare)?.[0].length ?? 0;
  const step = 10 ** ((fraction ? -fraction.length : Math.min(zeros, bare.length - 1)) + Number(exponent));
  return { size: Number(`${bare || '0'}.${fraction ?? '0'}e${exponent}`), step };
}

/** The sum of the amount's parts, under one decimal mark. */
function readAmount(amount: string, decimalMark: '.' | ','): Reading | null {
  let total: Reading = { size: 0, step: 1 };
  let pending = 0;
  for (const [, digits = '', word = ''] of amount.matchAll(AMOUNT_PART)) {
    const part = readDigits(digits, decimalMark);
    if (!part) return null;
    const factor = MULTIPLIERS[word.toLowerCase().replace(/s$/, '')] ?? 1;
    // In `2천 5백만` and `2천 500만` the thousands belong to the 만 that follows them.
    const myriad = factor >= 1e4 ? 10 ** (4 * Math.floor(Math.log10(factor) / 4)) : 1;
    total = { size: total.size + pending * (myriad - 1) + part.size * factor, step: part.step * factor };
    pending = factor < 1e4 ? pending + part.size * factor : 0;
  }
  return total;
}

/** In "70-71%" and "$42 to $44 billion" the first figure has the unit and the multiplier of the second. */
function asRangeStart(first: Figure, last: Figure | undefined, text: string): Figure {
  const [from, to] = [first, last].map((figure) => (figure ? text.slice(figure.start, figure.end) : ''));
  const gap = text.slice(first.end, last?.start);
  const isRange =
    /^(?: ?[-–] ?| to )$/.test(gap) || (gap === ' and ' && /between $/i.test(text.slice(0, first.start)));
  if (
    !last ||
    !isRange ||
    !/\d$/.test(from ?? '') ||
    (first.written === 'money' && /percent|points/.test(last.written))
  )
    return first;
  const digits = Number(/[\d,.]+/.exec(to ?? '')?.[0].replaceAll(',', ''));
  const factor = 10 ** Math.round(Math.log10((last.readings[0]?.size ?? 0) / digits));
  const share = (first.readings[0]?.size ?? 0) / digits;
  if (!(share > 0.2 && share < 5 && factor > 0)) return first;
  const readings = first.readings.map(({ size, step }) => ({ size: size * factor, step: step * factor }));
  return { ...first, readings, written: first.written === 'plain' ? last.written : first.written };
}

/** The numbers of a text whose non-claims are hidden, with their units. */
export function findFigures(text: string): Figure[] {
  const figures: Figure[] = [];
  for (const match of text.matchAll(FIGURE)) {
    const { sign, symbol, late, amount = '' } = match.groups ?? {};
    const amountEnd = match.index + match[0].length;
    const rest = text.slice(amountEnd);
    const [unit, unitPattern, factor = 1] = UNITS.find(([, pattern]) => pattern.test(rest)) ?? [];
    const isMoney = symbol !== undefined || CURRENCY_AFTER.test(rest);
    // Letters run on in a name or an id, such as `5G` and `3a`.
    if (!unit && !isMoney && /^[A-Za-z#]/.test(rest)) continue;
    const readings = (/[.,]/.test(amount) ? (['.', ','] as const) : (['.'] as const))
      .flatMap((mark) => readAmount(amount, mark) ?? [])
      .map(({ size, step }) => ({ size: size * factor, step: step * factor }));
    if (readings.length === 0) continue;
    const written = sign ?? late;
    figures.push({
      start: match.index,
      end: amountEnd + (unit === 'atrs' ? 0 : ((unitPattern ?? CURRENCY_AFTER).exec(rest)?.[0].length ?? 0)),
      written: unit ?? (isMoney ? 'money' : 'plain'),
      readings,
      sign: written === undefined ? 0 : written === '+' ? 1 : -1,
    });
  }
  return figures.map((figure, at) => asRangeStart(figure, figures[at + 1], text));
}
