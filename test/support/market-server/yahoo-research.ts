import { DAY_MS } from '../../../src/shared/time';
import { companyOf } from './companies';
import type { Service, World } from './world';

const COOKIE = 'A3=stand-in';
/** Each crumb is good for one day of the stand-in's time. */
const crumbOf = (world: World) => `crumb${Math.floor(world.now() / DAY_MS)}`;

const refusal = (status: number, code: string) => ({
  status,
  body: { finance: { result: null, error: { code, description: code } } },
});

const quotePage: Service = (_world, path) =>
  path.startsWith('/quote/')
    ? { body: '<html></html>', headers: { 'set-cookie': `${COOKIE}; Domain=.yahoo.com; Path=/; Secure` } }
    : undefined;

const crumb: Service = (world, path, _query, { headers }) => {
  if (path !== '/v1/test/getcrumb') return undefined;
  return headers.cookie === COOKIE ? { body: crumbOf(world) } : refusal(401, 'Unauthorized');
};

export const YAHOO_SIGN_IN = { 'finance.yahoo.com': quotePage, 'query1.finance.yahoo.com': crumb };

function modulesOf(company) {
  const { symbol, type, sector, industry, country } = company;
  const quoteType = { symbol, quoteType: type };
  if (type !== 'EQUITY') return { quoteType, fundProfile: { categoryName: industry } };
  return { quoteType, summaryProfile: { sector, industry, country } };
}

/** The part of Yahoo that needs a cookie and a crumb. */
export const yahooResearch: Service = (world, path, query, { headers }) => {
  const [, route, symbol] = /^\/v\d+\/finance\/(quoteSummary)\/(.+)$/.exec(decodeURIComponent(path)) ?? [];
  if (!route) return undefined;
  if (headers.cookie !== COOKIE || query.crumb !== crumbOf(world)) return refusal(401, 'Unauthorized');
  const company = companyOf(world, symbol);
  const asked = query.modules.split(',');
  const modules = Object.entries(company ? modulesOf(company) : {}).filter(([name]) => asked.includes(name));
  if (modules.length === 0) return refusal(404, 'Not Found');
  return { body: { quoteSummary: { result: [Object.fromEntries(modules)], error: null } } };
};
