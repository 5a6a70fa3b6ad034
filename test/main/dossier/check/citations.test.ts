import { describe, expect, it } from 'vitest';
import { checkPoints } from '../../../../src/main/debate/check-statement';
import { previewOf } from '../../../../src/main/debate/prompt/preview';
import { summaryLine } from '../../../../src/main/debate/transcript';
import { createChecker } from '../../../../src/main/dossier/check/check-text';
import { evaluate } from '../../../../src/main/dossier/check/formula';
import { retold } from '../../../../src/main/debate/prompt/prompt-text';

const fact = (id, label, value, scale) => ({ id, label, value, scale, unit: scale, kind: 'reading' });
const excerpt = (heading, first, ...texts) => ({
  document: 'release',
  page: null,
  section: null,
  heading,
  passages: texts.map((text, at) => ({ number: first + at, text })),
});
const dossier = {
  instrument: { symbol: 'ACME', name: null, assetClass: 'stock', currency: 'USD' },
  question: 'I paid 87.50 and am up 43%. Should I trim?',
  facts: [
    fact('price.close', 'Last close (1d)', 125, 'price'),
    fact('rsi.14', 'RSI-14 (1d)', 41.2, 'number'),
    fact('support.1', 'Nearest support (1d)', 113.4, 'price'),
    fact('change.1d', '1-day change', -8.5, 'percent'),
    fact('change.30d', '30-day change', 12.8, 'percent'),
    fact('volatility.30d', '30-day volatility, annualised', 76, 'percent'),
    fact('held', 'Holding, share of capital', 14.4, 'percent'),
    { ...fact('held.days', 'Days held', 412, 'count'), unit: 'days' },
    { ...fact('news.headline.1', 'Acme passes 2 million anvils, up 9%', 0.6, 'number'), quoted: true },
    fact('company.revenue', 'Revenue in USD, twelve months', 92e9, 'amount'),
  ],
  reading: {
    documents: [{ id: 'release', title: 'Acme reports' }],
    highlights: [],
    excerpts: [
      excerpt(
        '($ in millions, except per share) | Q2 | Q1 | Change',
        10,
        'Sales | $27,446 | $24,100 | Up 14%',
        'Gross margin | 61.0% | 63.5% | Down 2.5 pts',
        'Other income | (1,234) | 310',
        'Earnings per share | $0.57 | $0.44',
      ),
      excerpt(
        null,
        20,
        'We see sales of $29 billion to $31 billion, and a margin of 58.5%, give or take 75 basis points.',
        'Anvil orders shrank 6% as builders waited for spring.',
        'The fall in returns of faulty anvils came to 4%.',
        'The net loss at the forge was $12 million.',
      ),
      excerpt(
        'By product (in millions)\n| FY31 | FY30 | Y/Y | Q/Q',
        30,
        'Tongs | $310 | $290 | 7% | 3%',
        'Net loss | 85 | 60',
      ),
      excerpt('Leases | 2031', 40, 'Rent | 5,200'),
    ],
  },
};
const checker = createChecker(dossier);
const check = (text, ...facts) => checker({ text, facts });
const results = (text, on = checker) => {
  const checked = on(typeof text === 'string' ? { text } : text);
  return checked.marks.map(({ start, end, status }) => `${checked.text.slice(start, end)} ${status}`);
};

describe('a citation', () => {
  it.each([
    [
      'RSI is 41.2 [rsi.14], and orders fell [d1.21].',
      'RSI is 41.2, and orders fell.',
      ['rsi.14'],
      ['d1.21'],
    ],
    [
      'Sales rose. [d1.10-12] So [sic] it goes.',
      'Sales rose. So [sic] it goes.',
      [],
      ['d1.10', 'd1.11', 'd1.12'],
    ],
    ['[d1.20] Soft [d1.20, d1.21], [rsi.14].', 'Soft.', ['rsi.14'], ['d1.20', 'd1.21']],
  ])('is taken out of %s', (written, text, facts, ids) => {
    const checked = check(written);
    expect(checked).toMatchObject({ text, facts, badCitations: [] });
    expect(checked.quotes.map(({ id }) => id)).toEqual(ids);
  });

  it('of a passage that was not read is bad', () => {
    expect(check('It is so [d1.99].', 'd2.10')).toMatchObject({
      check: 'unsupported',
      badCitations: ['d2.10', 'd1.99'],
    });
  });

  it("carries the document's words into a point, its score, a summary and a prompt", () => {
    const drafts = [{ text: 'Orders fell 6% [d1.21]', why: '', facts: [] }];
    const [point] = checkPoints(drafts, { dossier, nextId: () => 'bear1a' });
    expect(point).toMatchObject({ text: 'Orders fell 6%.', score: 0.5, marks: [{ quote: 'd1.21' }] });
    expect(summaryLine('Bear', point).quotes[0].text).toBe(
      'Anvil orders shrank 6% as builders waited for spring.',
    );
    expect(retold(point)).toBe('"Orders fell 6%." [d1.21]');
  });

  it('is not shown while a reply arrives', () => {
    expect(previewOf('{"thesis": "Up 4% [=130/125] on 61% [d1.11, d1.12] and 41 [rsi.')).toBe(
      'Up 4% on 61% and 41',
    );
  });
});

