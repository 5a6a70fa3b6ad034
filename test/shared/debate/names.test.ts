import { describe, expect, it } from 'vitest';
import { pointName, pointNumber } from '../../../src/shared/debate/point-names';
import { citedName, withFactNames } from '../../../src/shared/dossier/fact-names';

describe('the name of a fact', () => {
  const facts = new Map([
    ['rsi.14', { label: 'RSI-14 (1d)' }],
    ['fear_greed', { label: 'Fear & Greed' }],
    ['horizon', { label: 'Horizon in days' }],
  ]);

  it("takes the place of an id in a model's sentence, and of nothing else", () => {
    const text = 'On this horizon rsi.14 and fear_greed agree, unlike rsi.140 at example.com: see rsi.14.';
    expect(withFactNames(text, (id) => facts.get(id))).toBe(
      'On this horizon RSI-14 (1d) and Fear & Greed agree, unlike rsi.140 at example.com: see RSI-14 (1d).',
    );
  });

  it.each([
    ['Acme beats estimates', '“Acme beats estimates”'],
    ['Acme beats estimates and raises its forecast for the year', '“Acme beats estimates and raises…”'],
  ])('cites the headline "%s" by its first words', (label, cited) => {
    expect(citedName({ label, quoted: true })).toBe(cited);
  });
});

describe('the name of a point', () => {
  const roster = { roles: [{ name: 'Top 10' }, { name: 'Value Investor' }] };

  it.each([
    ['bull1a', "Bull's point 1a", '1a'],
    ['bear10za', "Bear's point 10za", '10za'],
    ['devil3b', "Devil's advocate's point 3b", '3b'],
    ['top101a', "Top 10's point 1a", '1a'],
    ['valueinvestor2c', "Value Investor's point 2c", '2c'],
  ])('reads %s', (id, name, number) => {
    expect([pointName(id, roster), pointNumber(id, roster)]).toEqual([name, number]);
  });
});
