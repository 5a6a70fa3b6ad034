import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { gather } from '../../../../src/main/app/gather';
import { termsOf } from '../../../../src/main/app/terms';
import { debateByRules } from '../../../../src/main/debate/round-loop';
import { buildDossier } from '../../../../src/main/dossier/dossier';
import { readPriceFile, symbolFromFileName } from '../../../../src/main/sources/files/price-file';
import { DEFAULT_RULES } from '../../../../src/shared/rules';
import { openSession } from '../../../../src/shared/session';
import { settingsSchema } from '../../../../src/shared/settings';
import { withCorrections } from '../../../../src/shared/statement';
import { manualClock } from '../../../support/manual-clock';
import { hasTestData, testData } from '../../../support/test-data';
import { generatedDossier, subjectOf } from './measure/dossiers';

const DATES_PER_FILE = Number(process.env.ROSTRUM_CHECK_DATES ?? 1);

/** Every checked passage, wherever a format keeps it. */
const passagesIn = (part) =>
  part?.marks ? [part] : part && typeof part === 'object' ? Object.values(part).flatMap(passagesIn) : [];

/** The passages that are marked, or whose figures went unread. */
function faultsIn(dossiers, format) {
  const terms = termsOf({}, settingsSchema.parse({}), { horizonDays: 7, format });
  const passages = dossiers.flatMap((dossier) =>
    passagesIn(debateByRules(openSession('s', { type: 'started', dossier, terms }))),
  );
  expect(passages.filter(({ check }) => check === 'verified').length).toBeGreaterThan(dossiers.length);
  return passages
    .filter(({ check, text }) => (check === 'no-figure' ? /\d[.,]\d|%/.test(text) : check !== 'verified'))
    .map(withCorrections);
}

async function realDossiers(name) {
  const options = { name, symbol: symbolFromFileName(name), nowMs: Date.parse('2030-01-01') };
  const { instrument, candles } = readPriceFile(readFileSync(testData('prices', name)), options);
  const dossiers = [];
  for (let date = 0; date < DATES_PER_FILE; date += 1) {
    const count = candles.length - Math.floor((date * (candles.length - 60)) / DATES_PER_FILE);
    const subject = subjectOf(instrument, candles.slice(0, count));
    // As a sample, it is given to the desks that need only prices, and no source is asked.
    subject.origin = { ...subject.origin, kind: 'sample' };
    const errand = { desks: ['risk', 'trader'], rules: DEFAULT_RULES };
    const gathered = await gather(subject, errand, { web: { clock: manualClock(subject.asOfMs) } });
    dossiers.push(buildDossier(subject, gathered, DEFAULT_RULES));
  }
  return dossiers;
}

describe("the rule agents' sentences", () => {
  it('pass on generated prices', () => {
    const dossiers = Array.from({ length: 24 }, (_, seed) => generatedDossier(seed));
    expect(faultsIn(dossiers, 'bull-bear')).toEqual([]);
  });

  it.skipIf(!hasTestData).each(['bull-bear', 'war-room'])('pass on real prices, in %s', async (format) => {
    const files = readdirSync(testData('prices')).filter((file) => !file.includes('.1h.'));
    const dossiers = (await Promise.all(files.map(realDossiers))).flat();
    expect(faultsIn(dossiers, format)).toEqual([]);
  });
});
