import type { Exhibit } from '../../../../shared/dossier/desk';
import type { Message } from '../../../../shared/message';
import type { Sourced } from '../../../../shared/market';
import { GAPS } from '../../../../shared/dossier/dossier';
import type { FiledAccounts } from '../../../analysis/fundamentals/accounts';
import { earningsPerListedShare } from '../../../analysis/fundamentals/per-share';
import { MATCHED_BARS, moveTogether, type Tape } from '../../../analysis/splits';
import { inTime, isUsListing } from '../../../sources/company/listing';
import { SEC_NAME } from '../../../sources/company/sec/edgar';
import { loadAnalysts } from '../../../sources/company/yahoo/analysts';
import { yahooSymbol } from '../../../sources/company/yahoo/client';
import { loadSummary } from '../../../sources/company/yahoo/summary';
import { YAHOO_NAME } from '../../../sources/markets/yahoo/client';
import type { Services } from '../../../sources/services';
import { doesNotApply, lacksData, type DeskWork, type DeskRequest } from '../desk';
import { NOT_A_SYMBOL, isUnlisted, staleNotes, withoutEvidence } from '../listed';
import { addAccounts, addValuation, isSamePrice } from './company-facts';
import { addComparison } from './comparison';
import { addExpectations } from './expectations';
import {
  filedFigures,
  loadFiledShare,
  loadFilings,
  preferFiled,
  yahooFigures,
  type Filings,
  type Market,
} from './figures';
import { loadPeers } from './peers';
import { addInterestCover, addQuarters, lastQuarters } from './quarters';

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

/** Beside a price that is adjusted for later splits, EPS would invite a wrong P/E. */
function tapeForEps(accounts: FiledAccounts, { tape, share }: Market, close: number): Tape | null {
  if ('missing' in tape || 'missing' in share) return null;
  const isListed = 'value' in earningsPerListedShare(accounts, tape.value, share.isIncorporatedInUs);
  return isListed && isSamePrice(close, tape.value.candles.at(-1)?.close ?? 0) ? tape.value : null;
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
  const [profile, summary, peers, filings, tape, share, analysts] = await Promise.all([
    request.profile(),
    loadingSummary,
    inTime(web, YAHOO_NAME, loadPeers(services, symbol, loadingSummary, asOfMs)),
    loadingFilings,
    loadingFilings && inTime(web, YAHOO_NAME, matchingTape(request, symbol, services)),
    loadingShare && inTime(web, SEC_NAME, loadingShare),
    request.forRules ? null : loadAnalysts(web, symbol, asOfMs),
  ]);
  if (profile.kind !== null && profile.kind !== 'company') return NOT_A_COMPANY;

  if (filings && 'missing' in filings) sheet.lack('Accounts as filed', filings.missing);
  const accounts = filings && 'all' in filings ? filings : null;
  const market = tape && share && { tape, share, asOfMs };
  const filed = accounts && market && filedFigures(accounts, market);
  const yahoo = yahooFigures(summary);
  const figures = filed && 'accounts' in yahoo ? preferFiled(filed, yahoo) : (filed ?? yahoo);
  const close = bars.last.close;
  const exhibits: Exhibit[] = [];
  const notes: Message[] = [];
  if ('missing' in figures) {
    sheet.lack(GAPS.company, figures.missing);
  } else {
    addAccounts(sheet, figures, profile);
    notes.push(...addValuation(sheet, figures, close), ...staleNotes([summary]));
    const own = { symbol, figures, summary: 'value' in summary ? summary.value : null };
    exhibits.push(...addComparison(sheet, own, peers, rules));
  }
  // What follows carries no weight, so it is no reason to vote, and its gaps are none to abstain.
  const result = { ...withoutEvidence(sheet, EVIDENCE), borrows: BORROWED, exhibits, notes };
  if (request.factsOnly) return result;

  if (accounts) addInterestCover(sheet, accounts, profile);
  if (!analysts) return result;
  const quarters =
    accounts && market ? lastQuarters(accounts.all, asOfMs, tapeForEps(accounts, market, close)) : null;
  if (accounts) exhibits.push(...addQuarters(sheet, quarters, profile));
  exhibits.push(...addExpectations(sheet, analysts, { filed: quarters?.periods ?? [], asOfMs }));
  return result;
};
