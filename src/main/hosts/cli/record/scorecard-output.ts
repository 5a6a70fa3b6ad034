import { formatNumber, wholePercent } from '../../../../shared/figures';
import {
  ODDS_FINDINGS,
  describeMiss,
  describeOddsMethod,
  describeOddsStanding,
  oddsRows,
} from '../../../../shared/record/odds-wording';
import type { OddsScore, Scorecard } from '../../../../shared/record/scorecard';
import {
  BASELINE_NAMES,
  FINDINGS,
  NO_FIGURE,
  describeDifference,
  describeMethod,
  describeMix,
  describeRate,
  describeReturnRange,
  describeRulings,
  describeStanding,
  formatReturn,
  voterName,
} from '../../../../shared/record/wording';
import { muted, paragraph, table, type Block } from '../../../features/export/report/blocks';
import type { Output } from '../render';

function figuresOf(scorecard: Scorecard): Block {
  const { hitRate, byAction, byRegime, callRate, meanReturn, passRate } = scorecard;
  const figures = {
    'Calls right': describeRate(hitRate),
    '  BUY': describeRate(byAction.BUY),
    '  SELL': describeRate(byAction.SELL),
    '  bull market': describeRate(byRegime.bull),
    '  bear market': describeRate(byRegime.bear),
    '  sideways': describeRate(byRegime.sideways),
    'Mean return': meanReturn
      ? `${formatReturn(meanReturn.value)} a call (${describeReturnRange(meanReturn)})`
      : NO_FIGURE,
    'Makes a call': `${describeRate(callRate)}: ${describeMix(scorecard)}`,
    'Constitution passed':
      passRate.count > 0 ? `${describeRate(passRate)}: ${describeRulings(scorecard)}` : NO_FIGURE,
  };
  return { kind: 'figures', figures: Object.entries(figures) };
}

function tablesOf({ baselines, agents }: Scorecard): Block[] {
  const baselineRows = baselines.map(({ name, hitRate, meanReturn, difference, finding }) => [
    BASELINE_NAMES[name],
    describeRate(hitRate),
    formatReturn(meanReturn),
    describeDifference(difference),
    FINDINGS[finding],
  ]);
  const agentRows = agents.map(({ votes, hitRate, byRegime: { bull, bear, sideways }, ...voter }) => [
    voterName(voter),
    formatNumber(votes, 0),
    ...[hitRate, bull, bear, sideways].map(describeRate),
  ]);
  return [
    ...table(['baseline', 'right', 'return', "panel's lead, in points", ''], baselineRows),
    ...table(['agent', 'votes', 'right', 'bull market', 'bear market', 'sideways'], agentRows),
  ];
}

function oddsOutput(scorecard: Scorecard, odds: OddsScore): Output {
  const rows = oddsRows(odds).map(({ name, stated, happened, finding }) => [
    name,
    stated,
    describeRate(happened),
    ODDS_FINDINGS[finding],
  ]);
  const misses = odds.ranges.map(({ stated, below, above }) => [
    wholePercent(stated),
    ...[below, above].map(describeMiss),
  ]);
  return [
    paragraph(describeOddsStanding(odds)),
    '',
    table(['the odds that', 'stated', 'happened', ''], rows, [1]),
    '',
    table(['range', 'ended below', 'ended above'], misses),
    '',
    paragraph(muted(describeOddsMethod(scorecard, odds))),
    '',
  ];
}

export function scorecardOutput(scorecard: Scorecard): Output {
  const standing = paragraph(describeStanding(scorecard));
  if (scorecard.verdicts === 0) return standing;
  return [
    scorecard.odds ? oddsOutput(scorecard, scorecard.odds) : null,
    standing,
    [figuresOf(scorecard), ...tablesOf(scorecard)].map((block) => ['', block]),
    '',
    paragraph(muted(describeMethod(scorecard))),
  ];
}
