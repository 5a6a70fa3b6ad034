import type { Instrument } from '../../../../shared/market';
import type { Message } from '../../../../shared/message';
import { statementsOf, type Statements, type StatementSpan } from '../../../analysis/fundamentals/statements';
import type { Services } from '../../services';
import { inTime, isUsListing } from '../listing';
import { yahooSymbol } from '../yahoo/client';
import { loadCompanyFacts } from './company-facts';
import { SEC_NAME } from './edgar';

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
  const tape = await services.markets.tape(symbol, asOfMs);
  const statements = statementsOf(found.value, { ...request, tape: 'value' in tape ? tape.value : null });
  return statements ?? { missing: found.stale ?? `The SEC had no statements of this company by ${span}.` };
}
