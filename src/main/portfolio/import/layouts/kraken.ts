import { ZERO } from '../../../../shared/decimal';
import { quoteCell } from '../../../sources/files/table/cells';
import { isFiat } from '../currencies';
import { recordLeg, recordSwaps, RunningBalances, skipCash, type Leg } from '../readers/coins';
import { RowProblem } from '../record/source';
import { defineLayout, eachLine } from '../table/layout';

const BROKER = 'Kraken';

const OLD_CODE =
  /^(?:X(?=(?:ETH|ETC|LTC|MLN|REP|XBT|XDG|XLM|XMR|XRP|ZEC)$)|Z(?=(?:USD|EUR|GBP|CAD|AUD|JPY)$))/;
/** `DOT.S`, `DOT28.S`, `ETH.F` and `EUR.HOLD` are the same asset in another of the user's wallets. */
const WALLET_SUFFIX = /(?:\d\d)?\.(?:[SMFBP]|HOLD)$/;
const ALIASES = new Map([
  ['XBT', 'BTC'],
  ['XDG', 'DOGE'],
  ['ETH2', 'ETH'],
]);
const OWN_WALLETS = /^((auto|de)?allocat|migration|spot(to|from)staking|staking(to|from)spot)/;

function coinOf(asset: string): string {
  const code = asset.toUpperCase().replace(WALLET_SUFFIX, '').replace(OLD_CODE, '');
  return ALIASES.get(code) ?? code;
}

export const krakenLedger = defineLayout({
  name: 'Kraken ledger',
  broker: BROKER,
  columns: {
    id: 'txid',
    reference: 'refid',
    date: 'time',
    action: 'type',
    subtype: 'subtype',
    asset: 'asset',
    wallet: 'wallet',
    amount: 'amount',
    fee: 'fee',
    balance: 'balance',
  },
  required: ['reference', 'date', 'action', 'asset', 'amount', 'fee'],
  numbers: ['amount', 'fee', 'balance'],
  dates: ['date'],
  read({ lines }, out) {
    const account = out.accounts.at(BROKER);
    const balances = new RunningBalances();
    const traded: [string, Leg][] = [];
    eachLine(
      lines,
      out,
      (line) => ({ account, symbol: coinOf(line.text('asset')) }),
      (line, subject) => {
        const [action, asset] = [line.needText('action').toLowerCase(), line.needText('asset')];
        if (line.has('id') && line.isEmpty('id') && line.isEmpty('balance')) {
          return out.skip(line, 'irrelevant', 'It is the pending copy of another row.', subject);
        }
        if (asset === 'KFEE') return out.skip(line, 'irrelevant', 'Fee credits are no holding.');
        const [change, fee] = [line.needNumber('amount'), line.number('fee') ?? ZERO];
        const leg = {
          source: line,
          account,
          when: line.needMoment('date'),
          coin: subject.symbol,
          change,
          fee,
        };
        balances.add(leg, `${line.text('wallet')} ${asset}`, line.number('balance'));
        if (['trade', 'spend', 'receive', 'conversion'].includes(action))
          traded.push([line.needText('reference'), leg]);
        else if (OWN_WALLETS.test(line.text('subtype').toLowerCase()))
          recordLeg(out, { ...leg, change: ZERO }, 'transfer');
        else if (['deposit', 'withdrawal', 'transfer'].includes(action)) recordLeg(out, leg, 'transfer');
        else if (/^(staking|earn|dividend|reward|invite bonus)$/.test(action)) recordLeg(out, leg, 'reward');
        else if (isFiat(leg.coin)) skipCash(out, leg);
        else
          throw new RowProblem(`${quoteCell(action)} changes a balance in a way that Rostrum does not read.`);
      },
    );
    recordSwaps(out, traded);
    balances.report(out);
  },
});
