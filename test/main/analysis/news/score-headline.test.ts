import { describe, expect, it } from 'vitest';
import { scoreHeadline } from '../../../../src/main/analysis/news/score-headline';

describe('the word list', () => {
  it.each([
    ['Acme shares surged', 1],
    ['Acme slips', -1],
    ['Acme rallies', 1],
    ['Acme did not beat estimates', -1],
    ['Acme won’t go bankrupt', 1],
    ['Acme fails to impress', -1],
    ['Regulator finds no fraud at Acme', 1],
    ['Not a done deal; Acme jumps', 1],
    ['Acme loss narrows', 1],
    ['Acme loss widens', -1],
    ['Acme cuts costs', 1],
    ['Acme cuts its forecast', -1],
    ['Costs climb at Acme', -1],
    ['Acme gains despite weak demand', 1],
    ['Acme beats estimates but warns', -1],
    ['Acme falls as dollar rises', -1],
    ['Analyst rates Acme a strong sell', -1],
    ['Acme sets up an office in Oslo', 0],
    ['Advanced Micro Devices names a director', 0],
    ['Airline adds routes and wines', 0],
    ['The constructor of the bridge', 0],
  ])('reads "%s" as %d', (title, sign) => {
    expect(Math.sign(scoreHeadline(title))).toBe(sign);
  });

  it('gives tanh(0.7) for one word, less for a question, and never more than 1', () => {
    expect(scoreHeadline('Acme soars')).toBe(0.6);
    expect(scoreHeadline('Will Acme soar?')).toBe(0.17);
    expect(scoreHeadline('soars '.repeat(40))).toBe(1);
  });

  it('gives no score, and not 0, to a script that it cannot read', () => {
    expect(scoreHeadline('삼성전자 주가 급등')).toBeNull();
  });
});
