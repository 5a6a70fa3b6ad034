import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, it } from 'vitest';
import { memoByRules } from '../../../src/main/debate/memo/rule-memo';
import { memoPassages } from '../../../src/shared/debate/memo-layout';
import { generatedCandles, toCsv } from '../../support/generated-candles';
import { startPanel } from '../../support/scripted-panel';
import { asFile, debateToEnd, testCore } from '../../support/test-core';
import { hasTestData, testData } from '../../support/test-data';

// Quiet prices up to 2024-07-12, with a fall of 12% on the last day.
const candles = generatedCandles({
  weekdaysOnly: true,
  price: 50,
  noise: 0.01,
  drift: (at) => (at === 399 ? -0.12 : 0),
});
const ON_ACME = { file: asFile('ACME.csv', toCsv(candles)), symbol: 'ACME', asOf: '2024-07-12' };

const row = (cells: string[]) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`;

function release({
  quarter = 'second',
  revenue = '$540 million',
  guided = '',
  next = 'third',
  rows = [] as string[][],
}) {
  return `<html><head><title>Acme Announces ${quarter} Quarter Financial Results</title></head><body>
    <h1>Acme Announces ${quarter} Quarter Financial Results</h1>
    <p>Widget revenue was $90 million, up 40%. Acme today reported revenue of ${revenue} for the ${quarter} quarter, up 8% from a year ago.</p>
    ${rows.length > 0 ? `<p>(In millions)</p><table>${rows.map(row).join('')}</table>` : ''}
    <h2>Outlook</h2><p>The outlook for the ${next} quarter of fiscal 2024 is as follows:</p>
    <p>Widget revenue is expected to be $95 million.</p>
    <p>Revenue is expected to be ${guided || '$560 million, plus or minus 2%'}.</p></body></html>`;
}

async function debated(documents: [date: string, text: string][], request = {}) {
  const core = testCore();
  for (const [date, text] of documents)
    await core.documentLibrary.add({ file: asFile(`acme-${date}.html`, text), symbol: 'ACME', date });
  return debateToEnd(core, { ...ON_ACME, ...request });
}

async function noticed(topic: string, ...parameters: Parameters<typeof debated>) {
  const { dossier } = await debated(...parameters);
  const highlights = dossier.reading?.highlights.filter((highlight) => highlight.topic === topic) ?? [];
  return highlights.map(({ text, lean }) => [text.replace(/ \[.*?\]/g, ''), lean]);
}

it("quotes the whole company's outlook with its period, and not a segment's", async () => {
  expect(await noticed('outlook', [['2024-07-11', release({})]])).toEqual([
    [
      "The company's outlook for the third quarter of fiscal 2024: “Revenue is expected to be $560 million, plus or minus 2%.”",
      0,
    ],
  ]);
});

it.each([
  ['$500 million, plus or minus 2%', 'second', 'above', 1],
  ['$535 million, plus or minus 2%', 'second', 'in line with', 0],
  ['$550 million to $570 million', 'second', 'below', -1],
  // An outlook for another quarter, or of another size, is not what these results answer.
  ['$500 million', 'third', null, null],
  ['$2.1 billion', 'second', null, null],
])('sets the revenue against an outlook of %s for the %s quarter', async (guided, next, word, lean) => {
  const found = await noticed('results', [
    ['2024-04-11', release({ quarter: 'first', revenue: '$510 million', guided, next })],
    ['2024-07-11', release({})],
  ]);
  const expected = `The quarter's revenue of $540 million was ${word} the company's own outlook of ${guided}.`;
  expect(found.slice(0, -1)).toEqual(word ? [[expected, lean]] : []);
  expect(found.at(-1)).toEqual([expect.stringContaining('revenue of $540 million'), 1]);
});

it.each([
  ['first', (cells: string[]) => cells],
  ['last', ([label, now, before]: string[]) => [label, before, now]],
])('works out the gross margin when the newest column comes %s', async (_, order) => {
  const rows = [
    ['', 'Three Months Ended June 30, 2024', 'Three Months Ended June 30, 2023'],
    ['Revenue', '$540', '$500'],
    ['Cost of revenue', '324', '275'],
    ['Gross profit', '216', '225'],
  ].map(order);
  expect(await noticed('margins', [['2024-07-11', release({ rows })]])).toEqual([
    [
      'Gross margin fell to 40.0% in the three months ended June 30, 2024, from 45.0% in the three months ended June 30, 2023.',
      -1,
    ],
  ]);
});

describe("other companies' releases", () => {
  const table = (...rows: string[]) =>
    `<table>${rows.map((cells) => row(cells.split('|'))).join('')}</table>`;
  /** `#` starts a heading. */
  const page = (parts: string[], title = 'Acme Reports Second Quarter Results') =>
    `<html><head><title>${title}</title></head><body><h1>${title}</h1>
    <p>Acme, a maker of many useful things, has published its accounts for the quarter.</p>
    ${parts.map((part) => (part[0] === '<' ? part : part[0] === '#' ? `<h2>${part.slice(1)}</h2>` : `<p>${part}</p>`)).join('')}</body></html>`;
  const highlights = async (...documents: [string, string][]) =>
    (await debated(documents)).dossier.reading.highlights
      .filter(({ topic }) => topic !== 'move')
      .map(({ text, lean }) => `${lean} ${text.replace(/ \[.*?\]/g, '')}`);
  const QUARTERS = '|Q2 2024|Q2 2023';
  const GUIDED = 'Revenue is expected to be $560 million.';

  it.each([
    [
      'a product',
      ['Sales of hinges were $90 million, up 40%.', 'We expect revenue from hinges of $95 million.'],
    ],
    ['a region or a trade', ['U.S. revenue was $300 million.', 'Business revenue was $90 million.']],
    ['a paragraph on a segment', ['The Hinges segment did well. Revenue was $90 million, up 40%.']],
    [
      'another period',
      ['Revenue for the six months was $990 million.', 'A year ago, revenue was $500 million.'],
    ],
    ['an expense', ['Sales and marketing expenses were $90 million, up 4%.']],
    [
      'a named segment',
      ['Hinges delivered revenue of $90 million, up 40%.', 'Gross margin in Europe rose to 50%.'],
    ],
    [
      "a bank's division",
      ['Net income was $80 million.', '#Consumer Banking', 'Net revenue was $300 million, up 9%.'],
    ],
    ["a segment's outlook", ['#Hinges Outlook', GUIDED, '#Outlook', 'Locks:', GUIDED]],
    ['withdrawn guidance', ['#Outlook', 'Acme is withdrawing the guidance below.', GUIDED]],
    ['earlier guidance', ['#Outlook', 'Our previous guidance for the third quarter was as follows:', GUIDED]],
    [
      "a gross loss beside a segment's profit",
      [
        table(QUARTERS, 'Revenue|$50|$40', 'Cost of revenue|62|45', 'Gross profit|(12)|(5)'),
        '#Hinges',
        table(QUARTERS, 'Revenue|$10|$10', 'Cost of revenue|5|8', 'Gross profit|5|2'),
      ],
    ],
    ['a segment inside a table', [table(QUARTERS, 'Hinges||', 'Gross margin|50%|40%')]],
    ['a segment over the columns', [table('|Hinges 2024|Hinges 2023', 'Gross margin|50%|40%')]],
    ['a guided margin', ['#Outlook', table('|FY 2025|FY 2024', 'Hinge margin|9%|8%', 'Gross profit|5%|4%')]],
    [
      'a part of the revenue',
      [table(QUARTERS, 'Sales|$80|$90', 'Fees|20|10', 'Cost of sales|60|60', 'Gross profit|40|40')],
    ],
  ])("takes nothing for the company's from %s", async (_, parts) => {
    expect(await highlights(['2024-07-11', page(parts)])).toEqual([]);
  });

  it.each([
    ['Revenue was $500 million, compared to $540 million, as growth in hinges slowed.', 0],
    ['Revenue was $500 million, compared to $540 million, and net loss increased.', 0],
    ['Revenue was $500 million, up 2% sequentially and 9% lower than a year ago.', 0],
    ['Revenue was $500 million, compared to $510 million, up 2% in constant currency.', 0],
    ['Revenue was $500 million, representing growth of (3)%.', 0],
    ['Revenue was $500 million, compared to $540 million, a decrease of 7%.', -1],
    ['Group revenue rose 4% to €1.2 billion.', 1],
    ['Gross margin was 40%, compared to 45%, due to increased freight.', 0],
    ['Gross margin decreased to 40%.', -1],
  ])('leans only as the figure itself moved: %s', async (sentence, lean) => {
    const [found, ...others] = await highlights([
      '2024-07-11',
      page([sentence, 'Net income was $8 million.']),
    ]);
    expect([found.replace(/ .*“/, ' “'), others]).toEqual([`${lean} “${sentence}”`, []]);
  });

  it.each([
    [
      ['#Third Quarter Outlook', 'For the full year, revenue is expected to be $2.2 billion.'],
      ' for the full year:',
    ],
    [
      ['#Third Quarter Outlook', 'For fiscal 2024, Acme expects:', 'Revenue of $2.2 billion.'],
      ' for fiscal 2024:',
    ],
    [['#Outlook', 'Revenue is expected to be $560 million, up 4% from the second quarter.'], ': “'],
    [['#Third Quarter Outlook', 'For the full year, we expect to spend $9 million.', GUIDED], ': “'],
    [
      ['#Outlook', '(In millions)', table('|Q3 2024|Full Year 2024', 'Revenue|$550 - $570|$2,200 - $2,300')],
      ': Revenue, in millions, $550 - $570 (Q3 2024), $2,200 - $2,300 (Full Year 2024).',
    ],
  ])("names an outlook's period only when it is sure: %j", async (parts, told) => {
    expect(await highlights(['2024-07-11', page([...parts, 'Net income was $8 million.'])])).toEqual([
      expect.stringContaining(`0 The company's outlook${told}`),
    ]);
  });

  it('takes the quarter when the six months come first, in euros too', async () => {
    const statement = table(
      '|Six Months 2024|Six Months 2023|Three Months 2024|Three Months 2023',
      'Revenue|€200|€200|€100|€100',
      'Cost of sales|100|120|60|55',
      'Gross profit|100|80|40|45',
    );
    expect(await highlights(['2024-07-11', page([statement])])).toEqual([
      '-1 Gross margin fell to 40.0% in the three months 2024, from 45.0% in the three months 2023.',
    ]);
  });

  it('takes no results for an outlook under a headline about guidance', async () => {
    const text = page(['Revenue of $540 million, up 8%'], 'Acme Raises Guidance');
    expect(await highlights(['2024-07-11', text])).toEqual([
      '1 The latest results: “Revenue of $540 million, up 8%”',
    ]);
  });

  it.each(['$530 to $570 million', '$530 million, plus or minus $20 million', '$530 million ± 3%'])(
    'claims no beat or miss of an outlook of %s',
    async (guided) => {
      const before = release({ quarter: 'first', guided, next: 'second' });
      const found = await highlights(['2024-04-11', before], ['2024-07-11', release({})]);
      expect(found.filter((text) => /results|own outlook/.test(text))).toEqual([
        expect.stringContaining('The latest results'),
      ]);
    },
  );

  it('lets later results and a later word on guidance overtake what can be quoted', async () => {
    const first = release({ quarter: 'first' });
    expect(
      await highlights(['2024-04-11', first], ['2024-07-11', page(['Net income was $8 million.'])]),
    ).toEqual([]);
    expect(
      await highlights(['2024-06-11', first], ['2024-07-11', page([], 'Acme Withdraws Its Guidance')]),
    ).toEqual([expect.stringContaining('The latest results')]);
  });

  it.each([
    ['A note on guidance', 'A document that you added gives this outlook'],
    ['Acme Updates Its Guidance', "The company's outlook"],
    ['Acme Announces Third Quarter Financial Results', "The company's outlook"],
  ])('quotes the newer outlook of "%s", which gives no results', async (title, lead) => {
    const note = page(['#Outlook', 'Revenue is expected to be $500 million.'], title);
    const found = await highlights(['2024-06-11', release({})], ['2024-07-11', note]);
    expect(found.filter((text) => text.includes('expected'))).toEqual([
      `0 ${lead}: “Revenue is expected to be $500 million.”`,
    ]);
  });

  it('quotes no note on guidance that later results or a withdrawal have overtaken', async () => {
    const note = page(['#Outlook', 'Revenue is expected to be $500 million.'], 'Acme Updates Its Guidance');
    for (const later of [release({}), page([], 'Acme Withdraws Its Guidance')])
      expect((await highlights(['2024-06-11', note], ['2024-07-11', later])).join()).not.toContain('$500');
  });
});

