import type { Instrument } from '../../../../shared/market';
import type { Message } from '../../../../shared/message';
import { filedAccounts } from '../../../analysis/fundamentals/accounts';
import type { Series } from '../../../analysis/fundamentals/filings';
import { earningsPerListedShare } from '../../../analysis/fundamentals/per-share';
import { statementsOf, type Statements, type StatementSpan } from '../../../analysis/fundamentals/statements';
import type { Tape } from '../../../analysis/splits';
import type { Services } from '../../services';
import { inTime, isUsListing } from '../listing';
import { yahooSymbol } from '../yahoo/client';
import { loadCompanyFacts } from './company-facts';
import { SEC_NAME } from './edgar';
import { hasReceipts, loadListedShare } from './listed-share';

/** Null unless the filed EPS is shown to be for the share that is quoted. */
async function tapeOfFiledShare(
  services: Services,
  symbol: string,
  all: Series[],
  asOfMs: number,
): Promise<Tape | null> {
  const accounts = filedAccounts(all, asOfMs);
  const [tape, share] = await Promise.all([
    services.markets.tape(symbol, asOfMs),
    inTime(services.web, SEC_NAME, loadListedShare(services, symbol, asOfMs)),
  ]);
  if (!accounts || 'missing' in tape || 'missing' in share || hasReceipts(share.value, asOfMs)) return null;
  return 'value' in earningsPerListedShare(accounts, tape.value, share.value.isIncorporatedInUs)
    ? tape.value
    : null;
}

/** The last `count` quarters or years that a company had filed with the SEC by the as-of time. */
export async function loadStatements(
  services: Services,
  instrument: Instrument,
  request: { asOfMs: number; span: StatementSpan; count: number },
): Promise<Statements | { missing: Message }> {
  const symbol = instrument.assetClass === 'stock' ? yahooSymbol(instrument.symbol) : null;
  if (symbol === null || !isUsListing(symbol, instrument.currency))
    return { missing: 'Only a company that is listed in the US files statements with the SEC.' };
  const { asOfMs, span } = request;
  const found = await inTime(services.web, SEC_NAME, loadCompanyFacts(services, symbol, asOfMs));
  if ('missing' in found) return found;
  const tape = await tapeOfFiledShare(services, symbol, found.value, asOfMs);
  const statements = statementsOf(found.value, { ...request, tape });
  return statements ?? { missing: found.stale ?? `The SEC had no statements of this company by ${span}.` };
}
