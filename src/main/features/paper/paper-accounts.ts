import { badInput, messageOf } from '../../../shared/errors';
import type { AutoFollow, Following, PaperAsset, PaperOrder, PaperView } from '../../../shared/paper/account';
import type { PaperStart } from '../../../shared/paper/api';
import { MINUTE_MS } from '../../../shared/time';
import { repeat } from '../../platform/queues';
import type { Engine } from '../engine';
import { advance } from './advance';
import { follow, followNewVerdicts, requireAccount, stands, whyNot } from './follow';
import { advanceHolds } from './holds';
import { hasOpenedSince, loadBars, loadPrices, mayHaveOpenedSince, TIMETABLE_MS } from './market';
import { PaperStore } from './paper-store';
import { viewOf } from './view';

const CATCH_UP_EVERY_MS = 5 * MINUTE_MS;

/** The paper account: pretend money that follows verdicts from now on. */
export class PaperAccounts {
  private readonly store: PaperStore;
  private readonly closing = new AbortController();
  private catchingUp: Promise<void> | null = null;
  /** Why the last catch-up did not finish. */
  private problems: string[] = [];

  constructor(private readonly parts: Engine) {
    this.store = new PaperStore(parts.database);
  }

  /** Keeps the account caught up while a window or a server is open. */
  start(): void {
    const keepUp = (): Promise<unknown> =>
      this.catchUp().catch((error) => (this.problems = [messageOf(error)]));
    void repeat(keepUp, CATCH_UP_EVERY_MS, this.parts.clock, this.closing.signal);
  }

  /** A pass that still waits for prices stores nothing, and is made again next time. */
  async close(): Promise<void> {
    this.closing.abort();
  }

  /** What is stored, without asking the markets. */
  view(): PaperView | null {
    const view = this.store.reading(() => viewOf(this.store, this.parts.clock.now()));
    return view && { ...view, problems: [...view.problems, ...this.problems] };
  }

  catchUp(): Promise<void> {
    this.catchingUp ??= this.pass().finally(() => (this.catchingUp = null));
    return this.catchingUp;
  }

  private async pass(): Promise<void> {
    const store = this.store;
    const [account, generation] = [store.account(), store.generation()];
    if (!account) return;
    const waiting = await followNewVerdicts(this.parts, store);
    this.problems = [...waiting].map(([symbol, why]) => `A verdict on ${symbol} is not followed yet. ${why}`);
    const pending = store.pending();
    const loaded = await Promise.all(
      store.activeAssets().map(async (asset) => {
        const { symbol } = asset.instrument;
        const bases = pending.flatMap((order) => (order.symbol === symbol && order.basis) || []);
        const fromMs = Math.min(...[asset.last, ...bases].map(({ closedAt }) => closedAt));
        return [symbol, await loadPrices(this.parts, asset, fromMs, account.currency)] as const;
      }),
    );
    if (this.closing.signal.aborted) return;
    // Bars are traded through once, so an asset waits until its earlier verdicts are in.
    const ready = new Map(loaded.filter(([symbol]) => !waiting.has(symbol)));
    if (ready.size > 0) store.atomically(() => store.generation() === generation && advance(store, ready));

    const held = await Promise.all(
      store.holds().map(async (hold) => {
        const prices = await loadPrices(this.parts, hold, hold.last.closedAt, account.currency);
        return [hold.instrument.symbol, prices] as const;
      }),
    );
    if (held.length === 0 || this.closing.signal.aborted) return;
    store.atomically(() => store.generation() === generation && advanceHolds(store, new Map(held)));
  }

  startAccount({ capital, currency, erase, ...costs }: PaperStart): void {
    const startedAt = this.parts.clock.now();
    this.store.atomically(() => {
      if (this.store.account() && !erase) {
        throw badInput(
          'There is a paper account already. Starting afresh erases its positions, orders and history.',
        );
      }
      const standing = { autoFollow: 'none' as const, autoFollowSince: startedAt };
      this.store.startAfresh({ capital, currency, costs, startedAt, cash: capital, ...standing });
    });
    this.problems = [];
  }

