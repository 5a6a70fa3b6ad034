import { onTestFinished } from 'vitest';
import { importSeries } from '../../../src/main/features/prices/series';
import { openByRules, readingsOf } from '../../../src/main/debate/war-room/rule-specialist';
import { createChecker } from '../../../src/main/dossier/check/check-text';
import { consult } from '../../../src/main/dossier/desks/consult';
import { DEFAULT_RULES } from '../../../src/shared/settings/rules';
import { DAY_MS, isoDate } from '../../../src/shared/time';
import { textOf } from '../../../src/shared/message';
import { startMarketServer } from '../../support/market-server';
import { tempFolder } from '../../support/temp-folder';
import { asFile, testCore } from '../../support/test-core';

export const NOW = '2025-03-12T15:10:00.000Z';
export const endOf = (date: string) => Date.parse(date) + DAY_MS - 1;

export const UNKNOWN = { kind: null, sector: null, industry: null, country: null };
export const company = (sector, industry, country = 'United States') => ({
  kind: 'company',
  sector,
  industry,
  country,
});

export async function online(options = {}, env: Record<string, string> = {}) {
  const server = await startMarketServer({ now: NOW, ...options });
  onTestFinished(server.close);
  const home = tempFolder();
  return { server, home, core: testCore({ mirror: server.url, now: options['now'] ?? NOW, home, env }) };
}

export const csv = (rows: Record<string, number | string>, header = 'date,value') =>
  [header, ...Object.entries(rows).map((row) => row.join(','))].join('\n');

/** One value a day, the last of them on `until`. */
export const daysTo = (until: string, values: number[]) =>
  Object.fromEntries(
    values.map((value, at) => [isoDate(Date.parse(until) - (values.length - 1 - at) * DAY_MS), value]),
  );

export const monthsTo = (until: string, values: number[]) => {
  const [year, month] = until.split('-').map(Number);
  return Object.fromEntries(
    values.map((value, at) => [isoDate(Date.UTC(year, month - values.length + at)), value]),
  );
};

export function importRows(core, series: Record<string, Record<string, number>>) {
  const files = Object.entries(series).map(([name, rows]) => asFile(`${name}.csv`, csv(rows)));
  return importSeries(core.series, { files }, core.host.clock.now());
}

/** In every dossier, and easily mistaken for the change in oil or the dollar. */
const OWN_CHANGE = { id: 'change.30d', label: '30-day change', value: 44, scale: 'percent', unit: '%' };

/** The desk's findings and the rule agent's vote, for an asset with the given profile. */
export async function macroSeat(core, asOfMs: number, profile: object = UNKNOWN, symbol = 'XYZ') {
  const instrument = { symbol, name: null, assetClass: 'stock', currency: 'USD' };
  const inquiry = { instrument, asOfMs, rules: DEFAULT_RULES, profile: async () => profile };
  const { sheet, ...findings } = await consult('macro', inquiry as never, core.services());
  const dossier = { instrument, facts: sheet.facts, profile } as never;
  const readings = readingsOf('macro', dossier, DEFAULT_RULES);
  const check = createChecker({ instrument, facts: [OWN_CHANGE, ...sheet.facts] } as never);
  return {
    ...findings,
    ...(findings.abstains && {
      abstains: { ...findings.abstains, reason: textOf(findings.abstains.reason) },
    }),
    ...(findings.notes && { notes: findings.notes.map(textOf) }),
    ...openByRules(readings, DEFAULT_RULES),
    facts: sheet.facts,
    values: Object.fromEntries(sheet.facts.map(({ id, value }) => [id, value])),
    missing: Object.fromEntries(sheet.missing.map(({ what, why }) => [what, textOf(why)])),
    signals: Object.fromEntries(readings.filter((r) => r.contribution).map((r) => [r.name, r.contribution])),
    misread: readings
      .map(({ claim, why }) => check({ ...claim, text: `${claim.text} ${why}` }))
      .filter((point) => !['verified', 'no-figure'].includes(point.check)),
  };
}
