import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { termsOf } from '../../../../src/main/app/terms';
import { debateByRules } from '../../../../src/main/debate/round-loop';
import { readPriceFile, symbolFromFileName } from '../../../../src/main/sources/files/price-file';
import { openSession } from '../../../../src/shared/session';
import { settingsSchema } from '../../../../src/shared/settings';
import { hasSpoken, passagesOf, withCorrections } from '../../../../src/shared/statement';
import { hasTestData, testData } from '../../../support/test-data';
import { dossierOf, generatedDossier } from './measure/dossiers';

const DATES_PER_FILE = Number(process.env.ROSTRUM_CHECK_DATES ?? 3);
const NONE = { missing: 'Not asked.' };
const NO_CONTEXT = { fearGreed: NONE, funding: NONE, openInterest: NONE, benchmark: NONE };

/** The passages that are marked, or whose figures went unread. */
function faultsIn(dossiers) {
  const terms = termsOf({}, settingsSchema.parse({}), { horizonDays: 7 });
  const passages = dossiers.flatMap((dossier) => {
    const { rounds, jury } = debateByRules(openSession('s', { type: 'started', dossier, terms }));
    const spoken = rounds.flatMap(({ statements }) => statements).filter(hasSpoken);
    return [...spoken.flatMap(passagesOf), ...jury.map(({ reason }) => reason)];
  });
  const marked = passages.filter(({ check }) => check === 'contradicted' || check === 'unsupported');
  const unread = passages.filter(({ check, text }) => check === 'no-figure' && /\d[.,]\d|%/.test(text));
  expect(passages.filter(({ check }) => check === 'verified').length).toBeGreaterThan(dossiers.length);
  return [...marked, ...unread].map(withCorrections);
}

describe("the rule agents' sentences", () => {
  it('pass on generated prices', () => {
    expect(faultsIn(Array.from({ length: 80 }, (_, seed) => generatedDossier(seed)))).toEqual([]);
  });

  it.skipIf(!hasTestData)('pass on real prices', () => {
    const files = readdirSync(testData('prices')).filter((file) => !file.includes('.1h.'));
    const faults = faultsIn(
      files.flatMap((fileName) => {
        const options = {
          name: fileName,
          symbol: symbolFromFileName(fileName),
          nowMs: Date.parse('2030-01-01'),
        };
        const { instrument, candles } = readPriceFile(readFileSync(testData('prices', fileName)), options);
        const step = (candles.length - 60) / DATES_PER_FILE;
        return Array.from({ length: DATES_PER_FILE }, (_, index) =>
          dossierOf(instrument, candles.slice(0, candles.length - Math.floor(index * step)), NO_CONTEXT),
        );
      }),
    );
    expect(faults).toEqual([]);
  });
});
