import type { Exhibit } from '../../../../shared/dossier/desk';
import { formatNumber, formatPrice } from '../../../../shared/figures';
import type { Rules } from '../../../../shared/settings/rules';
import { DAY_MS, isoDate } from '../../../../shared/time';
import { optionFlow, type Contract } from '../../../analysis/ownership/options';
import type { Known } from '../../../sources/company/yahoo/client';
import type { OptionChain } from '../../../sources/company/yahoo/options';
import { YAHOO_NAME } from '../../../sources/markets/yahoo/client';
import { reading, type FactSheet } from '../../fact-sheet';

const CURRENT_FOR_MS = 6 * DAY_MS;
const SHOWN_CONTRACTS = 8;

export function addOptions(
  sheet: FactSheet,
  chain: Known<OptionChain>,
  asOfMs: number,
  rules: Rules,
): Exhibit[] {
  const contracts =
    'value' in chain ? chain.value.contracts.filter(({ tradedAt }) => tradedAt <= asOfMs) : [];
  const flow = optionFlow(contracts, rules.unusualOptionMultiple);
  if ('missing' in chain || !flow || asOfMs - flow.day > CURRENT_FOR_MS) {
    sheet.lack('Options', 'missing' in chain ? chain.missing : 'The nearest expiry has not traded lately.');
    return [];
  }
  const { calls, puts, unusual } = flow;
  const unusualOf = (side: Contract['side']): number => unusual.filter((one) => one.side === side).length;
  const ratio = calls + puts >= rules.fewestOptionContracts ? puts / calls : null;
  const source = `${YAHOO_NAME}, options expiring ${isoDate(chain.value.expiry)}`;
  sheet.add({ source, knownAtMs: chain.knownAt }, [
    reading('options.put_call', 'Put/call ratio', ratio, 'number', {
      needs: 'Too few contracts traded for it to mean anything.',
    }),
    reading('options.calls', 'Calls traded', calls, 'count'),
    reading('options.puts', 'Puts traded', puts, 'count'),
    reading('options.unusual_calls', 'Unusual calls', unusualOf('call'), 'count'),
    reading('options.unusual_puts', 'Unusual puts', unusualOf('put'), 'count'),
  ]);
  const rows = flow.contracts
    .slice(0, SHOWN_CONTRACTS)
    .map((contract) => [
      contract.side,
      formatPrice(contract.strike),
      formatNumber(contract.volume, 0),
      unusual.includes(contract) ? 'yes' : 'no',
    ]);
  const title = `Busiest options on ${isoDate(flow.day)}`;
  return [{ kind: 'table', title, source, columns: ['Side', 'Strike', 'Volume', 'Unusual'], rows }];
}
