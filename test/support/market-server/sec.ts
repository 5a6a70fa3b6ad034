import { DAY_MS, isoDate, startOfDay } from '../../../src/shared/time';
import { lastReported, monthEnd, reportDay, usCompanies } from './companies';
import { form4 } from './form-4';
import type { Service, World } from './world';

const FORM_EVERY_MS = 30 * DAY_MS;
/** From 2014. */
const FIRST_MONTH = -118;

/** Each report has the year to date, and the same months of the year before, in the shares of its own day. */
function companyFacts(world: World, company) {
  const facts = { 'us-gaap': {}, dei: {} };
  for (let month = FIRST_MONTH; month <= lastReported(world.now()); month += 3) {
    const filedOn = reportDay(month);
    const quarters = ((((month % 12) + 12) % 12) + 1) / 3;
    const add = (tag: string, row: object, unit = 'USD', taxonomy = 'us-gaap') => {
      facts[taxonomy][tag] ??= { units: { [unit]: [] } };
      facts[taxonomy][tag].units[unit].push({
        ...row,
        form: quarters === 4 ? '10-K' : '10-Q',
        filed: isoDate(filedOn),
      });
    };
    for (const last of [month - 12, month]) {
      const end = isoDate(monthEnd(last));
      const period = { start: `${end.slice(0, 4)}-01-01`, end };
      let revenue = 0;
      for (let back = 0; back < quarters; back++) revenue += company.revenueTo(last - 3 * back);
      const income = Math.round(revenue * company.margin);
      const perShare = income / company.sharesAt(filedOn) / company.sharesPerListed;
      add('Revenues', { ...period, val: revenue });
      add('GrossProfit', { ...period, val: Math.round(revenue * 0.6) });
      add('OperatingIncomeLoss', { ...period, val: Math.round(revenue * 0.3) });
      add('InterestExpense', { ...period, val: Math.round(revenue * 0.02) });
      add('NetIncomeLoss', { ...period, val: income });
      add('EarningsPerShareDiluted', { ...period, val: Number(perShare.toFixed(2)) }, 'USD/shares');
      add('NetCashProvidedByUsedInOperatingActivities', { ...period, val: income });
      add('PaymentsToAcquirePropertyPlantAndEquipment', { ...period, val: Math.round(revenue * 0.05) });
      add('StockholdersEquity', { end, val: company.yearsRevenueTo(last) });
    }
    const midyear = monthEnd(month - 6);
    const float = { end: isoDate(midyear), val: company.marketValueAt(midyear) * 0.9 };
    if (quarters === 4) add('EntityPublicFloat', float, 'USD', 'dei');
  }
  return { cik: company.cik, entityName: company.name, facts };
}

/** The parallel arrays of a list of filings. Each form's folder is its place in `filed`. */
export const filingList = (filed: { date: string; form?: string }[]) => ({
  accessionNumber: filed.map((_, at) => `0000000001-00-${String(at).padStart(6, '0')}`),
  filingDate: filed.map(({ date }) => date),
  form: filed.map(({ form = '4' }) => form),
  primaryDocument: filed.map(({ date }) => `xslF345X05/${date}.xml`),
});

/** One planned sale every thirty days, for three years. */
function submissions(world: World, { symbol, incorporatedIn }) {
  const newest = Math.floor(world.now() / FORM_EVERY_MS) * FORM_EVERY_MS;
  const filed = Array.from({ length: 36 }, (_, back) => ({ date: isoDate(newest - back * FORM_EVERY_MS) }));
  return {
    stateOfIncorporation: incorporatedIn,
    tickers: [symbol],
    filings: { recent: filingList(filed), files: [] },
  };
}

const sec: Service = (world, path, _query, { headers }) => {
  if (!headers['user-agent']?.includes('@')) return { status: 403, body: '<html>Undeclared tool</html>' };
  const companies = usCompanies(world).filter(({ type }) => type === 'EQUITY');
  if (path === '/files/company_tickers.json')
    return {
      body: { ...companies.map(({ cik, symbol, name }) => ({ cik_str: cik, ticker: symbol, title: name })) },
    };
  const company = companies.find(({ cik }) => cik === Number(/(?:CIK|data\/)(\d+)/.exec(path)?.[1]));
  if (!company) return undefined;
  if (path.startsWith('/api/xbrl/companyfacts/')) return { body: companyFacts(world, company) };
  if (path.startsWith('/submissions/')) return { body: submissions(world, company) };
  const date = isoDate(startOfDay(Date.parse(path.slice(-14, -4))) - DAY_MS);
  return { body: form4({ issuer: company.cik, planned: true, trades: [{ code: 'S', date, shares: 5000 }] }) };
};

export const SEC_SERVICES = { 'www.sec.gov': sec, 'data.sec.gov': sec };
