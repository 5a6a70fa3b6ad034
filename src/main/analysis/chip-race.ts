import { CHIP_MAKERS, type ChipMaker } from '../../shared/settings/chips';
import { mean } from './statistics';

/** One system's published result. */
export interface ChipResult {
  maker: ChipMaker;
  chip: string;
  model: string;
  scenario: string;
  unit: string;
  result: number;
  accelerators: number;
  /** Drawn by the whole system; null when it was not measured. */
  watts: number | null;
}

/** One test that at least two makers entered, with the best entry of each. */
export interface ChipContest {
  test: string;
  unit: string;
  lowerIsBetter: boolean;
  best: Partial<Record<ChipMaker, { chip: string; figure: number }>>;
}

export interface Standing {
  /** In points of the best maker's, which is 100. */
  share: number;
  tests: number;
}

type Entry = Omit<ChipContest, 'best'> & { maker: ChipMaker; chip: string; figure: number };

const isLatency = ({ unit }: ChipResult): boolean => /latency/i.test(unit);

function heatsOf(entries: readonly Entry[]): ChipContest[] {
  const heats = new Map<string, ChipContest>();
  for (const { maker, chip, figure, ...test } of entries) {
    const key = `${test.test} ${test.unit}`;
    const heat = heats.get(key) ?? { ...test, best: {} };
    const held = heat.best[maker]?.figure;
    if (held === undefined || (heat.lowerIsBetter ? figure < held : figure > held))
      heat.best[maker] = { chip, figure };
    heats.set(key, heat);
  }
  return [...heats.values()]
    .filter(({ best }) => Object.keys(best).length > 1)
    .sort((a, b) => a.test.localeCompare(b.test, 'en'));
}

/** Throughput is divided among the accelerators. A latency can't be, so it meets only systems of its size. */
export function speedHeats(results: readonly ChipResult[]): ChipContest[] {
  return heatsOf(
    results.map((entry): Entry => {
      const { maker, chip, model, scenario, unit, result, accelerators } = entry;
      const test = `${model}, ${scenario}`;
      return isLatency(entry)
        ? { maker, chip, test: `${test}, on ${accelerators}`, unit, lowerIsBetter: true, figure: result }
        : {
            maker,
            chip,
            test,
            unit: `${unit} per chip`,
            lowerIsBetter: false,
            figure: result / accelerators,
          };
    }),
  );
}

export function powerHeats(results: readonly ChipResult[]): ChipContest[] {
  return heatsOf(
    results.flatMap((entry): Entry[] => {
      const { maker, chip, model, scenario, unit, result, watts } = entry;
      if (watts === null || isLatency(entry)) return [];
      const test = `${model}, ${scenario}`;
      return [{ maker, chip, test, unit: `${unit} per watt`, lowerIsBetter: false, figure: result / watts }];
    }),
  );
}

function shareOfWinner({ best, lowerIsBetter }: ChipContest, maker: ChipMaker): number[] {
  const own = best[maker]?.figure;
  if (own === undefined) return [];
  const figures = Object.values(best).map(({ figure }) => figure);
  return [lowerIsBetter ? Math.min(...figures) / own : own / Math.max(...figures)];
}

/** The geometric mean of a maker's share of each winning figure. A maker that met no rival is left out. */
export function standings(heats: readonly ChipContest[]): Map<ChipMaker, Standing> {
  const scores = CHIP_MAKERS.flatMap((maker) => {
    const shares = heats.flatMap((heat) => shareOfWinner(heat, maker));
    return shares.length > 0
      ? { maker, score: Math.exp(mean(shares.map(Math.log))), tests: shares.length }
      : [];
  });
  const top = Math.max(...scores.map(({ score }) => score));
  return new Map(scores.map(({ maker, score, tests }) => [maker, { share: (score / top) * 100, tests }]));
}
