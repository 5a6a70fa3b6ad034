import { FILL_WORD_COLUMNS, describeEnd, fillColumns } from '../../../shared/backtest/fill-wording';
import type {
  AssetFills,
  BacktestReport,
  BacktestSummary,
  DecisionRow,
} from '../../../shared/backtest/views';
import {
  ASSET_HEADINGS,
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
} from '../../../shared/backtest/wording';
import { describeUsage } from '../../../shared/model-wording';
import { isIntraday } from '../../../shared/timeframe';
import { performanceLines } from '../paper/performance-lines';
import { said, tableLines, wrapped } from '../print/layout';
import { scorecardLines } from '../record/scorecard-lines';
import type { Terminal } from '../terminal';

function unfinished(summary: BacktestSummary): string[] {
  const { id, status, problem } = summary;
  if (status === 'running') return [`Running: ${describeProgress(summary)}.`];
  return [
    `${status === 'failed' ? 'Failed' : 'Stopped'} after ${describeProgress(summary)}. ${problem ?? ''}`,
    `"rostrum backtests resume ${id}" goes on from there.`,
  ];
}

function resultLines({ scorecard, performance, byAsset }: BacktestReport, terminal: Terminal): string[] {
  const figures = [...ASSET_HEADINGS.keys()].slice(1);
  return [
    terminal.paint('The calls', 'bold'),
    ...scorecardLines(scorecard, terminal),
    '',
    terminal.paint('Trading on the verdicts', 'bold'),
    ...performanceLines(performance, terminal),
    '',
    ...tableLines([ASSET_HEADINGS, ...byAsset.map(assetCells)], terminal, figures),
  ];
}

export function reportLines(
  summary: BacktestSummary,
  report: BacktestReport | null,
  terminal: Terminal,
): string[] {
  const { id, headline, skipped, assets, estimate, usage } = summary;
  const paragraphs = (texts: string[]): string[] => texts.flatMap((text) => said(text, terminal));
  const notes = assets.flatMap(({ name, notes: own }) => own.map((note) => `${name}: ${note}`));
  return [
    terminal.paint(`Backtest ${id}: ${titleOf(summary)}, ${labelOf(summary)}`, 'bold'),
    ...paragraphs([
      describeTerms(summary),
      ...skipped.map(({ name, why }) => `${name} is left out. ${why}`),
      ...(estimate ? [`Spent: ${describeUsage(usage)}.`] : []),
      ...(headline ? [describeCounts(headline), describeReturn(headline)] : unfinished(summary)),
    ]),
    ...describeJumps(summary).flatMap((jump) => wrapped('! ', terminal.paint(jump, 'yellow'), terminal)),
    ...(report ? ['', ...resultLines(report, terminal)] : []),
    ...(notes.length > 0 ? ['', ...paragraphs(notes)] : []),
    ...(report
      ? [
          '',
          terminal.paint(`"rostrum backtests open ${id} ASSET DATE" prints a decision's debate.`, 'dim'),
          terminal.paint(`"rostrum backtests show ${id} --fills" lists what it traded.`, 'dim'),
        ]
      : []),
  ];
}

export function decisionLines(
  rows: DecisionRow[],
  { assets }: BacktestSummary,
  terminal: Terminal,
): string[] {
  const hasTimes = assets.some(({ timeframe }) => isIntraday(timeframe));
  const cells = rows.map((row) => [row.asset, ...decisionCells(row, hasTimes)]);
  return tableLines([['Asset', ...DECISION_HEADINGS], ...cells], terminal, [3, 4, 6]);
}

export function fillLines(all: AssetFills[], { assets }: BacktestSummary, terminal: Terminal): string[] {
  const hasTimes = assets.some(({ timeframe }) => isIntraday(timeframe));
  return all.flatMap((listed) => {
    const columns = fillColumns(listed, hasTimes);
    const headings = Object.keys(columns);
    const rows = listed.fills.map((fill) => Object.values(columns).map((cell) => cell(fill)));
    return [
      '',
      terminal.paint(`Fills of ${listed.asset}`, 'bold'),
      ...(rows.length > 0
        ? tableLines([headings, ...rows], terminal, [...headings.keys()].slice(FILL_WORD_COLUMNS))
        : []),
      ...said(describeEnd(listed), terminal),
    ];
  });
}

export function listLines(summaries: BacktestSummary[], terminal: Terminal): string[] {
  if (summaries.length === 0) return ['There are no backtests yet. "rostrum backtest FILE" runs one.'];
  const rows = summaries.map((summary) => {
    const { id, status, headline } = summary;
    const figures = headline
      ? [share(headline.hitRate), gain(headline.return), gain(headline.baselines.buyAndHold.return)]
      : ['', '', ''];
    return [id, status, titleOf(summary), periodOf(summary), ...figures, variantOf(summary)];
  });
  const headings = ['Id', 'Status', 'Assets', 'Period', 'Right', 'Return', 'Buy and hold', 'Panel'];
  return tableLines([headings, ...rows], terminal, [4, 5, 6]);
}
