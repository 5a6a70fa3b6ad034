import { onTestFinished } from 'vitest';
import { choicesOf } from '../../../../src/shared/portfolio/mend';
import { itemOf } from '../../../../src/shared/portfolio/row-form';
import { profileFromFlag } from '../../../../src/shared/portfolio/tax-profile';
import { startMarketServer, type MarketServerOptions } from '../../../support/market-server';
import { asFile, testCore, type TestCoreOptions } from '../../../support/test-core';

export const NOW = '2026-12-10T12:00:00Z';

export const table = (name: string, ...lines: string[]) => asFile(name, lines.join('\n'));
export const trades = (name: string, ...rows: string[]) =>
  table(name, 'date,type,symbol,quantity,price', ...rows);
export const holdings = (name: string, ...rows: string[]) =>
  table(name, 'symbol,quantity,total cost,acquired,current price', ...rows);

export function portfolioUnder(tax: string, options: TestCoreOptions = {}) {
  const core = testCore({ now: NOW, ...options });
  const profile = profileFromFlag(tax);
  core.settings.update({ taxProfile: profile });
  const { portfolio } = core;
  return {
    core,
    portfolio,
    profile,
    held: async () =>
      Object.fromEntries((await portfolio.view()).positions.map((one) => [one.symbol, one.quantity])),
    open: async () => (await portfolio.view()).mends.filter(({ dismissed }) => !dismissed),
    accounts: async () =>
      Object.fromEntries((await portfolio.view()).accounts.map((one) => [one.name, one.kind])),
    type: async (type, fields) =>
      portfolio.saveRow({ id: null, ...itemOf({ type, asset: 'share', ...fields }) }),
    /** Throws unless a question of that kind is open. */
    async answer(kind: string, given: string) {
      const mend = (await portfolio.view()).mends.find((one) => one.kind === kind && !one.dismissed);
      for (const note of choicesOf(mend).find(({ answer }) => answer === given).notes) portfolio.note(note);
    },
    planned: async () =>
      (await portfolio.harvestBook({ profile })).book.positions.map(({ symbol }) => symbol),
  };
}

export async function onMarket(tax: string, options: MarketServerOptions) {
  const server = await startMarketServer({ now: NOW, ...options });
  onTestFinished(() => server.close());
  return { server, ...portfolioUnder(tax, { mirror: server.url }) };
}

/** Daily bars from 2019 until now, at the price that `close` gives for each date. */
export function steady(close: number | ((date: string) => number)) {
  const days = Array.from({ length: 2900 }, (_, day) => Date.UTC(2019, 0, 1 + day));
  return days.map((time) => {
    const price = typeof close === 'number' ? close : close(new Date(time).toISOString().slice(0, 10));
    return {
      time,
      closedAt: time + 86_399_999,
      open: price,
      high: price,
      low: price,
      close: price,
      volume: 1000,
    };
  });
}
