import { plural } from '../../../shared/figures';
import { DAY_MS, isoDate, startOfDay } from '../../../shared/time';
import type { Probe, ProbeResult } from '../services';
import { askDailyFile } from './finra/daily-volume';
import { askShortInterest } from './finra/short-interest';
import { ASK_FOR_CONTACT, askTickers, openEdgar } from './sec/edgar';
import { askSummary } from './yahoo/summary';

const works = (detail: string): ProbeResult => ({ status: 'works', detail });
const fails = (detail: string): ProbeResult => ({
  status: 'fails',
  detail,
  mend: 'Try again later. Debates go on without it, and list what is missing.',
});

export const COMPANY_PROBES: Probe[] = [
  {
    name: 'Yahoo Finance research',
    purpose: 'Fundamentals, peers and options',
    async run({ web }) {
      const summary = await askSummary(web, 'AAPL');
      return summary?.accounts.revenue
        ? works('It has figures for AAPL.')
        : fails('It has no figures for AAPL.');
    },
  },
  {
    name: 'SEC EDGAR',
    purpose: 'Filings and releases, accounts as filed, and insider trades',
    async run(services) {
      const edgar = openEdgar(services);
      if ('missing' in edgar) {
        const status = edgar.missing === ASK_FOR_CONTACT ? 'off' : 'fails';
        return { status, detail: 'It can be asked only with a contact email.', mend: edgar.missing };
      }
      return works(`It lists ${plural(Object.keys(await askTickers(edgar)).length, 'symbol')}.`);
    },
  },
  {
    name: 'FINRA daily volume',
    purpose: 'Off-exchange trading',
    async run({ web }) {
      // Any five days in a row hold a trading day.
      for (let daysAgo = 1; daysAgo <= 5; daysAgo++) {
        const day = startOfDay(web.clock.now()) - daysAgo * DAY_MS;
        if (await askDailyFile(web, day)) return works(`It has the file for ${isoDate(day)}.`);
      }
      return fails('It has no file for the last five days, or has blocked the request.');
    },
  },
  {
    name: 'FINRA short interest',
    purpose: 'Shares sold short',
    async run({ web }) {
      const [latest] = await askShortInterest(web, 'AAPL');
      return latest
        ? works(`Its last report on AAPL is for ${isoDate(latest.settledOn)}.`)
        : fails('It has no report on AAPL.');
    },
  },
];
