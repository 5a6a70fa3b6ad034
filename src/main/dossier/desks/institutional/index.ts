import { DAY_MS, isoDate, startOfDay } from '../../../../shared/time';
import { holdersChange } from '../../../analysis/ownership/holders';
import { FINRA } from '../../../sources/company/finra/daily-volume';
import { loadShortInterest } from '../../../sources/company/finra/short-interest';
import { inTime, isUsListing } from '../../../sources/company/listing';
import { SEC_NAME } from '../../../sources/company/sec/edgar';
import { loadInsiderForms } from '../../../sources/company/sec/insider-forms';
import { yahooSymbol, type Known } from '../../../sources/company/yahoo/client';
import { loadOptions } from '../../../sources/company/yahoo/options';
import { loadSummary, type Summary } from '../../../sources/company/yahoo/summary';
import { YAHOO_NAME } from '../../../sources/markets/yahoo/client';
import { reading, type FactSheet } from '../../fact-sheet';
import { doesNotApply, lacksData, type DeskWork } from '../desk';
import { NOT_A_SYMBOL, isUnlisted, staleNotes, withoutEvidence } from '../listed';
import { INSIDER_DAYS, addInsiders } from './insiders';
import { addOffExchange, offExchangeShares } from './off-exchange';
import { addOptions } from './options';
import { addShortInterest } from './short-interest';

const CHANGE = 'Change in institutional holdings';
const QUARTER_MS = 93 * DAY_MS;
/** Holders have 45 days to report a quarter. */
const CURRENT_FOR_MS = 2 * QUARTER_MS;

function addHolders(sheet: FactSheet, summary: Known<Summary>, asOfMs: number): void {
  if ('missing' in summary) return sheet.lack(CHANGE, summary.missing);
  const { holdings, heldByInstitutions: held, lastSplitAt } = summary.value;
  const knownAtMs = summary.knownAt;
  sheet.add({ source: YAHOO_NAME, knownAtMs }, [
    reading('holders.share', 'Institutional ownership', held, 'percent'),
  ]);
  const latest = holdersChange(
    holdings.filter(({ reportedFor }) => reportedFor <= asOfMs && asOfMs - reportedFor <= CURRENT_FOR_MS),
  );
  if (!latest) return sheet.lack(CHANGE, `${YAHOO_NAME} has no recent reports from its holders.`);
  if (lastSplitAt !== null && lastSplitAt > latest.reportedFor - QUARTER_MS) {
    return sheet.lack(CHANGE, 'A recent split could pass for a change in holdings.');
  }
  sheet.add(
    { source: `${YAHOO_NAME}, largest holders, quarter to ${isoDate(latest.reportedFor)}`, knownAtMs },
    [reading('holders.change', CHANGE, latest.change, 'percent')],
  );
}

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
