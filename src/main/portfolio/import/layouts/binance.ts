import { ZERO } from '../../../../shared/decimal';
import { quoteCell } from '../../../sources/files/table/cells';
import { isFiat } from '../currencies';
import { plain } from '../exact';
import { coinPlace, recordLeg, recordSwaps, skipCash, type Leg } from '../readers/coins';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import { recordTransfer } from '../record/trades';
import { defineLayout, eachLine } from '../table/layout';

const BROKER = 'Binance';

const FEE = /^(transaction )?fee$/i;
const TRADE = /^(buy|sell|transaction (buy|sold|spend|revenue|related))$/i;
const CONVERT =
  /^(binance convert|large otc trad|small assets exchange|eth 2\.0 staking$|(buy|sell) crypto|auto-invest transaction|stablecoins auto-conversion)/i;
const EARN = /(earn|savings|staking|launchpool).*(subscription|purchase|redemption)/i;
const OWN_WALLETS = /^(transfer between|transfer_(in|out)|main and funding account transfer)/i;
const TRANSFER = /^((fiat )?(deposit|withdraw(al)?)|send|receive)$/i;
const REWARD = /reward|interest|distribution|airdrop|cashback|rebate|kickback|commission|voucher/i;
const CONVERT_LAG_MS = 1000;

/**
 * Earn is an account of its own. A file may begin after a subscription and show only the redemption,
 * and a move between accounts comes out right both then and when the earlier file is added.
 */
function recordEarnMove(out: Collector, leg: Leg, earnAccount: string): void {
  const [spot, earn] = [coinPlace(leg), coinPlace({ ...leg, account: earnAccount })];
  const [from, to] = leg.change.lt(0) ? [spot, earn] : [earn, spot];
  recordTransfer(out, leg.source, from, leg.change.abs().neg());
  out.entry(leg.source, {
    ...to,
    type: 'transfer-in',
    quantity: plain(leg.change.abs()),
    cost: null,
    acquired: null,
  });
}

/** Only the time links a trade's rows, and the two halves of a conversion can be a second apart. */
function joinLateHalves(converts: readonly (readonly [string, Leg])[]): [string, Leg][] {
  const timed = converts
    .map(([kind, leg]) => ({ kind, leg, ms: Date.parse(`${leg.when.date}T${leg.when.time ?? '00:00'}Z`) }))
    .sort((a, b) => a.ms - b.ms);
  const open = new Map<string, { ms: number; signs: Set<boolean> }>();
  return timed.map(({ kind, leg, ms }) => {
    const last = open.get(kind);
    const belongs = last && (ms === last.ms || (last.signs.size < 2 && ms - last.ms <= CONVERT_LAG_MS));
    const trade = belongs ? last : { ms, signs: new Set<boolean>() };
    trade.signs.add(leg.change.lt(0));
    open.set(kind, trade);
    return [`${kind} ${trade.ms}`, leg];
  });
}

export const binanceHistory = defineLayout({
  name: 'Binance transaction history',
  broker: BROKER,
  columns: {
    date: 'utc time|time',
    wallet: 'account',
    action: 'operation',
    symbol: 'coin',
    change: 'change',
    remark: 'remark',
  },
  required: ['date', 'action', 'symbol', 'change'],
  numbers: ['change'],
  dates: ['date'],
  dateOrder: 'ymd',
  read({ lines }, out) {
    const account = out.accounts.at(BROKER);
    const earnAccount = out.accounts.named(`${account} Earn`);
    const [traded, converts]: [[string, Leg][], [string, Leg][]] = [[], []];
    eachLine(
      lines,
      out,
      (line) => ({ account, symbol: line.code('symbol') }),
      (line, subject) => {
        const [action, wallet, coin] = [
          line.needText('action'),
          line.text('wallet'),
          line.needCode('symbol'),
        ];
        const leg = {
          source: line,
          account,
          when: line.needMoment('date'),
          coin,
          change: line.needNumber('change'),
          fee: ZERO,
        };
        const [isInEarn, id] = [/^earn$/i.test(wallet), `${wallet} ${leg.when.date} ${leg.when.time}`];
        // Older files show Earn's side of a move as a coin of its own: LDBTC.
        if (OWN_WALLETS.test(action) || (EARN.test(action) && (isInEarn || /^LD.{3}/.test(coin)))) {
          out.skip(line, 'irrelevant', "It moves coins between the user's own wallets.", subject);
        } else if (/futures|options/i.test(wallet)) {
          out.skip(line, 'not-handled', 'Futures and options are not handled.', {
            account,
            symbol: `${coin} in ${wallet}`,
          });
        } else if (FEE.test(action)) traded.push([id, { ...leg, change: ZERO, fee: leg.change.neg() }]);
        else if (TRADE.test(action)) traded.push([id, leg]);
        else if (CONVERT.test(action))
          converts.push([`${action} ${/^\w+ to \w+$/.exec(line.text('remark'))?.[0]}`, leg]);
        else if (isFiat(coin)) skipCash(out, leg);
        else if (EARN.test(action)) recordEarnMove(out, leg, earnAccount);
        else if (TRANSFER.test(action)) recordLeg(out, leg, 'transfer');
        else if (REWARD.test(action))
          recordLeg(out, isInEarn ? { ...leg, account: earnAccount } : leg, 'reward');
        else throw new RowProblem(`${quoteCell(action)} is not an operation that Rostrum knows.`);
      },
    );
    recordSwaps(out, [...traded, ...joinLateHalves(converts)]);
  },
});
