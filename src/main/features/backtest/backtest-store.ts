import { gunzipSync, gzipSync } from 'node:zlib';
import type { AssetFills, BacktestReport, BacktestSummary } from '../../../shared/backtest/views';
import { badInput } from '../../../shared/errors';
import type { Database } from '../../store/database';
import type { Decision } from './decision';
import type { Inputs, Setup } from './setup';

/** Takes a third of the default's time, for a few more bytes. */
const QUICK_LEVEL = 2;

/** Gzipped JSON: what is stored, and what the engine's thread passes on without opening it. */
export type Packed<Value> = Uint8Array & { readonly holds?: Value };

export function pack<Value>(value: Value): Packed<Value> {
  return gzipSync(JSON.stringify(value), { level: QUICK_LEVEL });
}

export function unpack<Value>(packed: Packed<Value>): Value {
  return JSON.parse(gunzipSync(packed).toString()) as Value;
}

export interface StoredInputs {
  hash: string;
  packed: Packed<Inputs>;
}

/** Decisions in a row on one asset, which already has `first` of them. */
export interface Batch {
  asset: number;
  first: number;
  count: number;
  packed: Packed<Decision[]>;
}

interface SummaryRow {
  json: string;
  decided: number;
}

export class BacktestStore {
  constructor(private readonly database: Database) {}

  /** Call it within a write transaction. */
  create(summary: BacktestSummary, setup: Setup, inputs: readonly StoredInputs[]): void {
    this.run(
      'INSERT INTO backtests (id, summary_json, setup_json) VALUES (?, ?, ?)',
      summary.id,
      JSON.stringify(summary),
      JSON.stringify(setup),
    );
    for (const [asset, { hash, packed }] of inputs.entries()) {
      this.run('INSERT OR IGNORE INTO backtest_inputs VALUES (?, ?)', hash, packed);
      this.run('INSERT INTO backtest_assets VALUES (?, ?, ?)', summary.id, asset, hash);
    }
  }

  update(id: string, change: Partial<BacktestSummary>): void {
    const summary = { ...this.summary(id), ...change };
    this.run('UPDATE backtests SET summary_json = ? WHERE id = ?', JSON.stringify(summary), id);
  }

  saveBatch(id: string, { asset, first, count, packed }: Batch): void {
    this.run('INSERT INTO backtest_decisions VALUES (?, ?, ?, ?, ?)', id, asset, first, count, packed);
  }

  saveReport(id: string, report: Packed<BacktestReport>): void {
    this.run('UPDATE backtests SET report = ? WHERE id = ?', report, id);
  }

  saveFills(id: string, asset: number, fills: Packed<AssetFills>): void {
    this.run('INSERT OR REPLACE INTO backtest_fills VALUES (?, ?, ?)', id, asset, fills);
  }

  linkSession(id: string, sessionId: string): void {
    this.run('INSERT OR IGNORE INTO backtest_sessions VALUES (?, ?)', id, sessionId);
  }

  /** Call it within a write transaction. */
  remove(id: string): void {
    this.run('DELETE FROM backtests WHERE id = ?', id);
    this.run('DELETE FROM backtest_inputs WHERE hash NOT IN (SELECT inputs_hash FROM backtest_assets)');
  }

  /** Newest first. */
  list(): BacktestSummary[] {
    return this.summaries('TRUE');
  }

  summary(id: string): BacktestSummary {
    const [summary] = this.summaries('id = ?', id);
    if (!summary) throw badInput(`There is no backtest "${id}"; choose one from the list of backtests.`);
    return summary;
  }

  setup(id: string): Setup {
    return JSON.parse(this.one<string>('SELECT setup_json FROM backtests WHERE id = ?', id)) as Setup;
  }

  inputs(id: string, asset: number): Inputs {
    const sql = `SELECT gzip FROM backtest_inputs JOIN backtest_assets ON hash = inputs_hash
                 WHERE backtest_id = ? AND asset = ?`;
    return unpack(this.one<Packed<Inputs>>(sql, id, asset));
  }

  /** Oldest first. */
  decisions(id: string, asset: number): Decision[] {
    return [...this.batches(id, asset)].flat();
  }

  /** The same, unpacked one batch at a time. */
  *batches(id: string, asset: number): Generator<Decision[]> {
    const sql = 'SELECT gzip FROM backtest_decisions WHERE backtest_id = ? AND asset = ? ORDER BY first';
    for (const packed of this.all<Packed<Decision[]>>(sql, id, asset)) yield unpack(packed);
  }

  report(id: string): BacktestReport | null {
    const packed = this.one<Packed<BacktestReport> | null>('SELECT report FROM backtests WHERE id = ?', id);
    return packed && unpack(packed);
  }

  fills(id: string, asset: number): AssetFills | null {
    const sql = 'SELECT gzip FROM backtest_fills WHERE backtest_id = ? AND asset = ?';
    const [packed] = this.all<Packed<AssetFills>>(sql, id, asset);
    return packed ? unpack(packed) : null;
  }

  backtestOf(sessionId: string): string | undefined {
    return this.all<string>('SELECT backtest_id FROM backtest_sessions WHERE session_id = ?', sessionId)[0];
  }

  sessionIds(id: string): string[] {
    return this.all('SELECT session_id FROM backtest_sessions WHERE backtest_id = ?', id);
  }

  private summaries(where: string, ...values: string[]): BacktestSummary[] {
    return this.database
      .prepare<string[], SummaryRow>(
        `SELECT summary_json AS json, (SELECT total(count) FROM backtest_decisions WHERE backtest_id = id) AS decided
         FROM backtests WHERE ${where} ORDER BY number DESC`,
      )
      .all(...values)
      .map(({ json, decided }) => ({ ...(JSON.parse(json) as BacktestSummary), decided }));
  }

  private run(sql: string, ...values: unknown[]): void {
    this.database.prepare(sql).run(...values);
  }

  private all<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.database
      .prepare<unknown[], Value>(sql)
      .pluck()
      .all(...values);
  }

  private one<Value>(sql: string, ...values: unknown[]): Value {
    const [value] = this.all<Value>(sql, ...values);
    if (value === undefined) throw badInput('That backtest has been deleted.');
    return value;
  }
}
