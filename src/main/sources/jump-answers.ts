import type { PriceHistory } from '../../shared/market';
import type { JumpAnswer } from '../../shared/price-jumps';
import { gatePrices, type GatedPrices } from '../analysis/price-gate/gate';
import type { Database } from '../store/database';

/** Kept by symbol and day, so that one answer serves debates, backtests, the watch, the record and the portfolio. */
export function saveJumpAnswer(database: Database, { symbol, day, answer }: JumpAnswer): void {
  database
    .prepare('INSERT OR REPLACE INTO jump_answers (symbol, day, answer) VALUES (?, ?, ?)')
    .run(symbol.toUpperCase(), day, answer);
}

/** The history through the price gate, with what the user has said about its jumps. */
export function throughGate(database: Database, history: PriceHistory): GatedPrices {
  const rows = database
    .prepare<[string], JumpAnswer>(
      "SELECT day, answer FROM jump_answers WHERE symbol = ? AND answer <> 'ask'",
    )
    .all(history.instrument.symbol.toUpperCase());
  return gatePrices(history, new Map(rows.map(({ day, answer }) => [day, answer])));
}
