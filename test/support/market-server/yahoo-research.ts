import { DAY_MS } from '../../../src/shared/time';
import { companyOf, usCompanies } from './companies';
import type { Service, World } from './world';
import { optionChain, summaryModules } from './yahoo-figures';

const COOKIE = 'A3=stand-in';
const forYahoo = (cookie: string) =>
  `${cookie}; Expires=Fri, 31 Dec 2100 00:00:00 GMT; Domain=.yahoo.com; Path=/; Secure`;
/** The one that counts comes second, so that it is lost if the two are joined. */
const SIGNED_IN = [forYahoo('A1=other'), forYahoo(COOKIE)];
const sends = (headers: { cookie?: string }, cookie: string) => headers.cookie?.split('; ').includes(cookie);
/** Each crumb is good for one day of the stand-in's time. */
const crumbOf = (world: World) => `crumb${Math.floor(world.now() / DAY_MS)}`;

const refusal = (status: number, code: string) => ({
  status,
  body: { finance: { result: null, error: { code, description: code } } },
});

const quotePage: Service = (_world, path) =>
  path.startsWith('/quote/') ? { body: '<html></html>', headers: { 'set-cookie': SIGNED_IN } } : undefined;

const crumb: Service = (world, path, _query, { headers }) => {
  if (path !== '/v1/test/getcrumb') return undefined;
  return sends(headers, COOKIE) ? { body: crumbOf(world) } : refusal(401, 'Unauthorized');
};

export const YAHOO_SIGN_IN = { 'finance.yahoo.com': quotePage, 'query1.finance.yahoo.com': crumb };

const redirect = (location: string, ...cookies: string[]) => ({
  status: 302,
  body: '',
  headers: { location, 'set-cookie': cookies },
});

/** The way in from Europe. Every cookie is set by a redirect, and each step needs the last one's. */
export const YAHOO_CONSENT: Record<string, Service> = {
  'finance.yahoo.com': (_world, _path, _query, { headers }) =>
    sends(headers, COOKIE)
      ? { body: '<html></html>' }
      : redirect(
          'https://guce.yahoo.com/consent?gcrumb=one',
          'GUCS=begun; Max-Age=1800; Domain=.yahoo.com; Path=/; Secure',
        ),
  'guce.yahoo.com'(_world, path, _query, { headers }) {
    if (!sends(headers, 'GUCS=begun') || sends(headers, 'CFC=own')) return refusal(400, 'Bad Request');
    if (path === '/consent') return redirect('https://consent.yahoo.com/v2/collectConsent?sessionId=one');
    if (!sends(headers, 'EuConsent=given')) return refusal(400, 'Bad Request');
    return redirect('https://finance.yahoo.com/quote/AAPL?guccounter=1', ...SIGNED_IN);
  },
  'consent.yahoo.com'(_world, _path, _query, { method, body }) {
    if (method === 'GET') return { body: '<input type="hidden" name="csrfToken" value="token">' };
    if (!body.startsWith('csrfToken=token&agree=')) return refusal(400, 'Bad Request');
    const cookies = ['CFC=own; Path=/; Secure', forYahoo('EuConsent=given')];
    return redirect('https://guce.yahoo.com/copyConsent?sessionId=one', ...cookies);
  },
};

function quoteSummary(world: World, company, query) {
  const asked = query.modules.split(',');
  const modules = Object.entries(summaryModules(world, company)).filter(([name]) => asked.includes(name));
  return modules.length > 0 && { quoteSummary: { result: [Object.fromEntries(modules)], error: null } };
}

/** Whatever their industry, as on Yahoo. */
function alsoWatched(_world: World, { symbol }) {
  const recommendedSymbols = ['AAPL', 'NVDA', 'HP', 'ZHA'].map((other) => ({ symbol: other, score: 0.2 }));
  return { finance: { result: [{ symbol, recommendedSymbols }], error: null } };
}

function industry(world: World, key: string) {
  const members = usCompanies(world).filter(
    ({ industryKey, type }) => industryKey === key && type === 'EQUITY',
  );
  const topCompanies = members.map(({ symbol, name }, at) => ({
    symbol,
    name,
    marketWeight: { raw: 0.5 ** (at + 1) },
  }));
  return { data: { key, topCompanies } };
}

function quotes(world: World, query) {
  const result = query.symbols
    .split(',')
    .filter((symbol) => world.stocks[symbol])
    .map((symbol) => {
      const splits = (world.stocks[symbol].splits ?? []).filter(
        ({ date }) => Date.parse(date) <= world.now(),
      );
      const regularMarketPrice = splits.reduce(
        (price, { ratio }) => price / ratio,
        world.lastPrice('yahoo', symbol),
      );
      return {
        symbol,
        quoteType: 'EQUITY',
        regularMarketPrice,
        regularMarketTime: Math.floor(world.now() / 1000),
      };
    });
  return { body: { quoteResponse: { result, error: null } } };
}

const BY_SYMBOL = { quoteSummary, options: optionChain, recommendationsbysymbol: alsoWatched };

/** Yahoo's pages on companies, nearly all of which need a cookie and a crumb. */
export const yahooResearch: Service = (world, path, query, { headers }) => {
  const isSignedIn = sends(headers, COOKIE) && query.crumb === crumbOf(world);
  if (path === '/v7/finance/quote') return isSignedIn ? quotes(world, query) : refusal(401, 'Unauthorized');
  const [, route, name] = /^\/v\d+\/finance\/(\w+)\/(.+)$/.exec(decodeURIComponent(path)) ?? [];
  if (route !== 'industries' && !BY_SYMBOL[route]) return undefined;
  if (!isSignedIn && route !== 'recommendationsbysymbol') return refusal(401, 'Unauthorized');
  if (route === 'industries') return { body: industry(world, name) };
  const company = companyOf(world, name);
  const body = company && BY_SYMBOL[route](world, company, query);
  return body ? { body } : refusal(404, 'Not Found');
};
