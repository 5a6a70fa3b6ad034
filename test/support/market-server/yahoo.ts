import { DAY_MS, HOUR_MS, isoDate, startOfDay } from '../../../src/shared/time';
import { timeframeMs, type Timeframe } from '../../../src/shared/timeframe';
import type { Service, Stock, World } from './world';
import { yahooResearch } from './yahoo-research';

const FIRST_DAY = Date.UTC(2010, 0, 4);
const KEPT_DAYS = { '1m': 8, '5m': 60, '15m': 60, '30m': 60, '1h': 730, '1d': Infinity };

const seconds = (timeMs: number) => Math.floor(timeMs / 1000);
const refusal = (status: number, code: string, description: string) => ({
  status,
  body: { chart: { result: null, error: { code, description } } },
});

/** The instant of a local hour on a date. */
function localClock(timeZone: string) {
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  return (day: number, hour: number) => {
    const noon = day + 12 * HOUR_MS;
    return day + hour * HOUR_MS - (Date.parse(`${format.format(noon)}Z`) - noon);
  };
}

const newYork = localClock('America/New_York');

/** A US stock's volume on a date, before any split. */
export function sessionVolume(world: World, symbol: string, day: number) {
  const given = world.given[symbol]?.find(({ time }) => time === day);
  return (given ?? world.bar('yahoo', symbol, newYork(day, 9.5), newYork(day, 16))).volume ?? 0;
}

/** While the market is closed, the last trade is the closing auction, which is stamped just after the bell. */
export function lastTrade(world: World, symbol: string) {
  const {
    zone = 'America/New_York',
    hours: [opens, closes] = [9.5, 16],
    lastPrice,
  } = world.stocks[symbol] ?? {};
  const at = localClock(zone);
  let day = startOfDay(world.now()) + DAY_MS;
  while (at(day, opens) > world.now() || [0, 6].includes(new Date(day).getUTCDay())) day -= DAY_MS;
  const isOpen = world.now() < at(day, closes);
  const price =
    isOpen || world.given[symbol]
      ? world.lastPrice('yahoo', symbol)
      : world.bar('yahoo', symbol, at(day, opens), at(day, closes)).close;
  return { isOpen, price: lastPrice ?? price, time: Math.min(world.now(), at(day, closes) + 2000) };
}

function chart(world: World, symbol: string, stock: Stock, query: Record<string, string>) {
  const { zone = 'America/New_York', hours: [opens, closes] = [9.5, 16] } = stock;
  const at = localClock(zone);
  const [fromMs, toMs] = [Number(query.period1) * 1000, Math.min(Number(query.period2) * 1000, world.now())];
  const barMs = timeframeMs(query.interval as Timeframe);
  const given = world.given[symbol] && new Map(world.given[symbol].map((candle) => [candle.time, candle]));
  const splits = (stock.splits ?? [])
    .map(({ date, ratio }) => ({ time: at(Date.parse(date), opens), ratio }))
    .filter(({ time }) => time <= world.now());
  // Generated and given prices are those before any split. Yahoo restates all of them after each one.
  const ratio = splits.reduce((product, split) => product * split.ratio, 1);

  const rows = [];
  for (
    let day = startOfDay(given ? fromMs : Math.max(fromMs, FIRST_DAY));
    day <= toMs + DAY_MS;
    day += DAY_MS
  ) {
    if (given ? !given.has(day) : [0, 6].includes(new Date(day).getUTCDay())) continue;
    const closesAt = at(day, closes);
    for (let time = at(day, opens); time < closesAt; time += barMs) {
      if (time < fromMs || time > toMs) continue;
      const candle = given?.get(day) ?? world.bar('yahoo', symbol, time, Math.min(time + barMs, closesAt));
      rows.push({ ...candle, time, blank: stock.blankDates?.includes(isoDate(day)) });
    }
  }
  const prices = (key: string) => rows.map((row) => (row.blank ? null : Math.fround(row[key] / ratio)));
  const volume = rows.map((row) => (row.blank || row.volume === null ? null : row.volume * ratio));
  const quote = {
    open: prices('open'),
    high: prices('high'),
    low: prices('low'),
    close: prices('close'),
    volume,
  };
  const events = splits
    .filter(({ time }) => time >= fromMs && time <= toMs)
    .map((split) => [
      seconds(split.time),
      { date: seconds(split.time), numerator: split.ratio, denominator: 1, splitRatio: `${split.ratio}:1` },
    ]);
  const dividends = (query.events?.includes('div') ? (stock.dividends ?? []) : [])
    .map(({ date, amount }) => ({ date: seconds(at(Date.parse(date), opens)), amount: amount / ratio }))
    .filter(({ date }) => date >= seconds(fromMs) && date <= seconds(toMs))
    .map((dividend) => [dividend.date, dividend]);

  const today = startOfDay(world.now());
  const trade = lastTrade(world, symbol);
  const regular = {
    start: seconds(at(today, opens)),
    end: seconds(at(today, stock.closesTodayAt ?? closes)),
  };
  return {
    meta: {
      symbol,
      currency: stock.currency ?? 'USD',
      longName: stock.name,
      fullExchangeName: venueOf(stock),
      instrumentType: stock.type ?? 'EQUITY',
      exchangeTimezoneName: zone,
      regularMarketPrice: trade.price / ratio,
      regularMarketTime: seconds(trade.time),
      currentTradingPeriod: { regular },
      dataGranularity: query.interval,
    },
    ...(rows.length > 0 && { timestamp: rows.map((row) => seconds(row.time)) }),
    ...(events.length + dividends.length > 0 && {
      events: { splits: Object.fromEntries(events), dividends: Object.fromEntries(dividends) },
    }),
    indicators: { quote: [rows.length > 0 ? quote : {}] },
  };
}

const venueOf = ({ zone }: Stock) => zone?.split('/')[1].replace('_', ' ') ?? 'NASDAQ';

export const yahoo: Service = (world, path, query, sent) => {
  if (path === '/v1/finance/search') {
    const text = query.q.toUpperCase();
    const quotes = Object.entries(world.stocks)
      .filter(([symbol, { name }]) => symbol.startsWith(text) || name.toUpperCase().includes(text))
      .map(([symbol, stock]) => ({
        symbol,
        longname: stock.name,
        quoteType: stock.type ?? 'EQUITY',
        exchDisp: venueOf(stock),
        isYahooFinance: true,
      }));
    return { body: { count: quotes.length, quotes, news: [] } };
  }
  const symbol = /^\/v8\/finance\/chart\/(.+)$/.exec(decodeURIComponent(path))?.[1];
  if (!symbol) return yahooResearch(world, path, query, sent);
  const stock = world.stocks[symbol];
  if (!stock) return refusal(404, 'Not Found', 'No data found, symbol may be delisted');
  if (!(world.now() - Number(query.period1) * 1000 <= KEPT_DAYS[query.interval] * DAY_MS)) {
    return refusal(422, 'Unprocessable Entity', `${query.interval} data is not available that far back`);
  }
  return { body: { chart: { result: [chart(world, symbol, stock, query)], error: null } } };
};
