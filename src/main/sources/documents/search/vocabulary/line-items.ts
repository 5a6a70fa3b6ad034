import type { Statement } from '../statements';
import type { Concept } from './concept';

const TITLES: Record<Statement, string> = {
  income:
    'income statement, statement of income, statement of operations, statement of earnings, p&l, p&l statement, profit and loss, profit and loss statement',
  balance: 'balance sheet, statement of financial position, statement of financial condition',
  cashFlow: 'cash flow statement, statement of cash flows',
  equity:
    'statement of equity, statement of changes in equity, statement of stockholders equity, statement of shareholders equity',
};

const ROWS: Record<Statement, string[]> = {
  income: [
    'revenue, sales, net sales, total revenue, net revenue, top line, topline, turnover',
    'cogs, cost of goods sold, cost of sales, cost of revenue, cost of products sold, cost of goods, cost of services, merchandise costs',
    'gross profit, gross income',
    'sg&a, selling general and administrative, g&a, general and administrative, overhead',
    'r&d, research and development, technology and development, product development',
    'sales and marketing, selling and marketing, marketing expense, advertising expense',
    'opex, operating expenses, operating costs, costs and expenses',
    'operating income, operating profit, income from operations, earnings from operations, operating earnings, operating loss, loss from operations, ebit',
    'interest expense, finance costs, interest and debt expense, interest cost',
    'interest income, investment income',
    'pretax income, pre tax income, income before income taxes, earnings before income taxes, income before taxes, profit before tax, earnings before provision for taxes, ebt',
    'income tax expense, provision for income taxes, tax expense, tax provision, provision for taxes',
    'net income, net earnings, net profit, net loss, bottom line, profit for the year',
    'eps, earnings per share, net income per share, income per share, loss per share, earnings per diluted share, per diluted share',
    'share count, weighted average shares, diluted shares, shares outstanding',
    'nii, net interest income',
    'noninterest income, non interest income, noninterest revenue, fee income',
    'noninterest expense, non interest expense',
    'provision for credit losses, provision for loan losses, loan loss provision, credit costs',
    'premiums earned, earned premiums, net premiums',
    'losses and loss adjustment expenses, claims incurred, policyholder benefits, benefit costs, medical costs',
  ],
  balance: [
    'cash and cash equivalents, cash equivalents, cash balance, cash position, cash on hand, cash pile',
    'marketable securities, short term investments',
    'receivables, accounts receivable, trade receivables, ar, net ar, debtors',
    'inventory, merchandise inventories',
    'current assets, total current assets',
    'pp&e, ppe, ppne, property plant and equipment, property and equipment, fixed assets, premises and equipment',
    'goodwill',
    'intangibles, intangible assets',
    'total assets, asset base',
    'payables, accounts payable, trade payables, ap, creditors',
    'accrued liabilities, accrued expenses',
    'deferred revenue, unearned revenue, contract liabilities',
    'current liabilities, total current liabilities',
    'debt, borrowings, long term debt, short term debt, notes payable, indebtedness',
    'total liabilities',
    'shareholders equity, stockholders equity, total equity, book value, net worth, net assets, shareowners equity',
    'retained earnings, accumulated deficit, reinvested earnings',
    'deposits, total deposits',
    'total loans, loan book, net loans, loans and leases',
    'allowance for credit losses, allowance for loan losses, loan loss reserves',
    'loss reserves, unpaid losses, claims reserves, future policy benefits',
  ],
  cashFlow: [
    'operating cash flow, cash from operations, cash flow from operations, cash flow from operating activities, cash provided by operating activities, operating activities, ocf',
    'investing activities, investing cash flow, cash flow from investing',
    'financing activities, financing cash flow, cash flow from financing',
    'capex, capital expenditure, capital spending, purchases of property, additions to property, payments for acquisition of property, property plant and equipment additions, purchases related to property',
    'd&a, depreciation and amortization, depreciation, amortization, depreciation depletion',
    'sbc, stock based compensation, share based compensation, stock compensation, stock comp',
    'dividends paid, cash dividends, dividend payments, payments for dividends',
    'cash flow, cash generation',
  ],
  equity: [],
};

export const LINE_ITEMS: Concept[] = (Object.keys(ROWS) as Statement[]).flatMap((statement): Concept[] => [
  { names: TITLES[statement], statement, asks: 'statement' },
  ...ROWS[statement].map((names) => ({ names, statement })),
]);
