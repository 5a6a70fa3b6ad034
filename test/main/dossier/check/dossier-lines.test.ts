import { describe, expect, it } from 'vitest';
import { factLine } from '../../../../src/main/debate/prompt/prompt-text';
import { createChecker } from '../../../../src/main/dossier/check/check-text';
import { formatValue } from '../../../../src/shared/figures';
import { withCorrections } from '../../../../src/shared/debate/statement';
import { deskDossier, warRoomDossier } from './measure/desk-dossiers';

const now = '2026-03-18T22:00:00Z';

describe('a fact as the prompt writes it', () => {
  it.each([
    ['a chip maker', () => deskDossier(1)],
    ['an oil driller', () => deskDossier(4)],
    [
      'a coin on 4-hour bars',
      () => warRoomDossier({ symbol: 'ETH/USDT', timeframe: '4h', held: '500', capital: '9000' }, { now }),
    ],
  ])('verifies as that fact, cited or not, for %s', async (_, gather) => {
    const dossier = await gather();
    const check = createChecker(dossier);
    // "On the last bar" has no figure.
    const facts = dossier.facts.filter((fact) => /\d/.test(formatValue(fact)));
    const faults = facts.flatMap((fact) => {
      const text = `${factLine(fact, dossier).replace(`${fact.id}: `, '').replace(' = ', ' is ')}.`;
      return [[fact.id], []]
        .map((cited) => check({ text, facts: cited }))
        .filter(({ check, marks }) => check !== 'verified' || marks.at(-1).fact !== fact.id)
        .map((checked) => `${fact.id}, ${checked.check}: ${withCorrections(checked)}`);
    });
    expect(facts.length).toBeGreaterThan(40);
    expect(faults).toEqual([]);
  });
});
