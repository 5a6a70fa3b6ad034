import { knownTotal, total } from '../../../shared/decimal';
import type { HoldingRecord, SourceFile } from '../store/records';

/** What one holdings file says that one account has of one symbol. No rows means none. */
export interface Statement {
  account: string;
  symbol: string;
  day: string;
  file: SourceFile;
  rows: HoldingRecord[];
}

/** A file with no date is taken to describe the day of its import. */
export function dayOf({ holding, file }: HoldingRecord): string {
  return holding.asOf ?? file.importedOn;
}

export const quantityOf = ({ rows }: Statement): string =>
  total(rows.map(({ holding }) => holding.quantity)).toFixed();

/** A list of one symbol's lots says nothing about the rest of its account. */
function isWholeAccount(rows: HoldingRecord[]): boolean {
  const symbols = new Set(rows.map(({ holding }) => holding.symbol));
  return symbols.size > 1 || !/\blots?\b/i.test(rows[0]?.file.layout ?? '');
}

/** The statements on each position, oldest first. `traded` gives the symbols in an account's history. */
export function statementsByPosition(
  holdings: HoldingRecord[],
  traded: (account: string) => string[],
): Statement[][] {
  return [...Map.groupBy(holdings, ({ holding }) => holding.account)].flatMap(([account, ofAccount]) => {
    const symbols = new Set([...ofAccount.map(({ holding }) => holding.symbol), ...traded(account)]);
    const statements = [...Map.groupBy(ofAccount, (row) => `${row.file.id} ${dayOf(row)}`).values()].flatMap(
      (rows): Statement[] => {
        const [first] = rows;
        if (!first) return [];
        const bySymbol = Map.groupBy(rows, ({ holding }) => holding.symbol);
        return [...(isWholeAccount(rows) ? symbols : bySymbol.keys())].map((symbol) => ({
          account,
          symbol,
          day: dayOf(first),
          file: first.file,
          rows: bySymbol.get(symbol) ?? [],
        }));
      },
    );
    statements.sort((a, b) => a.day.localeCompare(b.day) || a.file.id - b.file.id);
    return [...Map.groupBy(statements, ({ symbol }) => symbol).values()];
  });
}

const gapsIn = ({ rows }: Statement): number =>
  Number(rows.some(({ holding }) => holding.acquired === null)) +
  Number(rows.some(({ holding }) => holding.cost === null));

function isUnchanged(earlier: Statement, later: Statement): boolean {
  const [before, after] = [earlier, later].map(({ rows }) =>
    knownTotal(rows.map(({ holding }) => holding.cost)),
  );
  return quantityOf(earlier) === quantityOf(later) && (!before || !after || before.minus(after).abs().lt(1));
}

/** The last statement, with the rows of an earlier one that shows the same holding with more of its dates and costs. */
export function fullest(statements: Statement[]): Statement | undefined {
  const last = statements.at(-1);
  if (!last) return undefined;
  const since = statements.findLastIndex((earlier) => !isUnchanged(earlier, last)) + 1;
  const best = statements.slice(since).reduceRight((a, b) => (gapsIn(b) < gapsIn(a) ? b : a));
  return { ...last, rows: best.rows };
}
