import type { Database } from '../../../store/database';

export interface ListedSymbol {
  /** `yahoo`, or an exchange's listing such as `binance:spot`. */
  source: string;
  symbol: string;
  name: string | null;
  currency: string | null;
  venue: string;
  /** False once trading has stopped. Its history may still be had. */
  active: boolean;
  /** What ccxt needs to ask about this market without downloading the whole listing again. */
  marketJson: string | null;
}

type Row = Omit<ListedSymbol, 'active'> & { active: number };

const SELECT =
  'SELECT source, symbol, name, currency, venue, active, market_json AS marketJson FROM market_symbols';

const fromRow = (row: Row): ListedSymbol => ({ ...row, active: row.active === 1 });

export function readSymbol(database: Database, source: string, symbol: string): ListedSymbol | null {
  const row = database
    .prepare<[string, string], Row>(`${SELECT} WHERE source = ? AND symbol = ?`)
    .get(source, symbol);
  return row ? fromRow(row) : null;
}

/** Active symbols that start with `prefix`, or whose name has a word that starts with `words`. */
export function findSymbols(
  database: Database,
  source: string,
  prefix: string,
  words: string,
): ListedSymbol[] {
  return database
    .prepare<[string, string, string], Row>(
      `${SELECT} WHERE source = ? AND active
       AND (instr(symbol, ?) = 1 OR instr(' ' || upper(name), ' ' || ?) > 0) ORDER BY symbol`,
    )
    .all(source, prefix, words.toUpperCase())
    .map(fromRow);
}

export function writeSymbols(database: Database, symbols: readonly ListedSymbol[]): void {
  const upsert = database.prepare(
    `INSERT INTO market_symbols (source, symbol, name, currency, venue, active, market_json)
     VALUES (@source, @symbol, @name, @currency, @venue, @active, @marketJson)
     ON CONFLICT DO UPDATE SET name = coalesce(excluded.name, name), venue = excluded.venue,
       currency = coalesce(excluded.currency, currency), active = excluded.active,
       market_json = excluded.market_json`,
  );
  database
    .transaction(() => {
      for (const symbol of symbols) upsert.run({ ...symbol, active: Number(symbol.active) });
    })
    .immediate();
}

/** Symbols that left the listing stay, inactive, because their cached candles are still good. */
export function replaceListing(database: Database, source: string, symbols: readonly ListedSymbol[]): void {
  database
    .transaction(() => {
      database.prepare('UPDATE market_symbols SET active = 0 WHERE source = ?').run(source);
      writeSymbols(database, symbols);
    })
    .immediate();
}
