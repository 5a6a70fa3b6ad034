import { Decimal, total } from '../../../shared/decimal';
import { say, textOf, withMessages, type Message } from '../../../shared/message';
import { storedMessage } from '../../../shared/old-sentences';
import type {
  PaperAccount,
  PaperAsset,
  PaperOrder,
  PaperPosition,
  PaperView,
} from '../../../shared/paper/account';
import { moment } from '../../../shared/paper/account-wording';
import { DAY_MS } from '../../../shared/time';
import { timeframeMs } from '../../../shared/timeframe';
import { sum } from '../../analysis/statistics';
import { thinned } from '../ledger/performance/curve';
import { figuresOf, winRateOf, type Path } from '../ledger/performance/figures';
import { buyAndHoldCurve } from './holds';
import type { Mark, PaperStore } from './paper-store';

/** A long weekend. */
const SHUT_MS = 4 * DAY_MS;

function pathOf({ capital, startedAt }: PaperAccount, marks: readonly Mark[]): Path {
  const latest = new Map<string, Mark>();
  const path = { times: [startedAt], equity: [Number(capital)], atRisk: [0] };
  const summed = (field: 'profit' | 'size'): number =>
    sum([...latest.values()].map((mark) => Number(mark[field])));
  const addPoint = (time: number): void => {
    path.times.push(time);
    path.equity.push(Number(capital) + summed('profit'));
    path.atRisk.push(summed('size'));
  };
  for (const [time, together] of Map.groupBy(marks, (mark) => mark.time)) {
    // Days spent in cash have no marks, but count toward the exposure and the ratios.
    const isIdle = summed('size') === 0;
    for (let day = (path.times.at(-1) ?? time) + DAY_MS; isIdle && day <= time - DAY_MS; day += DAY_MS)
      addPoint(day);
    for (const mark of together) latest.set(mark.symbol, mark);
    addPoint(time);
  }
  return path;
}

function positionOf(asset: PaperAsset, pending: readonly PaperOrder[]): PaperPosition[] {
  const { holding, instrument, last, size, worth } = asset;
  if (!holding) return [];
  const { symbol, currency } = instrument;
  const profit = new Decimal(worth).minus(holding.stake).minus(holding.charges).toFixed();
  const isClosing = pending.some(
    (order) => order.symbol === symbol && order.direction === 'none' && order.sellShare === undefined,
  );
  return [
    {
      symbol,
      currency,
      ...holding,
      price: last.close,
      pricedAt: last.closedAt,
      value: size,
      profit,
      isClosing,
    },
  ];
}

function problemOf({ instrument, timeframe, last, problem, parts }: PaperAsset, nowMs: number): Message[] {
  const allowedMs = 2 * timeframeMs(timeframe) + (instrument.assetClass === 'stock' ? SHUT_MS : 0);
  if (!problem && nowMs - last.closedAt <= allowedMs) return [];
  const since = `${instrument.symbol} has no price since ${moment(last.closedAt)}, so later fills and stops are not yet counted.`;
  return [problem ? say`${since} ${storedMessage(problem, parts)}` : since];
}

function gapOf({ instrument, gap }: PaperAsset): string[] {
  if (!gap) return [];
  return [
    `There were no bars of ${instrument.symbol} from ${moment(gap.from)} to ${moment(gap.to)}, so a stop or target in that time went unseen.`,
  ];
}

function currencyOf({ instrument, isAtPar }: PaperAsset, { currency }: PaperAccount): string[] {
  if (!isAtPar) return [];
  if (instrument.currency !== null) {
    return [
      `No exchange rate could be had for ${instrument.symbol}, so 1 ${instrument.currency} is taken as 1 ${currency}.`,
    ];
  }
  return [
    `The file of ${instrument.symbol} names no currency, so its prices are taken to be in ${currency}.`,
  ];
}

export function viewOf(store: PaperStore, nowMs: number): PaperView | null {
  const account = store.account();
  if (!account) return null;
  const [assets, pending, fills, trades] = [
    store.activeAssets(),
    store.pending(),
    store.fills(),
    store.trades(),
  ];
  const [marks, buyAndHold] = [store.marks(), buyAndHoldCurve(store, account)];
  const endMs = Math.min(buyAndHold.at(-1)?.time ?? 0, ...assets.map(({ last }) => last.closedAt));
  // An account that has gone to cash stays level for as long as there are prices to compare it with.
  if (assets.every(({ holding }) => !holding) && endMs > (marks.at(-1)?.time ?? Infinity)) {
    marks.push({ symbol: '', time: endMs, profit: '0', size: '0' });
  }
  const path = pathOf(account, marks);
  const costs = fills.map(({ fee, slippage, value }) => ({ fees: fee, slippage, traded: value }));
  return {
    ...account,
    equity: total([account.cash, ...assets.map(({ worth }) => worth)]).toFixed(),
    figures: figuresOf(path, costs, Number(account.capital)),
    wins: winRateOf(trades),
    curve: thinned(path.times, path.equity),
    buyAndHold,
    readsFiles: [...assets, ...store.holds()].some(({ anchor }) => anchor),
    positions: assets.flatMap((asset) => positionOf(asset, pending)),
    pending: pending
      .toReversed()
      .flatMap((order) =>
        assets
          .filter(({ instrument }) => instrument.symbol === order.symbol)
          .map(({ timeframe }) => ({ ...order, timeframe })),
      ),
    passedOver: store
      .orders()
      .filter(({ note }) => note !== null)
      .toReversed(),
    fills: fills.toReversed(),
    trades: trades.toReversed(),
    problems: assets.flatMap((asset) => [
      ...problemOf(asset, nowMs).map(textOf),
      ...gapOf(asset),
      ...currencyOf(asset, account),
    ]),
    ...withMessages(assets.flatMap((asset) => problemOf(asset, nowMs))),
  };
}
