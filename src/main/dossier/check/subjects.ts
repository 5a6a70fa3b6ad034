import { wholeWords, type Span } from './patterns';

/**
 * A `name` says which fact is meant. A `hint`, such as "price", is often used for other things too.
 * A `period`, such as "this week", names a change only where nothing else is named.
 */
export type Naming = 'name' | 'hint' | 'period';

export interface Subject {
  find(text: string): Span[];
  ids: RegExp;
  naming: Naming;
  /** The words count only in a sentence that matches this. */
  topic?: RegExp | undefined;
}

const BARS = '(?:days?|bars?|periods?|sessions?|d|weeks?|hours?|tage[sn]?|d[ií]as|jours|일|日|天|दिन)';
const LENGTH = `(?:\\d{1,3}[- ]?${BARS}[- ]?)?`;
const AVERAGE =
  '(?:exponential |simple )?(?:[eds]?mas?|moving averages?|averages?|durchschnitt|linie|이동 ?평균선?|이평선?|(?:指数)?(?:移动平)?均线|(?:指数)?移動平均線?|선|線|मूविंग एवरेज)';
const average = (period: string): string =>
  [
    `[eds]?ma[- _(]{0,2}${period}\\)?`,
    `${period}[- ]?(?:${BARS}[- ]?)?(?:क[ाी] |の)?${AVERAGE}`,
    `${period}[- ]${BARS} line`,
    `(?:ema|media(?: móvil)?(?: exponencial)?|moyenne mobile) (?:de|à) ${period}(?: ${BARS})?`,
    // Either half of "the 20- and 50-day EMAs" and of "EMA 20/50".
    `${period}(?:-?${BARS}|-)?(?=(?: and |/)\\d{2,3}[- ]?(?:${BARS} )?${AVERAGE})`,
    `(?<=ma[- ]?\\d\\d/)${period}`,
  ].join('|');
const span = (days: number, words: string): string =>
  `(?:${days}[- ]?(?:days?|d|tagen?|d[ií]as|jours|일간?|日間?|天|दिनों|दिन)|${words})(?: (?:price )?(?:changes?|returns?|performance))?(?! (?:horizon|target|outlook|forecast|view|charts?|time ?frame))`;
const SUPPORT = 'supports?|지지선?|支撑位?|サポート|支持線|unterstützung(?:en)?|soportes?|सपोर्ट|समर्थन';
const RESISTANCE =
  'resistances?|résistance|저항선?|阻力位?|压力位|レジスタンス|抵抗線|widerstand|resistencias?|रेजिस्टेंस|प्रतिरोध';
const ranked = (words: string, id: string): [string, RegExp][] =>
  ['nearest|first|closest|immediate', 'second', 'third'].map((rank, index) => [
    `(?:${rank}) (?:${words})|${id[0]}${index + 1}`,
    new RegExp(`^${id}\\.${index + 1}$`),
  ]);
const RANGE = `(?:30[- ]?${BARS}|range|recent|monthly|month['’]s|one-month)[- ]?`;
const TAIL_RISK = '(?:(?:1|one)[- ]day )?(?:95% )?';

const ANY_PRICE = /^(price\.(close|live)|daily\.close)$/;

/** Things that speakers bring from memory. Unless a fact's label names them, the dossier lacks them. */
const NO_FACT = /^$/;

