import { Decimal, ZERO } from '../../../shared/decimal';
import type { Basis, PaperAccount, PaperAsset, PaperOrder } from '../../../shared/paper/account';
import { money } from '../../../shared/paper/wording';
import { Book, worthOf } from '../ledger/book';
import { settled } from '../ledger/money';
import type { PaperStore } from './paper-store';
import { anchored, restated, stepBetween, type AssetPrices, type PaperBar } from './prices';

/** The account while it catches up. Every asset draws on the same cash. */
export interface Funds {
  account: PaperAccount;
  cash: Decimal;
  store: PaperStore;
}

/** Takes one asset through its new bars with the ledger's rules, and stores what happens. */
export class AssetRun {
  private readonly barsByClose: Map<number, PaperBar>;
  private book: Book;

  constructor(
    public asset: PaperAsset,
    private orders: PaperOrder[],
    private readonly prices: AssetPrices,
    private readonly funds: Funds,
  ) {
    this.barsByClose = new Map(prices.bars.map((bar) => [bar.closedAt, bar]));
    this.book = new Book(funds.cash, funds.account.costs, asset.holding);
  }

  /** Whether the prices reach back far enough to show every split and dividend since the stored prices. */
  canRestate(): boolean {
    const bases = [this.asset.last, ...this.orders.flatMap(({ basis }) => basis ?? [])];
    return !this.prices.isRestated || bases.every(({ closedAt }) => this.barsByClose.has(closedAt));
  }

  sellsAt(bar: PaperBar): boolean {
    return this.due(bar).some(({ direction }) => direction === 'none');
  }

  open(bar: PaperBar): void {
    const { account, cash, store } = this.funds;
    const held = this.book.holding;
    const from = this.asset.last.closedAt;
    // Coins trade without a pause, so a pause is bars that are missing.
    const { instrument, exchange, anchor } = this.asset;
    if (instrument.assetClass === 'crypto' && (exchange || anchor) && bar.time > from + 1) {
      this.asset = { ...this.asset, gap: { from, to: bar.time } };
    }
    const step = this.step(this.asset.last, bar);
    if (held && step !== 1) {
      const units = settled(new Decimal(held.units).div(step)).toFixed();
      const levels = { stop: restated(held.stop, step), target: restated(held.target, step) };
      this.book = new Book(cash, account.costs, { ...held, units, ...levels });
    }
    const rate = this.prices.rateAt(bar) ?? null;
    this.book.open(bar, [], rate);
    for (const order of this.due(bar)) {
      const equity = store.profitBefore(bar.time).plus(account.capital);
      const wanted = equity.times(order.share).div(100);
      const [stop = null, target = null] = [order.stop, order.target].map((level) =>
        restated(level, this.step(order.basis, bar)),
      );
      const { direction, sellShare, regime, sessionId: ref } = order;
      const cause = ref === null ? 'closed' : 'verdict';
      const filled = this.trading(rate, (book) =>
        book.open(
          bar,
          [{ direction, amount: () => wanted, sellShare, stop, target, regime, ref, cause }],
          rate,
        ),
      );
      const note = this.shortfall(order, filled, wanted);
      store.saveOrder({ ...order, status: filled ? 'filled' : 'unfilled', note });
      this.orders = this.orders.filter(({ id }) => id !== order.id);
    }
  }

  close(bar: PaperBar): void {
    const rate = this.prices.rateAt(bar) ?? null;
    this.trading(rate, (book) => book.close(bar));
    const { holding } = this.book;
    const size = settled(new Decimal(holding?.units ?? 0).times(bar.close).times(rate ?? 1));
    const worth = holding ? worthOf(holding, size) : ZERO;
    const last = { closedAt: bar.closedAt, close: bar.close };
    const profit = worth.plus(this.asset.flow);
    const wasIdle = !this.asset.holding && this.book.fills.at(-1)?.time !== bar.time;
    this.asset = { ...this.asset, holding, last, size: size.toFixed(), worth: worth.toFixed() };
    if (wasIdle) return;
    const { symbol } = this.asset.instrument;
    this.funds.store.addMark({ symbol, time: bar.closedAt, profit: profit.toFixed(), size: size.toFixed() });
    if (!this.funds.store.hasHold(symbol)) this.beginHold(bar, rate);
  }

  /** Buy and hold enters at the same open as the asset's first fill, with the same costs. */
  private beginHold(bar: PaperBar, rate: Decimal | null): void {
    const { account, store } = this.funds;
    const { feeBps, slippageBps } = account.costs;
    const { instrument, exchange, timeframe, anchor, isAtPar, last } = anchored(this.asset, this.prices.bars);
    const bought = 1 / (bar.open * (1 + slippageBps / 10_000) * (1 + feeBps / 10_000));
    store.saveHold({
      instrument,
      exchange,
      timeframe,
      anchor,
      isAtPar,
      last,
      units: bought / (rate?.toNumber() ?? 1),
    });
    store.addHoldMark({ symbol: instrument.symbol, time: bar.closedAt, growth: bought * bar.close });
  }

  private due(bar: PaperBar): PaperOrder[] {
    return this.orders
      .filter(({ placedAt }) => placedAt < bar.time)
      .toSorted((a, b) => a.placedAt - b.placedAt);
  }

  private step(basis: Basis | null, bar: PaperBar): number {
    const then = basis && this.prices.isRestated && this.barsByClose.get(basis.closedAt);
    return then ? stepBetween(basis, then, bar) : 1;
  }

  /** Lends the book the shared cash, and stores what it did. Returns whether anything was filled. */
  private trading(rate: Decimal | null, work: (book: Book) => void): boolean {
    const [book, funds] = [this.book, this.funds];
    const [fills, trades] = [book.fills.length, book.trades.length];
    const { symbol, currency } = this.asset.instrument;
    book.cash = funds.cash;
    work(book);
    for (const fill of book.fills.slice(fills)) {
      funds.store.addFill({ ...fill, symbol, currency, rate: rate?.toFixed() ?? null });
    }
    for (const trade of book.trades.slice(trades)) funds.store.addTrade({ ...trade, symbol });
    this.asset = { ...this.asset, flow: book.cash.minus(funds.cash).plus(this.asset.flow).toFixed() };
    funds.cash = book.cash;
    return book.fills.length > fills;
  }

  private shortfall({ direction }: PaperOrder, filled: boolean, wanted: Decimal): string | null {
    if (direction === 'none') return filled ? null : 'Nothing was held any more.';
    if (this.funds.cash.lt(0.01))
      return `The cash ran out; the verdict asked to hold ${money(wanted.toFixed())}.`;
    return filled ? null : 'As much was held already, so only the stop and the target moved.';
  }
}
