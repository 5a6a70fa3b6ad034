import { expect, onTestFinished } from 'vitest';
import { study, studyAt } from '../../../../src/main/analysis/study';
import { openByRules, readingsOf } from '../../../../src/main/debate/war-room/rule-specialist';
import { createChecker } from '../../../../src/main/dossier/check/check-text';
import { consult } from '../../../../src/main/dossier/desks/consult';
import { buildDossier, priceSheet } from '../../../../src/main/dossier/dossier';
import { FactSheet } from '../../../../src/main/dossier/fact-sheet';
import { indexFacts } from '../../../../src/shared/dossier/dossier';
import { DAY_MS, isoDate } from '../../../../src/shared/time';
import { generatedCandles } from '../../../support/generated-candles';
import { startMarketServer, type MarketServerOptions } from '../../../support/market-server';
import { tempFolder } from '../../../support/temp-folder';
import { testCore } from '../../../support/test-core';

export const NOW = Date.parse('2026-02-11T15:00:00Z');

export const endOf = (date: string) => Date.parse(date) + DAY_MS - 1;

function subjectOf(symbol: string, asOfMs: number, lastVolume?: number) {
  const candles = generatedCandles({ count: 40, start: isoDate(asOfMs - 40 * DAY_MS) }).map((bar, index) => ({
    ...bar,
    volume: (index === 39 && lastVolume) || 1000,
  }));
  const bars = studyAt(study(candles, '1d'), asOfMs);
  const assetClass = symbol.includes('/') ? 'crypto' : 'stock';
  const instrument = { symbol, name: null, assetClass, currency: null };
  const origin = { kind: 'file', label: 'prices.csv', exchange: null, cachedAt: null };
  return { instrument, origin, notes: [], asOfMs, bars, daily: bars, horizonDays: 30, heldShare: null };
}

/** One seat on its own, from the real clients to the rule agent's vote. Every sentence must pass the figure check. */
export async function seatRig(
  seat: 'chips' | 'sentiment',
  options: MarketServerOptions & { env?; start? } = {},
) {
  const time = { now: options.start ?? NOW };
  const now = () => time.now;
  const server = await startMarketServer({ ...options, now });
  onTestFinished(() => server.close());
  const home = tempFolder();

  /** As another process would, on the same data folder. */
  function open({ offline = false } = {}) {
    const core = testCore({ home, now, env: options.env, mirror: offline ? undefined : server.url });

    async function ask(
      symbol = 'NVDA',
      { asOfMs = now(), maySpend = true, fearGreed = null, lastVolume = 0 } = {},
    ) {
      const subject = subjectOf(symbol, asOfMs, lastVolume);
      // The textbook leaves each reading at its full worth, whatever the horizon.
      const rules = { ...core.settings.get().rules, preset: 'textbook' as const };
      const [prices, context] = [priceSheet(subject), new FactSheet(null, asOfMs)];
      context.add({ source: 'a test', knownAtMs: asOfMs }, [
        { id: 'fear_greed', label: 'Fear & Greed', value: fearGreed, scale: 'count' },
      ]);
      const priceFacts = indexFacts(prices.facts);
      const contextFacts = async () => indexFacts(context.facts);
      const consulted = await consult(
        seat,
        { ...subject, rules, maySpend, priceFacts, contextFacts },
        core.services(),
      );
      const dossier = buildDossier(subject, { prices, context, desks: [consulted], profile: null }, rules);
      const desk = dossier.desks[seat];
      const draft = desk.abstains ? null : openByRules(readingsOf(seat, dossier, rules), rules);
      for (const { text, why, facts } of draft?.points ?? [])
        expect(createChecker(dossier)({ text: `${text} ${why}`, facts })).toMatchObject({
          check: 'verified',
        });
      const fact = (id: string) => dossier.facts.find((each) => each.id === id);
      return {
        ...desk,
        dossier,
        draft,
        fact,
        vote: draft && `${draft.vote} ${draft.confidence}`,
        value: (id: string) => fact(id)?.value,
        why: (what: string) => dossier.missing.find((each) => each.what === what)?.why,
      };
    }
    const configure = (sources) =>
      core.settings.update({ sources: { ...core.settings.get().sources, ...sources } });
    return { core, ask, configure };
  }
  return { time, server, home, open, ...open() };
}

export const FAULTS = [
  ['throttle', 'is limiting requests'],
  ['block', 'has blocked the request'],
  ['malformed', 'sent a reply that Rostrum cannot read'],
  ['500', 'is failing (HTTP 500)'],
] as const;