it('names a missed outlook as what would prove a purchase wrong, and a beaten one for a sale', async () => {
  const session = await debated([['2024-07-11', release({})]]);
  const lastLine = (action) => memoByRules(session, { ...session.verdict, action }).wrongIf.at(-1);
  expect(lastLine('BUY')).toMatchObject({
    text: 'The company cuts or misses its outlook.',
    quotes: [{ text: expect.stringContaining('$560 million') }],
  });
  expect(lastLine('SELL').text).toBe('The company raises or beats its outlook.');
});

it('takes no old results for the latest, and knows nothing of later ones', async () => {
  const { dossier } = await debated([
    ['2024-01-11', release({ revenue: '$470 million' })],
    ['2024-07-13', release({})],
  ]);
  expect(dossier.reading.highlights).toEqual([]);
  expect(dossier.reading.documents.map(({ source }) => source)).toEqual(['acme-2024-01-11.html']);
  expect(JSON.stringify(dossier)).not.toContain('540 million');
});

it("gives a large move the results or the headline of its day, and no other day's", async () => {
  const fall = `The price fell ${(100 - (candles[399].close / candles[398].close) * 100).toFixed(1)}`;
  const [[afterResults]] = await noticed('move', [['2024-07-11', release({})]]);
  expect(afterResults).toMatch(
    /^The price fell 1[12]\.\d+% on 2024-07-12, in the first session after its results\.$/,
  );
  expect(Number.parseFloat(afterResults.slice(15))).toBeCloseTo(Number.parseFloat(fall.slice(15)), 0);
  const news = (day: string) =>
    asFile('news.csv', `date,source,headline\n${day}T14:00:00Z,Wire,Acme loses its largest customer`);
  expect(await noticed('move', [], { news: news('2024-07-12') })).toEqual([
    [expect.stringMatching(/That day, from Wire: “Acme loses its largest customer”$/), 0],
  ]);
  expect(await noticed('move', [], { news: news('2024-07-09') })).toEqual([]);
});

