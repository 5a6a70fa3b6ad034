import { hideDigits } from './patterns';

export const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?';
const YEAR = '(?:19|20)\\d\\d';

/** Neither continues a longer number nor is continued by one. */
const OPEN = '(?<![\\d$€£₹₩¥]|\\d[.,])';
const CLOSE = '(?![\\d%]|[.,]\\d| ?(?:%|percent|k\\b|x\\b))';

export const PERIOD_WORD =
  '(?:(?:trading |calendar |daily |straight |consecutive )?(?:days?|weeks?|months?|years?|quarters?|hours?|minutes?|periods?|bars?|sessions?|candles?|d|w|wk|h|hr|mo|y|yr|min|tagen?|tages|wochen?|monaten?|stunden|d[ií]as?|semanas?|meses|jours?|semaines?|mois|giorni|periodos|périodes|perioden)(?!\\p{L})|일|주|분기|季度|か月|개월|시간|년|월|봉|日|天|周|週|个月|ヶ月|年|月|小时|時間|दिन)';

const INDICATOR = '(?:rsi|atr|ema|sma|ma|bb)';
const USUAL_PERIOD = '(?:9|12|14|20|21|26|50|100|200)';

const FIBONACCI = '(?:(?:23\\.6|38\\.2|50(?:\\.0)?|61\\.8|78\\.6) ?%|0\\.(?:236|382|618|786)\\b)';
const RETRACEMENT = '\\b(?:fib|retracement)';

/** Numbers that name something instead of measuring it. */
const NON_CLAIMS = [
  // Dates and times.
  '\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?Z?)?',
  `${OPEN}\\d{1,2}([/.])\\d{1,2}\\1${YEAR}`,
  `${OPEN}\\d{1,2}:\\d\\d(?::\\d\\d)?`,
  `${OPEN}\\d{1,2}(?:st|nd|rd|th|\\.)? (?:of )?${MONTH}(?:,? ${YEAR}${CLOSE})?`,
  `\\b${MONTH} (?:\\d{1,2}(?:st|nd|rd|th)?${CLOSE}(?:,? ${YEAR}${CLOSE})?|${YEAR}${CLOSE})`,
  `\\b(?:Q[1-4]|H[12]|[FC]Y|fiscal(?: year)?|calendar) ?['’]?(?:${YEAR}|\\d\\d)${CLOSE}`,
  `\\b(?:in|since|seit|desde|during|early|late|mid|until|through|year|the)[ -]${YEAR}s?(?:(?:,| or| and|-) ?${YEAR})?${CLOSE}`,
  `${OPEN}${YEAR}(?:'s| (?:highs?|lows?|peak|top|bottom|crash|rally|cycle|halving|election|(?:bull|bear) (?:run|market)))`,
  `${OPEN}\\d+(?:st|nd|rd|th)\\b`,
  // Periods: "30-day", "7d", "the 20- and 50-day". "3 bars ago" is a claim, and stays.
  `${OPEN}\\d{1,3}-?(?:/| and | or | to |-|–|, )\\d{1,3}[- ]?${PERIOD_WORD}`,
  `${OPEN}\\d{1,4}[- ]?${PERIOD_WORD}(?! (?:ago|back|earlier))`,
  // Indicator settings: "RSI-14", "EMA(50)", "50 EMA", "MACD 12/26/9", "95% VaR".
  `\\b${INDICATOR}(?:-?\\d{1,3}${CLOSE}|\\(\\d{1,3}(?:, ?\\d)?\\))(?:/\\d{2,3}${CLOSE})?`,
  `\\b(?:(?:rsi|atr) \\(?14|(?:ema|sma|ma) \\(?${USUAL_PERIOD})${CLOSE}`,
  `${OPEN}(?:${USUAL_PERIOD}(?:/| and ))?${USUAL_PERIOD}[- ]?(?=${INDICATOR}s?\\b)`,
  `${OPEN}12 ?[/,] ?26 ?[/,] ?9${CLOSE}`,
  `${OPEN}9[59] ?%(?= (?:\\S+ ){0,2}?(?:c?var|confidence|value.at.risk|level|interval))`,
  `(?<=var,? ?(?:at (?:the )?|\\()?)9[59] ?%`,
  `\\b(?:bollinger(?: bands?)?|bb|macd) ?\\(\\d{1,2}(?:, ?\\d{1,2}){1,2}\\)|${OPEN}12/26${CLOSE}`,
  `\\b(?:worst|best) [15] ?%|${OPEN}[15] ?% (?:tail|worst|of (?:the )?(?:days|time))`,
  `${OPEN}[123](?:\\.\\d)?[- ]?(?:σ|sigma|standard deviations?)`,
  `${OPEN}${FIBONACCI}(?<=${RETRACEMENT}.*)|${OPEN}${FIBONACCI}(?=.*${RETRACEMENT})`,
  // Names and scales.
  '\\b(?:S&P|Nasdaq|FTSE|Nifty|Nikkei|Russell|Dow|DAX|CAC|KOSPI|Stoxx|Fortune|CSI|ASX)[ -]?(?:30|40|50|100|200|225|250|300|500|600|1000|2000)\\b(?![.,]\\d)',
  `\\b(?:round|point|layer|form|article|phase|step|top|number|tier|item|note|page|section|rule|exhibit|no\\.)[ -]\\d{1,3}${CLOSE}`,
  '\\b(?:10-[KQ]|[68]-K|[24]0-F|ex-99\\.\\d|13F|10b5-1|24/7)\\b',
  `(?:/ ?|out of )(?:100|10)${CLOSE}`,
  `\\b(?!sub-|mid-|low-|high-|plus-)[a-z]{1,6}-\\d{1,3}(?:\\.\\d)?${CLOSE}(?![ -](?:bill|mill|point))`,
  '\\b\\d+\\.[A-Z]{1,2}\\b',
  '\\d+(?:\\.\\d+)?:1\\b|\\b1:\\d+(?:\\.\\d+)?',
  '^\\s*\\d{1,2}[.)](?= |$)',
  // Fact ids, such as `rsi.14` and `support.1`.
  '\\b[a-z_]{2,}(?:\\.[a-z_]+)*\\.\\d+[a-z]?(?:\\.[a-z_]+)*',
].map((pattern) => new RegExp(pattern, 'giu'));

/** Hides the digits that claim nothing, keeping every position in the text. `names` are the asset's own. */
export function hideNonClaims(text: string, names: readonly string[]): string {
  const unnamed = names
    .filter((name) => /\d/.test(name) && /\p{L}/u.test(name))
    .reduce((rest, name) => rest.replaceAll(name, hideDigits), text);
  return NON_CLAIMS.reduce((rest, pattern) => rest.replace(pattern, hideDigits), unnamed);
}