  /** Verdicts that came under the old choice are followed first, so that changing it can't drop a loser. */
  async setAutoFollow(autoFollow: AutoFollow): Promise<void> {
    if (requireAccount(this.store).autoFollow === autoFollow) return;
    await followNewVerdicts(this.parts, this.store, { isLastTry: true });
    const autoFollowSince = this.parts.clock.now();
    this.store.atomically(() =>
      this.store.saveAccount({ ...requireAccount(this.store), autoFollow, autoFollowSince }),
    );
  }

  async following(sessionId: string): Promise<Following> {
    const session = this.parts.sessions.read(sessionId);
    await followNewVerdicts(this.parts, this.store);
    const order = this.store.orderOf(session.id);
    return {
      hasAccount: this.store.account() !== null,
      order: order && stands(order) ? order : null,
      refusal: whyNot(this.parts, this.store, session, this.parts.clock.now()),
    };
  }

  async follow(sessionId: string): Promise<PaperOrder> {
    const session = this.parts.sessions.read(sessionId);
    await this.catchUp();
    return follow(this.parts, this.store, session, () => this.parts.clock.now());
  }

  /** Orders the whole position out at the next open. */
  async closePosition(typed: string): Promise<PaperOrder> {
    await this.catchUp();
    const store = this.store;
    return store.atomically(() => {
      requireAccount(store);
      const held = store.assets().flatMap(({ holding, instrument }) => (holding ? instrument.symbol : []));
      const symbol = held.find((name) => name === typed.trim().toUpperCase());
      if (!symbol)
        throw badInput(`The paper account holds no ${typed}. It holds ${held.join(', ') || 'nothing'}.`);
      const last = store.pending().findLast((order) => order.symbol === symbol);
      if (last?.direction === 'none' && last.sellShare === undefined) return last;
      const unplanned = { share: 0, stop: null, target: null, basis: null, regime: null, note: null };
      const placedAt = this.parts.clock.now();
      return store.addOrder({
        symbol,
        sessionId: null,
        status: 'pending',
        placedAt,
        direction: 'none',
        ...unplanned,
      });
    });
  }

  /** Only before its open: afterwards, cancelling would let a trade be taken back once it had gone wrong. */
  async cancel(id: number): Promise<PaperOrder> {
    await this.catchUp();
    const store = this.store;
    const waitingOrder = (): PaperOrder => {
      const order = store.pending().find((one) => one.id === id);
      if (!order) throw badInput(`No order ${id} is pending. It may have filled already.`);
      return order;
    };
    const { symbol, placedAt } = waitingOrder();
    const asset = store.assets().find(({ instrument }) => instrument.symbol === symbol);
    if (asset && (await this.hasOpened(asset, placedAt))) {
      throw badInput(
        `It is too late to cancel: the open that this order fills at has passed. The fill shows once that ${asset.timeframe} bar ${asset.anchor ? 'is in a later file' : 'has closed'}.`,
      );
    }
    return store.atomically(() => {
      const cancelled = { ...waitingOrder(), status: 'cancelled' as const };
      store.saveOrder(cancelled);
      return cancelled;
    });
  }

  private async hasOpened(asset: PaperAsset, sinceMs: number): Promise<boolean> {
    const [nowMs, filed] = [this.parts.clock.now(), asset.anchor?.at(-1)];
    if (filed) return mayHaveOpenedSince(filed[0], asset.timeframe, sinceMs, nowMs);
    // An order that has waited this long is on a market that has stopped.
    if (nowMs - sinceMs >= TIMETABLE_MS) return false;
    const { bars } = await loadBars(this.parts, asset, nowMs - TIMETABLE_MS);
    return hasOpenedSince(bars, sinceMs, nowMs);
  }
}
