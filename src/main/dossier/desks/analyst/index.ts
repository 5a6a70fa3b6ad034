import type { Sourced } from '../../../../shared/market';
import { GAPS } from '../../../../shared/dossier/dossier';
import { MATCHED_BARS, moveTogether, type Tape } from '../../../analysis/splits';
import { inTime, isUsListing } from '../../../sources/company/listing';
import { SEC_NAME } from '../../../sources/company/sec/edgar';
import { yahooSymbol } from '../../../sources/company/yahoo/client';
import { loadSummary } from '../../../sources/company/yahoo/summary';
import { YAHOO_NAME } from '../../../sources/markets/yahoo/client';
import type { Services } from '../../../sources/services';
import { doesNotApply, lacksData, type DeskWork, type DeskRequest } from '../desk';
import { NOT_A_SYMBOL, isUnlisted, staleNotes, withoutEvidence } from '../listed';
import { addAccounts, addValuation } from './company-facts';
import { addComparison } from './comparison';
import {
  filedFigures,
  loadFiledShare,
  loadFilings,
  preferFiled,
  yahooFigures,
  type Filings,
} from './figures';
import { loadPeers } from './peers';

const NOT_A_COMPANY = doesNotApply('It speaks only on companies, which have accounts to read.');
const EVIDENCE = ['company.peg', 'company.roe', 'company.free_cash_margin', 'peers.score'];
const BORROWED = ['earnings.days'];

async function matchingTape(
  request: DeskRequest,
  symbol: string,
  { markets }: Services,
): Promise<Sourced<Tape>> {
  const tape = await markets.tape(symbol, request.asOfMs);
  if ('missing' in tape || request.origin.kind === 'yahoo') return tape;
  const { candles, index } = request.daily ?? request.bars;
  return moveTogether(candles.slice(Math.max(0, index + 1 - MATCHED_BARS), index + 1), tape.value.candles)
    ? tape
    : { missing: `The file's prices do not move like those that ${YAHOO_NAME} has for this symbol.` };
}

export const analystDesk: DeskWork = async (request, sheet, services) => {
  const { instrument, asOfMs, bars, rules } = request;
  if (isUnlisted(instrument)) return NOT_A_COMPANY;
  const symbol = yahooSymbol(instrument.symbol);
  if (symbol === null) return lacksData(NOT_A_SYMBOL);

  const { web } = services;
  const loadingSummary = loadSummary(web, symbol, asOfMs);
  const loadingFilings: Promise<Filings> | null = isUsListing(symbol, instrument.currency)
    ? loadFilings(services, symbol, asOfMs)
    : null;
  const loadingShare = loadingFilings?.then((found) =>
    'missing' in found ? found : loadFiledShare(services, symbol, asOfMs),
  );
  const [profile, summary, peers, filings, tape, share] = await Promise.all([
    request.profile(),
    loadingSummary,
    inTime(web, YAHOO_NAME, loadPeers(services, symbol, loadingSummary, asOfMs)),
    loadingFilings,
    loadingFilings && inTime(web, YAHOO_NAME, matchingTape(request, symbol, services)),
    loadingShare && inTime(web, SEC_NAME, loadingShare),
  ]);
  if (profile.kind !== null && profile.kind !== 'company') return NOT_A_COMPANY;

  if (filings && 'missing' in filings) sheet.lack('Accounts as filed', filings.missing);
  const filed =
    filings && tape && share && 'series' in filings ? filedFigures(filings, { tape, share, asOfMs }) : null;
  const yahoo = yahooFigures(summary);
  const figures = filed && 'accounts' in yahoo ? preferFiled(filed, yahoo) : (filed ?? yahoo);
  if ('missing' in figures) {
    sheet.lack(GAPS.company, figures.missing);
    return { ...withoutEvidence(sheet, EVIDENCE), borrows: BORROWED };
  }

  addAccounts(sheet, figures, profile);
  const notes = [...addValuation(sheet, figures, bars.last.close), ...staleNotes([summary])];
  const own = { symbol, figures, summary: 'value' in summary ? summary.value : null };
  const exhibits = addComparison(sheet, own, peers, rules);
  return { ...withoutEvidence(sheet, EVIDENCE), borrows: BORROWED, exhibits, notes };
};