it('finds the risk factor that last year lacked, and not one that only moved on a year', async () => {
  const things =
    'steel copper freight wages rents patents weather currency lenders insurers software recalls'.split(' ');
  const report = (
    year: number,
    added = '',
  ) => `<html><body><p>UNITED STATES SECURITIES AND EXCHANGE COMMISSION</p><p>FORM 10-K</p>
    <p>ANNUAL REPORT PURSUANT TO SECTION 13 OR 15(d) For the fiscal year ended December 31, ${year}</p>
    <h2>Item 1A. Risk Factors</h2>
    ${things.map((thing) => `<p>In ${year} we depended on ${thing}, and trouble with ${thing} could harm the results that we report in any period.</p>`).join('')}
    <p>${added}</p></body></html>`;
  const added =
    'A court may forbid the sale of our largest product line across Europe while a rival pursues its claim that we copied the hinge design.';
  expect(
    await noticed('new-risk', [
      ['2023-02-20', report(2022)],
      ['2024-02-20', report(2023, added)],
    ]),
  ).toEqual([[`New in the risk factors since last year's report: “${added}”`, -1]]);
});

it('quotes the documents on the subject of a question, and not on its words of trade', async () => {
  const documents: [string, string][] = [['2024-07-11', release({})]];
  expect(await noticed('question', documents, { question: 'Should I sell on these results?' })).toEqual([]);
  expect(
    (await noticed('question', documents, { question: 'Should I worry about widgets?' }))[0][0],
  ).toContain('Widget revenue');
});

