import type { Concept } from './concept';

/** Each measure's names, and the line items that it is worked out from. */
const FORMULAS: [names: string, from: string][] = [
  [
    'gross margin, gross profit margin, gross profit rate, gross profit percentage',
    'gross profit, revenue, cogs',
  ],
  [
    'operating margin, operating income margin, operating profit margin, ebit margin, operating income rate',
    'operating income, revenue',
  ],
  ['net margin, net profit margin, profit margin, net income margin, return on sales', 'net income, revenue'],
  ['profitability, profitable, margins', 'net income, operating income, gross profit'],
  ['ebitda, ebitda margin, ebitdar, earnings before interest', 'operating income, d&a'],
  ['high growth, fast growing, growth company, growth rate, cagr', 'revenue'],
  ['operating leverage', 'operating income, revenue'],
  ['effective tax rate, tax rate, effective income tax rate, etr', 'tax expense, pretax income'],
  [
    'interest coverage, interest cover, times interest earned, debt service coverage, fixed charge coverage',
    'operating income, interest expense',
  ],
  ['quick ratio, acid test', 'cash equivalents, receivables, current liabilities'],
  ['current ratio, working capital ratio', 'current assets, current liabilities'],
  ['working capital, net working capital, nwc', 'current assets, current liabilities'],
  ['cash ratio', 'cash equivalents, current liabilities'],
  ['operating cash flow ratio', 'operating cash flow, current liabilities'],
  [
    'leverage, debt to equity, gearing, debt ratio, debt to capital, debt to assets, solvency, equity multiplier',
    'debt, total equity',
  ],
  ['net debt, net cash position', 'debt, cash equivalents'],
  [
    'tangible book value, book value per share, tbv, tbvps, liquidation value, liquidated',
    'total equity, goodwill',
  ],
  ['roa, return on assets, return on average assets', 'net income, total assets'],
  [
    'roe, return on equity, return on average equity, return on common equity, rotce, return on tangible common equity',
    'net income, total equity',
  ],
  [
    'roic, return on invested capital, roce, return on capital, nopat',
    'operating income, debt, total equity',
  ],
  ['asset turnover, asset efficiency', 'revenue, total assets'],
  ['fixed asset turnover', 'revenue, pp&e'],
  ['capital intensive, capital intensity, asset light, asset heavy', 'capex, pp&e, revenue, total assets'],
  [
    'inventory turnover, inventory turns, sold its inventory, dio, days inventory outstanding, days sales of inventory, days of inventory, inventory days, dsi',
    'inventory, cogs',
  ],
  [
    'dso, days sales outstanding, receivables turnover, collection period, receivable days',
    'receivables, revenue',
  ],
  ['dpo, days payable outstanding, payables turnover, payable days', 'payables, cogs, inventory'],
  ['cash conversion cycle, ccc, operating cycle', 'inventory, receivables, payables, cogs, revenue'],
  ['fcf, free cash flow, free cashflow, cash burn', 'operating cash flow, capex'],
  [
    'fcf conversion, free cash flow conversion, free cashflow conversion, cash conversion, earnings quality, accruals ratio',
    'operating cash flow, capex, net income',
  ],
  [
    'payout, payout ratio, dividend payout, retention ratio, plowback, dividend cover',
    'dividends paid, net income',
  ],
  ['nim, net interest margin, net interest yield, net yield on interest earning assets', 'nii'],
  ['efficiency ratio, overhead ratio, cost to income', 'noninterest expense, nii'],
  ['loan to deposit', 'total loans, deposits'],
  [
    'combined ratio, loss ratio, underwriting margin, medical loss ratio, medical care ratio, benefit ratio, mlr',
    'claims incurred, premiums earned',
  ],
  ['ffo, funds from operations, affo', 'net income, d&a'],
];

/** A margin's change is told as that of each cost's share of sales. */
const MARGIN_HINTS = 'percent of sales, percent of net sales, percentage of revenue, percentage of net sales';

export const RATIOS: Concept[] = FORMULAS.map(([names, from]) =>
  /^(gross|operating|net) margin/.test(names) ? { names, from, hints: MARGIN_HINTS } : { names, from },
);