describe('a figure from a passage', () => {
  it.each([
    ['Revenue was $27.4 billion [d1.10].', '27.4', '29.4'],
    ['Revenue was $27.4 billion [d1.10].', 'billion', 'million'],
    ['The margin fell to 61% in Q2 FY25, says Item 7 of the 10-Q on the X200 [d1.11].', '61', '65'],
    ['The margin is down 250 basis points [d1.11].', 'down', 'up'],
    ['Other income was -$1.23 billion [d1.12].', '-', '+'],
    ['It earned $0.57 a share [d1.13].', '0.57', '0.61'],
    ['Management expects $29-31 billion [d1.20].', '29', '26'],
    ['The guide is 58.5% ±75 bp [d1.20].', '75', '50'],
    ['It has sold 2 million [news.headline.1].', '2', '3'],
    ['It is 14.4% of capital [held].', '14.4', '18.1'],
    ['Orders fell 6% [d1.21].', 'fell', 'rose'],
  ])('is verified in %s, and is unsupported once changed', (text, truth, lie) => {
    expect([check(text).check, check(text.replace(truth, lie)).check]).toEqual(['verified', 'unsupported']);
  });

  it('is held to the passage that follows it', () => {
    expect(results('Sales rose 6% [d1.10] as orders fell 6% [d1.21].')).toEqual([
      '6% unsupported',
      '6% verified',
    ]);
  });

  it('is marked in a quotation that no passage holds', () => {
    expect(check('It says "builders waited for spring".').quotes).toMatchObject([{ id: 'd1.21' }]);
    expect(results('The CFO said "builders have gone for good" [d1.21].')).toEqual([
      '"builders have gone for good" unsupported',
    ]);
    expect(results('The bull says "buy every single dip".')).toEqual([]);
  });
});

describe('a formula', () => {
  it.each([
    ['2 + 3 * 4 ^ 2', 50],
    ['-2^2 + sqrt(9) - abs(-1)', -2],
    ['max(1, min(7, 5)) + ln(exp(2))', 7],
    ['=1,000 / price.close', 8],
  ])('%s is %d', (formula, value) => expect(evaluate(formula, dossier).value).toBeCloseTo(value, 9));

  it.each(['', '1/0', '(1', '1 2', 'made.up', 'constructor(1)', 'sqrt(-1)', '('.repeat(5000)])(
    'has no value in case %#',
    (formula) => expect(evaluate(formula, dossier)).toEqual({ error: expect.any(String) }),
  );

  it('shows its working in names and values', () => {
    expect(check('A target of 145 is a 16% [=(145/price.close-1)*100] gain.')).toMatchObject({
      facts: ['price.close'],
      marks: [{ status: 'verified', formula: '(145 / Last close (1d) 125.00 - 1) × 100 = 16.00' }],
    });
  });

  it.each([
    ['One sigma is 22% [=volatility.30d*sqrt(30/365)].', 'verified'],
    ['One sigma is 27% [=volatility.30d*sqrt(30/365)].', 'contradicted'],
    ['Sales grew by $3.3 billion [=27446-24100] [d1.10].', 'verified'],
    ['Sales fell 14% [=(27446/24100-1)*100] [d1.10].', 'unsupported'],
    ['Sales grew by $3.3 billion [=27446-24100].', 'unsupported'],
    ['You gained $37.50 [=price.close-87.5].', 'verified'],
    ['That is 55 [=price.close/(0.57*4)] [d1.13] times earnings.', 'verified'],
    ['It rose 16% [=16].', 'unsupported'],
    ['It rose 16% [=4*4].', 'unsupported'],
    ['It rose 17% [=17*price.close/price.close].', 'unsupported'],
  ])('makes %s %s', (text, result) => expect(check(text).check).toBe(result));
});

describe('wrong', () => {
  it.each([
    'RSI is 71.',
    'Momentum reads 71 [rsi.14].',
    'It rose 8.5% [change.1d].',
    'It was held for 300 days [held.days].',
  ])('is %s', (text) => expect(check(text).check).toBe('contradicted'));

  it.each([
    'The prior close was 136.61.',
    'The close was 136.61 before the report.',
    'A target of 145 is a 16% gain.',
    'It is inside the range of closes, 112.71 to 148.82.',
    'Volatility of 76% implies a 22% one-sigma move.',
    'Revenue was $48 billion.',
    'I would put a stop at 112 [support.1].',
    'Wrong if RSI rises above 55 [rsi.14].',
  ])('is not %s', (text) =>
    expect(check(text, 'price.close', 'change.30d', 'volatility.30d').check).not.toBe('contradicted'),
  );
});

