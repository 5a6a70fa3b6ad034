import type { Block } from '../read/parsed-document';

export const STATEMENTS = ['income', 'balance', 'cashFlow', 'equity'] as const;
export type Statement = (typeof STATEMENTS)[number];

interface Signature {
  /** Without spaces, which a PDF puts in the middle of words. */
  title: RegExp;
  /** How its rows begin, under US GAAP and IFRS, for banks and insurers too. */
  rows: RegExp[];
}

const SIGNATURES: Record<Statement, Signature> = {
  income: {
    title:
      /statements?of(consolidated)?(comprehensive)?(income|operations|earnings|loss|profitorloss)|(?<!comprehensive)(income|earnings)statements?/,
    rows: [
      /^(total )?(net |operating )?(revenues?|sales)\b/,
      /^(total )?costs? of |^(total )?interest expense/,
      /^gross (profit|margin)|^net interest income|^(net )?premiums/,
      /^(selling|sales and|general and|marketing|research|compensation|salaries)/,
      /^total (operating |non-?interest )?(costs|expenses?|benefits)/,
      /^(total )?operating (\(loss\) )?(income|profit|loss|earnings)|^(income|earnings|loss).{0,12} from operations/,
      /^(interest|other|non-?operating).{0,30}(income|expense)|^finance (costs|income)/,
      /(income|earnings|loss|profit).{0,40} before .{0,40}tax/,
      /^.{0,25}(provision|benefit).{0,20} taxes|^income tax|^taxes on/,
      /^(consolidated )?net (\(loss\)\W*)?(income|earnings|loss)|^(profit|loss) for the/,
      /\bbasic\b/,
      /\bdilut/,
    ],
  },
  balance: {
    title: /balancesheets?|statements?of(consolidated)?financial(position|condition)/,
    rows: [
      /^cash(,| and)/,
      /receivables?\b|^loans\b/,
      /inventor|^prepaid|^(trading|investment) (assets|securities)/,
      /^total current assets/,
      /^(net )?(property|premises|plant|land)/,
      /^goodwill|intangible/,
      /^total assets/,
      /payables?\b|^(total )?deposits/,
      /^total current liabilities/,
      /^long-term (debt|borrowings|obligations)/,
      /^(retained|reinvested) (earnings|deficit)|^accumulated deficit/,
      /paid-in capital|^common (stock|shares)|^(share|ordinary) (capital|shares)/,
      /^accumulated other comprehensive/,
      /^total .{0,40}(equity|deficit)/,
      /^total (liabilities(,| and| &)|equity and)/,
    ],
  },
  cashFlow: {
    title: /statements?of(consolidated)?cashflows?|cashflows?statements?/,
    rows: [
      /^(consolidated )?net (\(loss\)\W*)?(income|earnings|loss)/,
      /^(depreciation|amorti[sz]ation)/,
      /(stock|share|equity)-based/,
      /^deferred (income )?tax/,
      /receivables?\b|inventor/,
      /payables?\b/,
      /cash.{0,50} (operating activities|operations)/,
      /^(purchases?|additions|payments|expenditures|acquisitions?) .{0,25}(property|equipment|plant)|^capital (expenditures|spending)/,
      /^acquisitions?\b|net of cash acquired/,
      /cash.{0,50} investing/,
      /^proceeds from/,
      /^(repayments?|payments? (of|on)|principal)/,
      /dividends|repurchase|treasury/,
      /cash.{0,50} financing/,
      /^effects? of .{0,30}exchange/,
      /beginning of/,
      /end of/,
    ],
  },
  equity: {
    title: /statements?of(consolidated)?(changesin)?((stock|share)(holders|owners))?equity|equitystatements?/,
    rows: [
      /^(beginning )?balances?\b/,
      /^net (\(loss\)\W*)?(income|earnings|loss)/,
      /other comprehensive/,
      /dividends/,
      /repurchase|treasury|reacquired/,
      /(stock|share)-based/,
      /issu(ed|ance)|exercise/,
    ],
  },
};

/** Tables that have a statement's rows, and are not the statement. */
const LOOK_ALIKE =
  /selected(consolidated)?financial|quarterly(financial|results|data|information)|consolidating|parentcompany|guarantor|obligor|percent(age)?of(net|total)?(revenue|sales)|year(financial)?summary|proforma|reconciliationof(non)?gaap/;
const LONGEST_TITLE = 130;
const TITLE_WORTH = 5;
const FEWEST_ROWS = 3;
const UNTITLED_SHARE = 0.6;
const NEIGHBOUR_WORTH = 1.5;
const NEARBY = [-4, -3, -2, -1, 1, 2, 3, 4];

const isRow = (text: string): boolean => /[\d)—–]\s*%?[\s|]*$/.test(text);

interface Described {
  titles: string;
  rows: string[];
}

function describe(blocks: readonly Block[]): Described {
  const texts = blocks.flatMap(({ passages }) => passages);
  const titles = [
    ...new Set(blocks.flatMap(({ section, heading }) => [section ?? '', heading ?? ''])),
    ...texts.filter((text) => text.length < LONGEST_TITLE && !isRow(text) && !text.endsWith('.')),
  ];
  return {
    titles: titles.map((title) => title.toLowerCase().replace(/[^a-z]/g, '')).join(' '),
    rows: texts.filter(isRow).map((row) => row.slice(0, 200).toLowerCase()),
  };
}

interface Match {
  places: number[];
  isTitled: boolean;
  worth: number;
}

function matchesOf(statement: Statement, described: readonly Described[]): Match[] {
  const { title, rows: signs } = SIGNATURES[statement];
  const others = STATEMENTS.filter((other) => other !== statement).map((other) => SIGNATURES[other].title);
  const shown = described.map(({ rows }) => signs.filter((sign) => rows.some((row) => sign.test(row))));
  return described.flatMap(({ titles }, place) => {
    const [own = [], next = []] = shown.slice(place, place + 2);
    const isTitled = title.test(titles);
    if (own.length < (isTitled ? FEWEST_ROWS : signs.length * UNTITLED_SHARE)) return [];
    const nextIsOther = others.some((other) => other.test(described[place + 1]?.titles ?? ''));
    const further = nextIsOther ? 0 : next.filter((sign) => !own.includes(sign)).length;
    const runsOn = further >= FEWEST_ROWS;
    const worth =
      own.length +
      (runsOn ? further - 1 : 0) +
      (isTitled ? TITLE_WORTH : 0) -
      (LOOK_ALIKE.test(titles) ? TITLE_WORTH : 0);
    return { places: runsOn ? [place, place + 1] : [place], isTitled, worth };
  });
}

/** The places that hold each primary statement: one, or two in a row where it runs over a page. */
export function findStatements(places: readonly (readonly Block[])[]): Partial<Record<Statement, number[]>> {
  const described = places.map(describe);
  const all = STATEMENTS.map((statement) => ({ statement, matches: matchesOf(statement, described) }));
  const titled = all.map(
    ({ matches }) => new Set(matches.flatMap((match) => (match.isTitled ? match.places : []))),
  );
  const found: Partial<Record<Statement, number[]>> = {};
  for (const [index, { statement, matches }] of all.entries()) {
    let best = 0;
    for (const match of matches) {
      // The statements are printed together, where management's discussion repeats one by itself.
      const [place = 0] = match.places;
      const near = titled.filter(
        (other, at) => at !== index && NEARBY.some((step) => other.has(place + step)),
      );
      const worth = match.worth + NEIGHBOUR_WORTH * near.length;
      if (worth > best) [best, found[statement]] = [worth, match.places];
    }
  }
  return found;
}