it("lets a model in the Analyst's seat vote on the results alone, and leaves the rule agents' vote as it was", async () => {
  const documents: [string, string][] = [['2024-07-11', release({})]];
  const [bare, read] = [await debated([]), await debated(documents)];
  expect(read.verdict.panel).toEqual(bare.verdict.panel);

  const model = await startPanel();
  const { verdict } = await debated(documents, model.seated);
  expect(verdict.panel.final.votes.map(({ agent }) => agent)).toContain('analyst');
  expect(model.prompts('analyst', 1)[0]).toMatch(/^d1\.\d+: "Revenue is expected to be \$560 million/m);
});

describe.skipIf(!hasTestData)("on NVIDIA's real documents", () => {
  it('names the outlook and the fall in gross margin on 2025-02-27, and knows neither two days before', async () => {
    const core = testCore();
    const fileAt = (...path: string[]) => asFile(basename(path.join('/')), readFileSync(testData(...path)));
    for (const path of [
      'edgar/NVDA-10-K-2025-01-26.htm',
      'releases/NVDA-2025-02-26.html',
      'transcripts/NVDA-2025-02-26.txt',
    ])
      await core.documentLibrary.add({ file: fileAt('documents', path), symbol: 'NVDA', date: '2025-02-26' });
    const on = (asOf: string) =>
      debateToEnd(core, { file: fileAt('prices', 'NVDA.csv'), symbol: 'NVDA', asOf });

    const lines = memoPassages((await on('2025-02-27')).verdict.memo);
    for (const figure of ['43.0 billion', '73.0%']) {
      const line = lines.find(({ text }) => text.includes(figure));
      expect(line.quotes[0].text).toContain(figure);
      expect(line.marks.filter(({ status }) => status !== 'verified')).toEqual([]);
    }
    expect(lines.some(({ text }) => text.startsWith('Gross margin fell'))).toBe(true);
    expect((await on('2025-02-25')).dossier.reading).toBeUndefined();
  }, 60_000);
});
