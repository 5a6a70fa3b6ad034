import { rememberUpTo } from '../../../analysis/remember';
import { createMarkets } from '../../../sources/markets';
import { ImportedSeries } from '../../../sources/series/imported-series';
import type { Services } from '../../../sources/services';
import { readDocument } from '../../../sources/web/documents';
import { offlineFailure } from '../../../sources/web/failure';
import { Web, type Found, type Lookup } from '../../../sources/web/web';
import type { Database } from '../../../store/database';

const REMEMBERED = { statements: 100, rows: 64, keys: 10 };
const NOT_ASKED = offlineFailure().message;

type Query = (...values: unknown[]) => unknown;

/** A query whose arguments are all keys is run once. One with a time in it has another answer for every date. */
function askedOnce(query: Query): Query {
  const byKey = rememberUpTo(REMEMBERED.rows, (key: string) => query(key));
  const byKeys = rememberUpTo(REMEMBERED.rows, (keys: string) => query(...(JSON.parse(keys) as string[])));
  return (...values) => {
    if (!values.every((value) => typeof value === 'string')) return query(...values);
    return values.length === 1 ? byKey(values[0] as string) : byKeys(JSON.stringify(values));
  };
}

/** The same connection, which prepares each statement once and looks rows up by their key once. */
function unchanging(database: Database): Database {
  const prepare = rememberUpTo(REMEMBERED.statements, (sql: string) => {
    const statement = database.prepare(sql);
    return Object.assign(statement, {
      get: askedOnce(statement.get.bind(statement)),
      all: askedOnce(statement.all.bind(statement)),
    });
  });
  return Object.assign(Object.create(database) as Database, { prepare });
}

/** Answers as an offline `Web` does, without the failed request that each missing document costs it. */
class StoredWeb extends Web {
  private readonly keys = new Set(this.database.prepare('SELECT key FROM market_documents').pluck().all());

  override async load<T>({ service, key, freshForMs }: Lookup<T>): Promise<Found<T>> {
    const stored = this.keys.has(key) ? readDocument<T>(this.database, key) : null;
    const why = `${service.name} ${NOT_ASKED}.`;
    if (!stored) return { missing: why };
    return { ...stored, stale: this.clock.now() - stored.fetchedAt < freshForMs ? null : why };
  }
}

/** The same sources, answering only from what is stored now, for a replay that asks them about thousands of dates. */
export function storedServices(services: Services): Services {
  const database = unchanging(services.web.database);
  const host = {
    database,
    clock: services.web.clock,
    offline: true,
    fetch: () => Promise.reject(offlineFailure()),
  };
  return {
    ...services,
    web: new StoredWeb(host),
    markets: createMarkets(host),
    series: new ImportedSeries(database),
    key: rememberUpTo(REMEMBERED.keys, services.key),
  };
}
