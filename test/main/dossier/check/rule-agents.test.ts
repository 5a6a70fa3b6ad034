import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { termsOf } from '../../../../src/main/features/debates/terms';
import { debateByRules } from '../../../../src/main/debate/round-loop';
import { readPriceFile, symbolFromFileName } from '../../../../src/main/sources/files/price-file';
import { openSession } from '../../../../src/shared/debate/session';
import { settingsSchema } from '../../../../src/shared/settings/settings';
import { withCorrections } from '../../../../src/shared/debate/statement';
import { isoDate } from '../../../../src/shared/time';
import { asFile } from '../../../support/test-core';
import { hasTestData, testData } from '../../../support/test-data';
import { deskDossier, warRoomDossier } from './measure/desk-dossiers';
import { generatedDossier } from './measure/dossiers';

const DATES = Number(process.env.ROSTRUM_CHECK_DATES ?? 1);

/** Code writes the memo's levels straight from the verdict, and they are not checked. */
const VERDICT_LEVEL = /^In 7 days the price is /;

/** Every checked passage, wherever a format keeps it. */
const passagesIn = (part) =>
  part?.marks ? [part] : part && typeof part === 'object' ? Object.values(part).flatMap(passagesIn) : [];

/** The passages that are marked, or whose figures went unread. */
function faultsIn(dossiers, format) {
  const terms = termsOf({}, settingsSchema.parse({}), { horizonDays: 7, format, held: null });
  const passages = dossiers.flatMap((dossier) =>
    passagesIn(debateByRules(openSession('s', { type: 'started', dossier, terms }))).filter(
      ({ text }) => !VERDICT_LEVEL.test(text),
    ),
  );
  console.info(`${format}: ${passages.length} passages on ${dossiers.length} dossiers`);
  expect(passages.filter(({ check }) => check === 'verified').length).toBeGreaterThan(dossiers.length);
  return passages
    .filter(({ check, text }) => (check === 'no-figure' ? /\d[.,]\d|%/.test(text) : check !== 'verified'))
    .map(withCorrections);
}

/** The file's prices, with the stand-ins' news, accounts and economy as of the same dates. */
function realDossiers(name) {
  const bytes = readFileSync(testData('prices', name));
  const options = { name, symbol: symbolFromFileName(name), nowMs: Date.parse('2030-01-01') };
  const { instrument, candles } = readPriceFile(bytes, options);
  const { symbol, assetClass } = instrument;
  const stocks = assetClass === 'stock' ? { [symbol]: { name: symbol } } : {};
  return Promise.all(
    Array.from({ length: DATES }, (_, date) => {
      const last = candles.at(-1 - Math.floor((date * (candles.length - 60)) / DATES));
      const now = new Date(last.closedAt + 1).toISOString();
      const request = { symbol, file: asFile(name, bytes), asOf: isoDate(last.closedAt) };
      return warRoomDossier(request, { now, stocks });
    }),
  );
}

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

describe("the rule agents' sentences", () => {
  it('pass on generated prices', () => {
    expect(faultsIn(seeds(8 * DATES).map(generatedDossier), 'bull-bear')).toEqual([]);
  });

  it('pass at every desk of the war room', { timeout: 600_000 }, async () => {
    const dossiers = [];
    for (const seed of seeds(DATES)) dossiers.push(await deskDossier(seed));
    expect(Object.values(dossiers[0].desks).filter(({ abstains }) => abstains)).toEqual([]);
    expect(faultsIn(dossiers, 'war-room')).toEqual([]);
  });

  const files = hasTestData ? readdirSync(testData('prices')).filter((file) => !file.includes('.1h.')) : [];

  // Without ROSTRUM_CHECK_DATES, one file will do.
  it.skipIf(!hasTestData).each(DATES > 1 ? files : ['NVDA.csv'])(
    'pass on the real prices of %s',
    async (file) => {
      const dossiers = await realDossiers(file);
      expect([...faultsIn(dossiers, 'bull-bear'), ...faultsIn(dossiers, 'war-room')]).toEqual([]);
    },
  );
});
