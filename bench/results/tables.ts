import type { Switch } from '../../src/shared/backtest/switches';
import { counted } from '../../src/shared/backtest/wording';
import { formatNumber, signed } from '../../src/shared/figures';
import type { Figures, WinRate } from '../../src/shared/paper/performance';
import { ratio } from '../../src/shared/paper/wording';
import type { Estimate } from '../../src/shared/record/scorecard';
import { NO_FIGURE, describeRate, formatRate } from '../../src/shared/record/wording';
import { FORMAT_NAMES, seatName } from '../../src/shared/debate/seats';
import { meanAlone } from './mean-alone';
import { measure, sharpeGap, type Measured } from './measure';
import { measureOdds } from './odds';
import type { Pairing, Run } from './runs';

/** A run from 2022 with everything on. */
export interface Tested extends Run {
  on: Measured;
}

/** Everything on, and each part off, on the same dates. */
export interface Switched extends Pairing {
  control: Measured;
  off: Map<Switch, Measured>;
}

export const percent = (fraction: number | null) =>
  fraction === null ? NO_FIGURE : `${formatNumber(fraction * 100, 1)}%`;

/** Bold where the interval excludes zero. */
function gap(estimate: Estimate | null | undefined, scale = 1) {
  if (!estimate?.interval) return NO_FIGURE;
  const { low, high } = estimate.interval;
  const shown = (value: number) => signed(formatNumber(value * scale, scale === 1 ? 2 : 1));
  const text = `${shown(estimate.value)} (${shown(low)} to ${shown(high)})`;
  return low > 0 || high < 0 ? `**${text}**` : text;
}

function table(heading: string[], rows: string[][]) {
  const rule = heading.map((_, column) => (column === 0 ? '---' : '--:'));
  return [heading, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const nameOf = ({ group, format, variant }: Pairing) =>
  `${group}, ${variant ?? FORMAT_NAMES[format].toLowerCase()}`;
const won = ({ won: hits, count, rate: value, interval }: WinRate) =>
  describeRate({ hits, count, value, interval });
const money = ({ cagr, sharpe, maxDrawdown, exposure }: Figures) => [
  percent(cagr),
  ratio(sharpe),
  percent(maxDrawdown),
  percent(exposure),
];
const MONEY = ['a year', 'Sharpe', 'drawdown', 'invested'];

export function rangeTable(runs: Tested[]) {
  const rows = runs.map((run) => {
    const { count, inside, fifths, lossAgainstNormal } = measureOdds(run);
    return [
      run.group,
      counted(count),
      ...[inside, ...fifths].map(percent),
      formatNumber(lossAgainstNormal, 3),
    ];
  });
  return table(
    ['', 'verdicts', 'held', 'calmest fifth', '2nd', '3rd', '4th', 'wildest', 'loss against normal'],
    rows,
  );
}

export function chancesTable(runs: Tested[]) {
  const rows = runs.map((run) => {
    const { right, sellRight, stopTouched, targetTouched, up } = measureOdds(run);
    return [
      nameOf(run),
      ...[right, sellRight, stopTouched, targetTouched, up].map(
        ({ stated, actual }) => `${percent(stated)}; ${percent(actual)}`,
      ),
    ];
  });
  return table(
    ['said; happened', 'a call is right', 'a SELL is right', 'stop touched', 'target touched', 'ends higher'],
    rows,
  );
}

export function callsTable(runs: Tested[]) {
  const rows = runs.map((run) => {
    const { hitRate, baselines } = run.report.scorecard;
    const made = run.lines.filter(({ action }) => action !== 'HOLD');
    const mix = [
      made.length / run.lines.length,
      made.filter(({ action }) => action === 'SELL').length / made.length,
    ];
    const beside = ['alwaysBuy', 'trend', 'opening'].map((wanted) => {
      const baseline = baselines.find(({ name }) => name === wanted);
      return `${formatRate(baseline.hitRate)}; ${gap(baseline.difference, 100)}`;
    });
    return [nameOf(run), ...mix.map(percent), describeRate(hitRate), ...beside];
  });
  return table(
    ['', 'make a call', 'of those, SELL', 'calls right', 'always BUY', '200-day mean', 'opening vote'],
    rows,
  );
}

export function moneyTable(runs: Tested[]) {
  const row = (name: string, { performance: { strategy, comparison }, daily, heldDaily }: Measured) => {
    const { estimate: value, ...interval } = comparison.timing;
    return [name, ...money(strategy), gap(sharpeGap(daily, heldDaily)), gap({ value, interval }, 100)];
  };
  const rows = [...Map.groupBy(runs, ({ group }) => group)].flatMap(([group, both]) => [
    ...both.map((run) => row(nameOf(run), run.on)),
    row(`${group}, 200-day mean alone`, measure(both[0], meanAlone)),
    [`${group}, buy and hold`, ...money(both[0].on.performance.buyAndHold), '', ''],
  ]);
  return table(['', ...MONEY, 'Sharpe less buy and hold', 'timing, points a year'], rows);
}

export function aimsTable(runs: Tested[]) {
  const aims: Record<string, (run: Tested) => string> = {
    '65% of calls right': ({ on }) => formatRate(on.hitRate),
    '60% of trades won': ({ on }) => won(on.performance.trades),
    'Sharpe 1.6': ({ on }) => ratio(on.performance.strategy.sharpe),
    '25% a year': ({ on }) => percent(on.performance.strategy.cagr),
    '90% pass the constitution': ({ report }) => describeRate(report.scorecard.passRate),
  };
  const rows = Object.entries(aims).map(([aim, cell]) => [aim, ...runs.map(cell)]);
  return table(['aim', ...runs.map(nameOf)], rows);
}

export function regimeLines(runs: Switched[]) {
  const { control, off, ...pairing } = runs.find((run) => run.off.has('regime'));
  const both = (name: string, field: string) => {
    const read = ({ performance }: Measured) =>
      percent(performance.byRegime.find(({ regime }) => regime === name).strategy[field]);
    return `${read(control)} with it and ${read(off.get('regime'))} without`;
  };
  return [
    `- Return in rising markets, on ${pairing.group}: ${both('bull', 'return')}.`,
    `- Drawdown in falling markets: ${both('bear', 'maxDrawdown')}.`,
  ].join('\n');
}

export function switchesTable(runs: Switched[]) {
  const cells = ({ hitRate, performance }: Measured) => [
    describeRate(hitRate),
    ...money(performance.strategy),
  ];
  const rows = runs.flatMap((run) => [
    [`**${nameOf(run)}**`, ...cells(run.control), ''],
    ...[...run.off].map(([part, off]) => [
      `${part} off`,
      ...cells(off),
      off.daily.returns.join() === run.control.daily.returns.join()
        ? 'the same trades'
        : gap(sharpeGap(off.daily, run.control.daily)),
    ]),
  ]);
  return table(['', 'calls right', ...MONEY, 'Sharpe, off less on'], rows);
}

export function seatsTable(runs: Tested[]) {
  const rooms = runs.filter(({ format }) => format === 'war-room');
  const seats = [
    ...new Set(rooms.flatMap(({ report }) => report.scorecard.agents.map(({ agent }) => agent))),
  ];
  const rows = rooms.map(({ group, report: { scorecard } }) => [
    group,
    ...seats.map((seat) =>
      percent((scorecard.agents.find(({ agent }) => agent === seat)?.votes ?? 0) / scorecard.verdicts),
    ),
  ]);
  return table(['voted in', ...seats.map(seatName)], rows);
}
