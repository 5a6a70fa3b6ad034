import type { z } from 'zod';
import { total, type Decimal } from '../../../shared/decimal';
import {
  paperAccountSchema,
  paperAssetSchema,
  paperFillSchema,
  paperHoldSchema,
  paperOrderSchema,
  paperTradeSchema,
  type PaperAccount,
  type PaperAsset,
  type PaperFill,
  type PaperHold,
  type PaperOrder,
  type PaperTrade,
} from '../../../shared/paper/account';
import type { Database } from '../../store/database';

export interface Mark {
  symbol: string;
  time: number;
  profit: string;
  size: string;
}

interface HoldMark {
  symbol: string;
  time: number;
  growth: number;
}

const TABLES = ['account', 'assets', 'orders', 'fills', 'trades', 'marks', 'holds', 'hold_marks'];
const ORDERS = "SELECT json_set(json, '$.id', id) FROM paper_orders";

/** Fills, trades and marks are only ever added to, until the account is started afresh. */
export class PaperStore {
  constructor(private readonly database: Database) {}

  /** Runs `work` under the write lock, all or nothing. */
  atomically<Result>(work: () => Result): Result {
    return this.database.transaction(work).immediate();
  }

  /** Runs `work` on one state of the database, whatever another process writes meanwhile. */
  reading<Result>(work: () => Result): Result {
    return this.database.transaction(work).deferred();
  }

  private all<Row>(schema: z.ZodType<Row>, sql: string, ...values: (string | number)[]): Row[] {
    const texts = this.database
      .prepare<unknown[], string>(sql)
      .pluck()
      .all(...values);
    return texts.map((json) => schema.parse(JSON.parse(json)));
  }

  private run(sql: string, ...values: (string | number | null)[]): number {
    return Number(this.database.prepare(sql).run(...values).lastInsertRowid);
  }

  account(): PaperAccount | null {
    return this.all(paperAccountSchema, 'SELECT json FROM paper_account')[0] ?? null;
  }

  /** Changes with each fresh start. */
  generation(): number | undefined {
    return this.database.prepare<[], number>('SELECT id FROM paper_account').pluck().get();
  }

  startAfresh(account: PaperAccount): void {
    for (const table of TABLES) this.run(`DELETE FROM paper_${table}`);
    this.run('INSERT INTO paper_account (json) VALUES (?)', JSON.stringify(account));
  }

  saveAccount(account: PaperAccount): void {
    this.run('UPDATE paper_account SET json = ?', JSON.stringify(account));
  }

  assets(): PaperAsset[] {
    return this.all(paperAssetSchema, 'SELECT json FROM paper_assets ORDER BY symbol');
  }

  /** Those that are held or have an order waiting. */
  activeAssets(): PaperAsset[] {
    const awaited = new Set(this.pending().map(({ symbol }) => symbol));
    return this.assets().filter(({ holding, instrument }) => holding || awaited.has(instrument.symbol));
  }

  saveAsset(asset: PaperAsset): void {
    this.run(
      'INSERT OR REPLACE INTO paper_assets VALUES (?, ?)',
      asset.instrument.symbol,
      JSON.stringify(asset),
    );
  }

  /** Oldest first, here and below. */
  orders(): PaperOrder[] {
    return this.all(paperOrderSchema, `${ORDERS} ORDER BY id`);
  }

  pending(): PaperOrder[] {
    return this.all(paperOrderSchema, `${ORDERS} WHERE status = 'pending' ORDER BY id`);
  }

  /** The latest that the session's verdict has given. */
  orderOf(sessionId: string): PaperOrder | null {
    return this.all(paperOrderSchema, `${ORDERS} WHERE session_id = ? ORDER BY id`, sessionId).at(-1) ?? null;
  }

  addOrder(order: Omit<PaperOrder, 'id'>): PaperOrder {
    const sql = 'INSERT INTO paper_orders (session_id, status, json) VALUES (?, ?, ?)';
    return { id: this.run(sql, order.sessionId, order.status, JSON.stringify(order)), ...order };
  }

  saveOrder({ id, ...order }: PaperOrder): void {
    this.run(
      'UPDATE paper_orders SET status = ?, json = ? WHERE id = ?',
      order.status,
      JSON.stringify(order),
      id,
    );
  }

  fills(): PaperFill[] {
    return this.all(paperFillSchema, "SELECT json FROM paper_fills ORDER BY json ->> 'time', id");
  }

  addFill(fill: PaperFill): void {
    this.run('INSERT INTO paper_fills (json) VALUES (?)', JSON.stringify(fill));
  }

  trades(): PaperTrade[] {
    return this.all(paperTradeSchema, "SELECT json FROM paper_trades ORDER BY json ->> 'closedAt', id");
  }

  addTrade(trade: PaperTrade): void {
    this.run('INSERT INTO paper_trades (json) VALUES (?)', JSON.stringify(trade));
  }

  marks(): Mark[] {
    return this.database.prepare<[], Mark>('SELECT * FROM paper_marks ORDER BY time').all();
  }

  addMark({ symbol, time, profit, size }: Mark): void {
    this.run('INSERT INTO paper_marks VALUES (?, ?, ?, ?)', symbol, time, profit, size);
  }

  holds(): PaperHold[] {
    return this.all(paperHoldSchema, 'SELECT json FROM paper_holds ORDER BY symbol');
  }

  hasHold(symbol: string): boolean {
    return this.database.prepare('SELECT 1 FROM paper_holds WHERE symbol = ?').get(symbol) !== undefined;
  }

  saveHold(hold: PaperHold): void {
    this.run(
      'INSERT OR REPLACE INTO paper_holds VALUES (?, ?)',
      hold.instrument.symbol,
      JSON.stringify(hold),
    );
  }

  holdMarks(untilMs: number): HoldMark[] {
    return this.database
      .prepare<[number], HoldMark>('SELECT * FROM paper_hold_marks WHERE time <= ? ORDER BY time')
      .all(untilMs);
  }

  addHoldMark({ symbol, time, growth }: HoldMark): void {
    this.run('INSERT INTO paper_hold_marks VALUES (?, ?, ?)', symbol, time, growth);
  }

  /** Of all assets, at their last closes before the time. */
  profitBefore(timeMs: number): Decimal {
    const latest = `SELECT (SELECT profit FROM paper_marks WHERE symbol = asset.symbol AND time < ?
      ORDER BY time DESC LIMIT 1) FROM paper_assets AS asset`;
    const profits = this.database.prepare<[number], string | null>(latest).pluck().all(timeMs);
    return total(profits.filter((profit) => profit !== null));
  }
}