/** Traders' words for the facts of every dossier. Any other fact is known by its label, and needs no entry. */
const TABLE: [words: string, ids: RegExp, naming?: Naming][] = [
  [`${average('20')}|(?:fast(?:er)?|short(?:er)?-term) ${AVERAGE}`, /^(daily\.)?ema\.20$/],
  [`${average('50')}|(?:slow(?:er)?|(?:medium|longer)-term) ${AVERAGE}`, /^(daily\.)?ema\.50$/],
  [`${average('200')}|200[- ]${BARS} (?:mean|line)|long-term ${AVERAGE}`, /^[es]ma\.200$/],
  [average('(?:9|10|12|21|26|100)'), NO_FACT],
  [
    '[eds]?mas?|moving averages?|이동 ?평균선?|均线|移動平均線?|media móvil',
    /^((daily\.)?ema\.[25]0|sma\.200)$/,
  ],
  ['(?:macd[- ]?)?(?:hist(?:ogram[ma]?)?|히스토그램|柱状图|柱|ヒストグラム|हिस्टोग्राम)', /^macd\.histogram$/],
  ['(?:macd )?signal[- ]?lini?e|macd signal|línea de señal|시그널선?|信号线|シグナル', /^macd\.signal$/],
  ['signal|señal', /^macd\.signal$/, 'hint'],
  ['divergence', /^macd\.divergence\./],
  ['cross(?:ed|over|ing)?', /^macd\.cross\./, 'hint'],
  ['macd(?:[- ]lini?e)?', /^macd\.(line|cross\.\w+)$/],
  ['(?:bollinger )?%b|percent[- ]b|(?:bollinger|band) position', /^bb\.position$/],
  [
    '(?:upper|top|oberen?)(?: bollinger)?[- ](?:band|bollinger|bb)|bb upper|banda superior|상단(?: 밴드)?|上轨|上限|ऊपरी(?: बोलिंजर)? बैंड',
    /^bb\.upper$/,
  ],
  [
    '(?:lower|bottom|unteren?)(?: bollinger)?[- ](?:band|bollinger|bb)|bb lower|banda inferior|하단(?: 밴드)?|下轨|下限|निचल[ाे](?: बोलिंजर)? बैंड',
    /^bb\.lower$/,
  ],
  ['upper|oberen?|superior', /^bb\.upper$/, 'hint'],
  ['(?<=(?:the|,|/|:|and) )lower(?! low| high| than)|unteren?|inferior', /^bb\.lower$/, 'hint'],
  ['(?<!(?:ior|ior de) )bollinger(?: bands?)?|bands?|볼린저|布林带|ボリンジャー', /^bb\.(upper|lower)$/],
  [`${LENGTH}(?:rsi(?:[- (]{0,2}14\\)?)?|relative strength index|आरएसआई)`, /^(daily\.)?rsi\.14$/],
  [`${LENGTH}relative strength`, /^((daily\.)?rsi\.14|strength\.\d+d)$/],
  [
    `${LENGTH}(?:(?:relative )?strength (?:against|versus|vs)|(?:out|under)perform\\p{L}{0,4}|outpac\\p{L}{1,3})|[39]0[- ]${BARS} strength|(?:beat(?:s|en)?|lag(?:s|ged)?|trail(?:s|ed)?|leads?|led|ahead of|behind) (?:(?:the |its )(?:index|market|benchmark|s&p)|btc|bitcoin)`,
    /^strength\.\d+d$/,
  ],
  ['opening gap|gapped|gap[- ](?:up|down)(?= of| by| \\d)', /^gap\.open$/],
  [
    '(?:unfilled|open) (?:\\p{L}+ )?gap(?:[- ](?:up|down))?|gap[- ]fill|fill(?:s|ing)? the gap|gap(?:[- ](?:up|down))?(?= at| near| level| fills| is filled)',
    /^gap\.(up|down)$/,
  ],
  [`${LENGTH}(?:atr(?:[- (]{0,2}14\\)?)?|(?:average )?true range|(?:daily|average) ranges?)`, /^atr\.14$/],
  [
    `${TAIL_RISK}(?:cvar|conditional (?:var|value[- ]at[- ]risk)|expected shortfall|tail loss(?:es)?)`,
    /^cvar\.1d$/,
  ],
  [`${TAIL_RISK}(?:var|value[- ]at[- ]risk)`, /^var\.1d$/],
  [
    `${LENGTH}(?:annuali[sz]ed |reali[sz]ed |historical ){0,2}(?:volatili\\p{L}{1,4}|vol|변동성|波动率|ボラティリティ|अस्थिरता)`,
    /^volatility\.30d$/,
  ],
  [
    `${LENGTH}(?:correla\\p{L}{3,5}|korrelation|상관(?:계수|관계)?|相关(?:性|系数)|相関(?:係数)?)`,
    /^correlation\.30d$/,
  ],
  [
    'fear[- ]?(?:&|and|/)[- ]?greed(?:[- ]index)?|f&g|공포.{0,2}탐욕|恐[惧慌].?贪婪|恐怖.?強欲|miedo y (?:la )?codicia|medo e ganância|peur et (?:de )?(?:cupidité|avidité)|angst.{1,5}gier',
    /^fear_greed$/,
  ],
  ['greed|fear|sentiment', /^fear_greed$/, 'hint'],
  [
    'funding(?:[- ]rates?)?|펀딩[비율]?|资金费率|資金調達率|financiación|finanzierungsrate|फंडिंग',
    /^funding\.rate$/,
  ],
  [
    'open interest|oi|미결제 ?약정|未平仓(?:合约|量)?|持仓量|建玉|interés abierto|ओपन इंटरेस्ट',
    /^open_interest(\.change)?$/,
  ],
  ['(?:handels)?volumen?s?|turnover|거래량|成交量|出来高|वॉल्यूम', /^volume\.ratio$/],
  ...ranked(SUPPORT, 'support'),
  ...ranked(RESISTANCE, 'resistance'),
  [SUPPORT, /^(support\.\d|range\.low)$/],
  [RESISTANCE, /^(resistance\.(\d|broken)|range\.high)$/],
  [
    `${RANGE}(?:high|top|peak|hoch|최?고[가점]|高点|高値)|(?:top|high) of (?:the|its) ${LENGTH}range`,
    /^range\.high$/,
  ],
  [
    `${RANGE}(?:low|floor|bottom|tief|최?저[가점]|低点|安値)|(?:bottom|low) of (?:the|its) ${LENGTH}range`,
    /^range\.low$/,
  ],
  [`(?:all[- ]time|record|52[- ]week|yearly) (?:high|low)|ath`, NO_FACT],
  ['(?<!(?:is|remains|stays|too) )highs?|peak|ceiling|máximo', /^(range\.high|resistance\.\d)$/, 'hint'],
  ['lows?|floor|trough|mínimo', /^(range\.low|support\.\d)$/, 'hint'],
  ['range[sd]?|ranging', /^range\.(high|low)$/, 'hint'],
  [
    span(
      7,
      '(?:seven[- ]days?|week(?:ly)?|1w|woche\\p{L}{0,12}|semanal?|semaine|일주일|주간|[一本]周|週間|हफ्ते|सप्ताह)',
    ),
    /^change\.7d$/,
    'period',
  ],
  [
    span(
      30,
      '(?:thirty[- ]days?|month(?:ly)?|monat\\p{L}{0,12}|mes|mensual|mois|한 ?달|월간|一个月|[ヶか]月|महीने)',
    ),
    /^change\.30d$/,
    'period',
  ],
  [
    span(
      1,
      '(?:24[- ]?(?:h|hours?|stunden|horas|시간|小时|時間)|(?<!\\d[- ])(?:day|session)|today|yesterday|daily|overnight|heute|gestern|hoy|ayer|하루|전일|前日|今日|आज)',
    ),
    /^(change\.1d|price\.live\.move)$/,
    'period',
  ],
  [
    'clos(?:ing price|e(?! to )|ed|es|ing)|종가|收盘价?|收于|終値|schlusskurs|schloss|cierre|cerró|clôture|बंद भाव',
    /^(price|daily)\.close$/,
  ],
  ['(?:last|latest|current|spot|share) price|현재가|现价', ANY_PRICE],
  [
    'live(?: price| quote)?(?= [^a-z]| (?:is|at|of) )|live price|(?:last|latest) trade',
    /^price\.live(\.move)?$/,
  ],
  [
    'price[ds]?|trad(?:es|ing|ed)|settled|finished|ended|spot|px|stock|shares|(?:bit)?coin|asset|token|last(?= [$\\d])|kurs|notiert|precio|cotiza|prix|cours|가격|주가|价格|股价|価格|株価|कीमत|भाव',
    ANY_PRICE,
    'hint',
  ],
];

export const SUBJECTS: Subject[] = TABLE.map(([words, ids, naming = 'name']) => ({
  find: wholeWords(words),
  ids,
  naming,
}));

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
  [
    '(?:implied|expected) (?:move|swing|range)|options(?: market)? (?:impl(?:y|ies)|(?:are |is )?pric(?:es?|ing)(?: in)?)',
    /^options\.implied_move$/,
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

let compiled: Promise<void> | undefined;

/** Compiling all of these patterns for the first sentence would hold the window's thread, so it is done one at a time. */
export function compileSubjects(pause: () => Promise<void>): Promise<void> {
  compiled ??= (async () => {
    for (const { find } of [...SUBJECTS, ...DESK_SUBJECTS]) {
      // V8 compiles a pattern at its first use, and again, to machine code, at its second.
      find('first');
      find('second');
      await pause();
    }
  })();
  return compiled;
}
