import { wholeWords } from './patterns';
import type { Subject } from './subjects';

const YEAR = "(?:52[- ]?w(?:eek)?|(?:one|1)[- ]year|12[- ]month|year(?:ly|['’]s)?|annual)[- ]";
const PE = 'p/e(?: ratio| multiple)?|price[- ]to[- ]earnings|kgv|市盈率|주가수익비율';
const DUE = '(?: (?:are|is|due|report|call|date|release|coming|expected|scheduled|just|only|about|in))+';
const EARLIER = '(?:ago|earlier|before|prior)';

/** Traders' words for the specialists' facts, where they differ from the facts' labels. */
const NAMES: [words: string, ids: RegExp][] = [
  [`${YEAR}(?:high|peak|top)`, /^year\.high$/],
  [`${YEAR}(?:low|trough|bottom)`, /^year\.low$/],
  ['r²|r\\^2|r[- ]squared', /^trend\.\w+\.fit$/],
  [
    'revenues?|(?<!insider )sales|top[- ]line|umsatz|ingresos|receita|매출액?|营收|売上高?',
    /^company\.revenue(_growth)?$/,
  ],
  ['net (?:income|profit)(?! margin)|earn(?:ed|s)|nettogewinn|순이익|净利润|純利益', /^company\.net_income$/],
  [
    '(?:net |profit )+margins?|nettomarge|margen neto|marge nette|순이익률|净利润?率|純利益率',
    /^company\.margin$/,
  ],
  [`${PE}|(?<=\\d(?:x|×| times) )(?:trailing )?earnings`, /^company\.pe$/],
  [`(?:peers?(?: median)? |同行|同业)(?:${PE})`, /^peers\.pe$/],
  [
    `(?<=(?:earnings|results|report)${DUE} \\d+ )days?|(?<=\\d )days? (?:to|until|before) (?:the next )?earnings`,
    /^earnings\.days$/,
  ],
  ['days? to cover', /^short\.days$/],
  ['shares (?:are )?(?:sold |held )?short|shorted shares', /^short\.shares$/],
  [
    'fed(?:eral)? funds(?: rate)?|(?:policy|benchmark interest) rates?|leitzins|taux directeur|기준금리|政策金利|联邦基金利率',
    /^fed_funds(\.change)?$/,
  ],
  [
    '(?:unemployment|jobless)(?: rate)?|arbeitslosenquote|desempleo|chômage|실업률|失业率|失業率',
    /^unemployment(\.change)?$/,
  ],
  ['cpi|inflación|inflação|인플레이션|물가상승률|通胀率?|インフレ率?', /^inflation$/],
  ['2s10s(?: spread| curve)?|(?:term|yield) spread', /^curve\.spread$/],
  ['(?:wti )?(?:crude(?: oil)?|oil)(?: prices?)?|wti|ölpreis|petróleo|유가|油价|原油', /^oil(\.change)?$/],
  [
    'dollar index(?: \\(dxy\\))?|dxy|the (?:us )?dollar|달러 ?(?:인덱스|지수)|美元指数|ドル指数',
    /^dxy(\.change)?$/,
  ],
  ['dark[- ]pools?(?: activity| trading| volume| share)?', /^off_exchange\.share$/],
  ['institutions (?:own|hold)|(?:institutional|their) (?:holdings|stakes?)', /^holders\.(share|change)$/],
  ['insiders (?:have )?sold|insider selling', /^insider\.(planned_)?sold$/],
  ['reddit mentions', /^mentions(\.change)?$/],
];

/** Words that pick one of a name's facts, as "a week ago" does in a sentence about Fear & Greed. */
const QUALIFIERS: [words: string, ids: RegExp, topic: RegExp][] = [
  [`(?:a|one|the) week ${EARLIER}|last week`, /^fear_greed\.week$/, /greed/i],
  [`(?:a|one|the) month ${EARLIER}|last month|previously`, /^fed_survey\.previous$/, /survey|phil/i],
  [`(?:a|one|the) day ${EARLIER}|yesterday`, /^mentions\.before$/, /mentions/i],
  ['(?:three|3)-month (?:average|mean)', /^fed_survey\.mean$/, /survey|phil/i],
  [
    `(?<=(?<!(?:last|past|next|over|for|prior) )\\b\\d+ )days(?! ${EARLIER})`,
    /^earnings\.days$/,
    /earnings(?! growth)|results|report\b/i,
  ],
  ['usual|typical', /^off_exchange\.mean$/, /dark.pool/i],
  ['(?:per|a) share', /^company\.eps$/, /earn|profit/i],
];

export const DESK_SUBJECTS: Subject[] = [...NAMES, ...QUALIFIERS].map(([words, ids, topic]) => ({
  find: wholeWords(words),
  ids,
  naming: 'name',
  topic,
}));
