import type { Concept } from './concept';

const RESULTS: Concept['kinds'] = ['release', 'transcript'];
const ANNUAL: Concept['kinds'] = ['annual-report'];

/** What filings and calls tell of in words, or in the notes. */
export const TOPICS: Concept[] = [
  {
    names:
      'outlook, guidance, guide, forecast, expect, anticipate, targets, next quarter, before earnings, ahead of earnings',
    hints: 'outlook, guidance, expected to be, plus or minus, range, financial targets',
    kinds: RESULTS,
    landmark: 'outlook',
    asks: 'future',
  },
  {
    names: 'driven, driver, due to, reason, cause, attributable to, because, result of, reflecting',
    hints: 'primarily, offset, compared, sequentially, results of operations',
    asks: 'reasons',
  },
  {
    names: 'non gaap, adjusted, underlying',
    hints: 'reconciliation, excluding',
    kinds: RESULTS,
  },
  {
    names:
      'organic, constant currency, like for like, operational sales, currency neutral, real growth, excluding acquisitions, excluding m&a, excluding impact of m&a, excluding impact of acquisitions, excluding currency, excluding fx, excluding impact of fx',
    hints: 'acquisitions, divestitures, currency, volume, price',
  },
  { names: 'same store sales, comparable sales, comps, comparable store sales' },
  {
    names: 'segment, business unit, division, line of business, business line',
    hints: 'reportable segments, segment information, segment results, total',
    landmark: 'segments',
  },
  {
    names:
      'category, product category, revenue category, revenue source, revenue stream, product line, product mix, revenue mix, revenue breakdown, disaggregated',
    hints: 'revenue, sales, total',
    landmark: 'products',
  },
  {
    names: 'geography, geographic, region, country, countries',
    hints: 'united states, americas, europe, emea, asia, international, geographic area',
    landmark: 'geography',
  },
  { names: 'usa, united states, domestic' },
  {
    names: 'international, overseas, abroad, foreign, outside the united states, outside the US',
    landmark: 'geography',
  },
  {
    names: 'industry, sector, business model, business overview, company overview',
    hints: 'item 1 business, overview, leader, founded, incorporated, global, products',
    landmark: 'business',
    kinds: ANNUAL,
  },
  {
    names: 'products and services, offerings, main products, major products',
    hints: 'item 1 business, overview, offer, include, platform',
    landmark: 'business',
    kinds: ANNUAL,
  },
  {
    names:
      'customer concentration, largest customers, major customers, primary customers, main customers, key customers, significant customers, biggest customers, top customers, customer base',
    hints:
      'customers, accounted for, 10 or more, percent of revenue, significant portion, limited number, concentration',
  },
  {
    names: 'competitors, competition, compete, rivals, competitive',
    hints: 'competitors include',
    kinds: ANNUAL,
  },
  {
    names: 'suppliers, vendors, supply chain, foundries, contract manufacturers',
    hints: 'manufacturing, rely on, sole source',
  },
  {
    names: 'employees, headcount, workforce, staff, human capital, people work',
    hints: 'full time, approximately, employed',
  },
  { names: 'wages, payroll, salaries, labor costs, compensation and benefits, personnel costs' },
  {
    names: 'cyclical, cyclicality, business cycle, downturn',
    hints: 'economic conditions, fluctuations, demand',
  },
  { names: 'seasonal, seasonality', hints: 'holiday, quarter' },
  { names: 'risk factors, risks, threats, headwinds', hints: 'risk factors, adversely affect' },
  {
    names:
      'legal proceedings, litigation, lawsuit, legal battles, legal actions, legal matters, legal disputes, legal issues, sued, court cases',
    hints: 'legal proceedings, class action, plaintiffs, district court, filed, contingencies',
    landmark: 'lawsuits',
  },
  { names: 'investigation, probe, subpoena, inquiry' },
  { names: 'antitrust, competition law, monopoly, anticompetitive' },
  {
    names:
      'export controls, export restrictions, export ban, license requirements, licensing requirements, export license',
  },
  { names: 'tariffs, import duties, trade war, trade restrictions' },
  {
    names: 'acquisition, acquire, m&a, merger, takeover, business combination',
    hints:
      'completed the acquisition, purchase price, consideration, goodwill, acquisitions and divestitures',
  },
  {
    names:
      'divestiture, divest, disposal, spin off, spinoff, separation, sale of business, discontinued operations, carve out',
    hints: 'gain, proceeds, completed',
  },
  {
    names: 'restructuring, layoffs, job cuts, severance, workforce reduction, reorganization',
    hints: 'restructuring charges, employee, liability',
  },
  { names: 'impairment, write down, writedown, write off, writeoff' },
  {
    names:
      'one off, one time, nonrecurring, non recurring, special items, items affecting comparability, unusual items',
  },
  {
    names:
      'buyback, buy back, repurchase, share repurchase, stock repurchase, purchases of treasury stock, issuer purchases, authorized to purchase',
    hints: 'repurchase program, authorization, remaining, average price',
  },
  {
    names: 'capital return, shareholder returns, returned to shareholders, capital allocation',
    hints: 'repurchase, dividends',
  },
  {
    names: 'dividend',
    hints: 'per share, declared, quarterly, consecutive, holders of record',
    statement: 'cashFlow',
  },
  { names: 'liquidity', hints: 'capital resources, cash equivalents, credit facility, sufficient' },
  {
    names:
      'credit facility, revolver, revolving credit, credit agreement, line of credit, borrowing capacity',
    hints: 'aggregate, commitments, borrow',
  },
  {
    names: 'maturities, debt due, refinancing, maturity schedule',
    hints: 'notes due, principal, thereafter',
  },
  { names: 'credit rating, debt rating', hints: 'moody, s&p, fitch' },
  {
    names:
      'registered securities, securities registered, registered to trade, national securities exchange, ticker, trading symbol, listed securities',
    hints: 'section 12 b, name of each exchange, title of each class',
  },
  { names: 'backlog, order book, remaining performance obligations, rpo, bookings, unfilled orders' },
  { names: 'purchase obligations, purchase commitments, contractual obligations, supply commitments' },
  { names: 'fx, foreign exchange, foreign currency, currency, exchange rates, forex' },
  { names: 'derivatives, hedges, swaps, forward contracts', hints: 'notional, designated, fair value' },
  { names: 'var, value at risk', hints: 'average, confidence level, trading' },
  {
    names: 'pension, retirement benefits, retirees, postretirement, defined benefit',
    hints: 'benefit payments, plan assets, contributions, funded status',
  },
  {
    names: 'stores, store count, locations, shops, outlets, branches, restaurants',
    hints: 'number of stores, opened, closed, total stores',
  },
  { names: 'subscribers, memberships, paid members, active users, mau, dau, active accounts' },
  { names: 'retention, retain, churn, renewal rate, attrition' },
  { names: 'arr, annual recurring revenue, annualized recurring revenue' },
  { names: 'production rate, build rate, output', hints: 'per month, increase production, ramp' },
  { names: 'ceo, chief executive' },
  { names: 'cfo, chief financial officer' },
  {
    names: 'resign, step down, departure, successor, succeed, appoint',
    hints: 'effective, served as, board',
  },
  { names: 'executive pay, executive compensation, variable compensation, bonus, base salary' },
  {
    names: 'shareholder vote, vote, agm, annual meeting, nominees, shareholder proposal',
    hints: 'against, abstain, broker non votes',
    kinds: ['current-report'],
  },
  {
    names: 'agenda, purpose of the filing, other events, material definitive agreement, regulation fd',
    hints: 'item, entered into, announced',
    landmark: 'event',
  },
  { names: 'auditor, accounting firm, audit opinion', hints: 'opinion, critical audit matter' },
  { names: 'material weakness, internal control, restatement' },
  { names: 'going concern, substantial doubt, bankruptcy' },
  { names: 'cybersecurity, cyber, data breach, hack, security incident' },
  { names: 'insider selling, insider trading, 10b5, trading arrangement, trading plan' },
  { names: 'ai, artificial intelligence' },
  {
    names: 'cet1, common equity tier 1, capital ratio, tier 1 capital, capital adequacy',
    hints: 'risk weighted assets',
  },
  { names: 'charge offs, net charge offs, nco, credit quality, asset quality' },
  { names: 'npl, nonperforming, non performing, nonaccrual, bad loans, delinquencies, past due' },
  { names: 'aum, assets under management, client assets' },
  { names: 'premiums written, written premiums' },
  { names: 'catastrophe losses, cat losses, catastrophes' },
  { names: 'reserve development, prior year development, prior accident years' },
  { names: 'proved reserves, mineral reserves, mineral resources, oil and gas reserves' },
];

/** Words that any subject can take. They count for little, and leave a question one that a statement can answer. */
export const CHANGES: Concept[] = [
  { names: 'increase, rise, double, grow, higher, up, improve, expand, jump, accelerate' },
  { names: 'decrease, decline, fall, drop, lower, down, reduce, reduction, shrink, deteriorate, slow, drag' },
  { names: 'percent of, percentage of' },
  { names: 'full year, twelve months, fiscal year, annual' },
  { names: 'yoy, year over year, year on year, year ago, prior year' },
  { names: 'qoq, sequential, quarter over quarter, previous quarter' },
];
