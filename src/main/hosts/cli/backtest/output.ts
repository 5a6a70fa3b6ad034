import { FILL_WORD_COLUMNS, describeEnd, fillColumns } from '../../../../shared/backtest/fill-wording';
import type {
  AssetFills,
  BacktestReport,
  BacktestSummary,
  DecisionRow,
} from '../../../../shared/backtest/views';
import {
  ASSET_HEADINGS,
  DECISION_FIGURES,
  DECISION_HEADINGS,
  assetCells,
  decisionCells,
  describeCounts,
  describeJumps,
  describeProgress,
  describeReturn,
  describeTerms,
  gain,
  labelOf,
  periodOf,
  share,
  titleOf,
  variantOf,
} from '../../../../shared/backtest/wording';
import { describeUsage } from '../../../../shared/model-wording';
import type { Performance } from '../../../../shared/paper/performance';
import {
  REGIME_NOTE,
  describePeriod,
  describeWins,
  figureRows,
  regimeRows,
  yearRows,
} from '../../../../shared/paper/wording';
import { isIntraday } from '../../../../shared/timeframe';
import {
  callouts,
  muted,
  paragraph,
  paragraphs,
  strong,
  subheading,
  table,
} from '../../../features/export/report/blocks';
import { scorecardOutput } from '../record/scorecard-output';
import { unwrapped, type Output } from '../render';

function unfinished(summary: BacktestSummary): string[] {
  const { id, status, problem } = summary;
  if (status === 'running') return [`Running: ${describeProgress(summary)}.`];
  return [
    `${status === 'failed' ? 'Failed' : 'Stopped'} after ${describeProgress(summary)}. ${problem ?? ''}`,
    `"rostrum backtests resume ${id}" goes on from there.`,
  ];
}

function resultOutput({ scorecard, performance, byAsset }: BacktestReport): Output {
  return [
    subheading('The calls'),
    scorecardOutput(scorecard),
    subheading('Trading on the verdicts'),
    performanceOutput(performance),
    '',
    table(ASSET_HEADINGS, byAsset.map(assetCells), [...ASSET_HEADINGS.keys()].slice(1)),
  ];
}

export function reportOutput(summary: BacktestSummary, report: BacktestReport | null): Output {
  const { id, headline, skipped, assets, estimate, usage } = summary;
  const notes = assets.flatMap(({ name, notes: own }) => own.map((note) => `${name}: ${note}`));
  return [
    unwrapped(strong(`Backtest ${id}: ${titleOf(summary)}, ${labelOf(summary)}`)),
    paragraphs([
      describeTerms(summary),
      ...skipped.map(({ name, why }) => `${name} is left out. ${why}`),
      ...(estimate ? [`Spent: ${describeUsage(usage)}.`] : []),
      ...(headline ? [describeCounts(headline), describeReturn(headline)] : unfinished(summary)),
    ]),
    callouts(describeJumps(summary)),
    report && resultOutput(report),
    notes.length > 0 && ['', paragraphs(notes)],
    report && [
      '',
      unwrapped(muted(`"rostrum backtests open ${id} ASSET DATE" prints a decision's debate.`)),
      unwrapped(muted(`"rostrum backtests show ${id} --fills" lists what it traded.`)),
    ],
  ];
}

const hasTimes = ({ assets }: BacktestSummary): boolean =>
  assets.some(({ timeframe }) => isIntraday(timeframe));

export function decisionsOutput(rows: DecisionRow[], summary: BacktestSummary): Output {
  const cells = rows.map((row) => [row.asset, ...decisionCells(row, hasTimes(summary))]);
  return [
    '',
    table(
      ['Asset', ...DECISION_HEADINGS],
      cells,
      DECISION_FIGURES.map((column) => column + 1),
    ),
  ];
}

export function fillsOutput(listed: AssetFills, summary: BacktestSummary): Output {
  const columns = fillColumns(listed, hasTimes(summary));
  const headings = Object.keys(columns);
  const rows = listed.fills.map((fill) => Object.values(columns).map((cell) => cell(fill)));
  return [
    subheading(`Fills of ${listed.asset}`),
    table(headings, rows, [...headings.keys()].slice(FILL_WORD_COLUMNS)),
    paragraph(describeEnd(listed)),
  ];
}

export function listOutput(summaries: BacktestSummary[]): Output {
  if (summaries.length === 0) return 'There are no backtests yet. "rostrum backtest FILE" runs one.';
  const rows = summaries.map((summary) => {
    const { id, status, headline } = summary;
    const figures = headline
      ? [share(headline.hitRate), gain(headline.return), gain(headline.baselines.buyAndHold.return)]
      : ['', '', ''];
    return [id, status, titleOf(summary), periodOf(summary), ...figures, variantOf(summary)];
  });
  const headings = ['Id', 'Status', 'Assets', 'Period', 'Right', 'Return', 'Buy and hold', 'Panel'];
  return table(headings, rows, [4, 5, 6]);
}

const figureTable = ([columns = [], ...rows]: string[][]): Output => [
  '',
  table(columns, rows, [1, 2, 3, 4, 5, 6]),
];

export function performanceOutput(performance: Performance): Output {
  const notes = paragraphs(performance.notes);
  if (performance.from === null) return notes;
  return [
    paragraph(describePeriod(performance)),
    figureTable(figureRows(performance)),
    '',
    paragraphs([describeWins(performance.trades), performance.comparison.words]),
    figureTable(regimeRows(performance)),
    paragraph(REGIME_NOTE),
    figureTable(yearRows(performance)),
    '',
    notes,
  ];
}
