import type Sqlite from 'better-sqlite3';

const BROKER =
  /^(Schwab|Fidelity|Vanguard UK|Vanguard|Robinhood|Interactive Brokers|Trading 212|Zerodha|Coinbase Pro|Coinbase|Kraken|Binance)/;
const NOT_SHELTERED = /\b(non|not)[-_ ]?(an? )?(ret|retirement|ira|isa|sheltered)(?![a-z])/i;
/** Only these words made an account sheltered, and each can mean something else. */
const WEAK = /\b(ret|retirement|rollover|sep|lisa|457|529|ira['’]s|isa['’]s)(?![a-z])/i;
const STRONG =
  /\b(ira|roth|40[13] ?\(?[kb]|457 ?\(?b|hsa|health savings|brokeragelink|pension|j?isa|sipp|rrsp|tfsa|nps|sheltered|tax.(free|deferred|exempt|advantaged))(?![a-z]|['’]s)/i;

interface Import {
  id: number;
  name: string;
  layout: string;
  accounts: { name: string; kind: string }[];
}

/** Schwab puts the number in a file's name. It is the account's only if all of its files have that one. */
function numberInNames(account: string, imports: Import[]): string | undefined {
  const own = imports.filter(({ accounts }) => accounts.some(({ name }) => name === account));
  const [number, other] = new Set(
    own.map(({ name }) =>
      STRONG.test(name.replaceAll('_', ' ')) ? '' : (/XXX(\d{3,})/.exec(name)?.[1] ?? ''),
    ),
  );
  return other === undefined && number ? number : undefined;
}

function described(account: { name: string; kind: string }, layout: string, imports: Import[]): object {
  const { name } = account;
  const broker = BROKER.exec(layout)?.[0] ?? 'Main';
  const inName = name.startsWith(broker) ? /^ (\d{3,4})$/.exec(name.slice(broker.length))?.[1] : undefined;
  const number = inName ?? numberInNames(name, imports);
  const words = name.replaceAll('_', ' ');
  const isNegated = NOT_SHELTERED.test(words) && !STRONG.test(words.replace(NOT_SHELTERED, ''));
  const kind = isNegated ? 'taxable' : account.kind;
  const isDoubtful = kind === 'sheltered' && WEAK.test(words) && !STRONG.test(words);
  return { ...account, kind, isDoubtful, broker, number, namedBy: name === broker ? 'default' : 'file' };
}

/** Accounts gain their broker and number, and one called "Non-retirement" is no longer sheltered. */
export function describeAccounts(database: Sqlite.Database): void {
  database.exec(`
    -- Read before options, corporate actions and the numbers of all accounts were.
    ALTER TABLE portfolio_imports ADD COLUMN is_early INTEGER NOT NULL DEFAULT 0;
    UPDATE portfolio_imports SET is_early = 1;
    -- The import whose reading of the same file removed the row. Undoing that import brings the row back.
    ALTER TABLE portfolio_rows ADD COLUMN replaced_by INTEGER;
  `);
  const imports = database
    .prepare<[], Omit<Import, 'accounts'> & { json: string }>(
      'SELECT id, name, layout, accounts_json AS json FROM portfolio_imports',
    )
    .all()
    .map(({ json, ...row }): Import => ({ ...row, accounts: JSON.parse(json) }));
  const update = database.prepare('UPDATE portfolio_imports SET accounts_json = ? WHERE id = ?');
  for (const { id, layout, accounts } of imports) {
    update.run(JSON.stringify(accounts.map((account) => described(account, layout, imports))), id);
  }
}