describe('figures from outside the dossier', () => {
  it("are the user's own in a question, a thesis and an answer to them", () => {
    expect(results('You are up 43% from a price of 87.50.')).toEqual([]);
    const asked = checker({ text: 'My cost is 64.20, and RSI is 71.', byUser: true });
    expect(asked.marks).toMatchObject([{ status: 'contradicted', fact: 'rsi.14' }]);
    expect(results({ text: 'You paid 64.20. RSI is 71.', asked })).toEqual(['71 contradicted']);
  });

  it('verify as facts, which nothing stored then names', () => {
    const told = createChecker(dossier, { facts: [fact('verdict.stop', 'Planned stop', 108.2, 'price')] });
    expect(told({ text: 'The stop is 108.20 [verdict.stop].' })).toMatchObject({
      facts: [],
      badCitations: [],
      marks: [{ status: 'verified', fact: null }],
    });
    expect(results('The stop is 99.20 [verdict.stop].', told)).toEqual(['99.20 contradicted']);
  });
});

describe('what a model that errs writes', () => {
  it.each([
    ['Gross margin fell to 61.0% [d1.11].', 'fell', 'rose'],
    ['Gross margin is down 2.5 pts [d1.11].', 'down', 'up'],
    ['Earnings per share rose to $0.57 [d1.13].', 'rose', 'fell'],
    ['Tongs grew 7% [d1.30].', 'grew', 'fell'],
    ['Returns fell 4% [d1.22].', 'fell', 'rose'],
    ['Q2 sales were $27.4 billion [d1.10].', '27.4', '24.1'],
    ['The margin was 63.5% in the first quarter [d1.11].', 'first', 'second'],
    ['Sales were $27.4 billion in Q2, against $24.1 billion in Q1 [d1.10].', 'in Q1', 'in Q2'],
    ['Tongs sold $310 million in fiscal 2031 [d1.30].', '2031', '2030'],
    ['Tongs grew 7% year on year [d1.30].', '7', '3'],
    ['It booked a loss of $1.23 billion [d1.12].', 'loss', 'gain'],
    ['Other income was negative $1.23 billion [d1.12].', 'negative ', ''],
    ['It had a loss of $85 million [d1.31].', 'loss', 'profit'],
    ['The forge made a loss of $12 million [d1.23].', 'loss', 'profit'],
    ['It made a profit of $0.57 a share [d1.13].', 'profit', 'loss'],
    ['Sales grew by $3.3 billion [=27446-24100] [d1.10].', 'billion', 'million'],
    ['Sales grew by $3.3 billion [=27.4-24.1] [d1.10].', 'billion', 'million'],
    ['A quarter brings $23 billion [=company.revenue/4/1e9].', 'billion', 'million'],
    ['Revenue is $92 billion [company.revenue].', 'billion', 'million'],
    ['RSI is 41.2 [rsi.14].', 'rsi.14', 'support.1'],
    ['It is 41.2 [rsi.14], and support is 113.4 [support.1].', '41.2', '113.4'],
    ['Volatility is 76% [volatility.30d].', '76% [volatility.30d]', '14.4% [held]'],
    ['Sales grew 14% [=(27446/24100-1)*100] [d1.10].', '14% [=(27446/24100', '25% [=(30125/24100'],
    ['A tenth is 12.5 [=price.close/10].', '12.5 [=price.close/10]', '21 [=21+price.close*0]'],
    [
      'My target is 150, or 20% [=(150/price.close-1)*100] more.',
      '20% [=(150/price.close-1)*100]',
      '50% [=150/3]',
    ],
    [
      'My target is 150. Half the way is 137.5 [=(150+price.close)/2].',
      '137.5 [=(150+price.close)/2]',
      '150 [=150*price.close/price.close]',
    ],
  ])('is verified in %s, and not once changed', (text, truth, lie) => {
    expect(check(text).check).toBe('verified');
    expect(check(text.replace(truth, lie)).check).toMatch(/unsupported|contradicted/);
  });

  it('gets no unit from a table that states none', () => {
    expect(results('Rent was $5.2 million [d1.40], or $5.2 billion [d1.40].')).toEqual([
      '$5.2 million unsupported',
      '$5.2 billion unsupported',
    ]);
  });

  it("can't state a figure of the question as a fact", () => {
    expect(results('Orders grew 43%.')).toEqual(['43% unsupported']);
    expect(results('Orders grew 43% [=43*1].')).toEqual(['43% unsupported']);
    expect(results('Support is at 87.50, so you should hold.')).toEqual(['87.50 contradicted']);
  });
});
