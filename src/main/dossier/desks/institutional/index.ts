import { DAY_MS, startOfDay } from '../../../../shared/time';
import { FINRA } from '../../../sources/company/finra/daily-volume';
import { loadShortInterest } from '../../../sources/company/finra/short-interest';
import { inTime, isUsListing } from '../../../sources/company/listing';
import { SEC_NAME } from '../../../sources/company/sec/edgar';
import { loadInsiderForms } from '../../../sources/company/sec/insider-forms';
import { yahooSymbol } from '../../../sources/company/yahoo/client';
import { loadOptions } from '../../../sources/company/yahoo/options';
import { loadSummary } from '../../../sources/company/yahoo/summary';
import { doesNotApply, lacksData, type DeskWork } from '../desk';
import { NOT_A_SYMBOL, isUnlisted, staleNotes, withoutEvidence } from '../listed';
import { addHolders } from './holders';
import { INSIDER_DAYS, addInsiders } from './insiders';
import { addOffExchange, offExchangeShares } from './off-exchange';
import { addOptions } from './options';
import { addShortInterest } from './short-interest';

const NOT_COVERED = doesNotApply('Its sources cover only stocks and funds listed in the United States.');
const EVIDENCE = [
  'off_exchange.share',
  'options.put_call',
  'short.float',
  'insider.buyers',
  'insider.sellers',
  'holders.change',
];

export const institutionalDesk: DeskWork = async (
  { instrument, asOfMs, rules, profile },
  sheet,
  services,
) => {
  if (isUnlisted(instrument)) return NOT_COVERED;
  const symbol = yahooSymbol(instrument.symbol);
  if (symbol === null) return lacksData(NOT_A_SYMBOL);
  if (!isUsListing(symbol, instrument.currency)) return NOT_COVERED;

  const { web } = services;
  const fromMs = startOfDay(asOfMs) - INSIDER_DAYS * DAY_MS;
  const [{ kind }, offExchange, shortInterest, options, summary, forms] = await Promise.all([
    profile(),
    inTime(web, FINRA.name, offExchangeShares(services, symbol, asOfMs)),
    loadShortInterest(web, symbol, asOfMs),
    loadOptions(web, symbol, asOfMs),
    loadSummary(web, symbol, asOfMs),
    inTime(web, SEC_NAME, loadInsiderForms(services, symbol, { fromMs, asOfMs })),
  ]);

  const exhibits = [...addOffExchange(sheet, offExchange), ...addOptions(sheet, options, asOfMs, rules)];
  addShortInterest(sheet, shortInterest, summary, asOfMs);
  const insiders = kind === 'fund' ? {} : addInsiders(sheet, forms, fromMs);
  if (kind !== 'fund') addHolders(sheet, summary, asOfMs);
  return {
    ...withoutEvidence(sheet, EVIDENCE),
    exhibits: [...exhibits, ...(insiders.exhibits ?? [])],
    notes: [...staleNotes([summary, options]), ...(insiders.notes ?? [])],
  };
};
