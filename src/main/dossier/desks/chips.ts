import type { Exhibit } from '../../../shared/dossier/desk';
import { indexFacts, type FactIndex } from '../../../shared/dossier/dossier';
import { formatAmount, formatPrice, formatValue } from '../../../shared/figures';
import { aside, say } from '../../../shared/message';
import {
  CHIP_MAKER_NAMES,
  CHIP_MAKERS,
  type ChipAssumption,
  type ChipCompany,
  type ChipMaker,
} from '../../../shared/settings/chips';
import { powerHeats, speedHeats, standings, type ChipContest } from '../../analysis/chip-race';
import { loadBenchmark } from '../../sources/chips/mlperf';
import { reading, type FactDraft, type FactSheet } from '../fact-sheet';
import { doesNotApply, lacksData, type DeskWork } from './desk';

const noResult = (maker: ChipMaker): string =>
  `${CHIP_MAKER_NAMES[maker]} has no result in a test that a rival also ran.`;

function speedFacts(heats: readonly ChipContest[]): FactDraft[] {
  const ranked = standings(heats);
  return CHIP_MAKERS.flatMap((maker): FactDraft[] => [
    {
      id: `chips.${maker}.speed`,
      label: `${CHIP_MAKER_NAMES[maker]} derived speed per chip, against the best`,
      value: ranked.get(maker)?.share ?? null,
      scale: 'percent',
      needs: noResult(maker),
    },
    reading(
      `chips.${maker}.tests`,
      `${CHIP_MAKER_NAMES[maker]} tests compared`,
      ranked.get(maker)?.tests ?? null,
      'count',
    ),
  ]);
}

function powerFacts(heats: readonly ChipContest[]): FactDraft[] {
  return [...standings(heats)].map(([maker, { share }]) => ({
    id: `chips.${maker}.efficiency`,
    label: `${CHIP_MAKER_NAMES[maker]} derived work per watt, against the best`,
    value: share,
    scale: 'percent',
  }));
}

/** The id tells the rule agent which side of the trade the company is on. */
function roleFact({ role, maker }: ChipCompany): FactDraft {
  const name = CHIP_MAKER_NAMES[maker];
  const part = { maker: 'the maker of', supplier: 'a supplier for', buyer: 'a large buyer of' }[role];
  const label = `Listed as ${part} ${name} accelerators`;
  return reading(`chips.${role}.${maker}`, label, 1, 'count', { assumed: true });
}

/** Each maker's newest assumption that is dated by the as-of time. */
function assumptionsAt(all: readonly ChipAssumption[], asOfMs: number): ChipAssumption[] {
  const dated = all
    .filter(({ date }) => Date.parse(date) <= asOfMs)
    .sort((a, b) => b.date.localeCompare(a.date));
  return CHIP_MAKERS.flatMap((maker) => dated.find((each) => each.maker === maker) ?? []);
}

function addAssumptions(sheet: FactSheet, assumptions: readonly ChipAssumption[]): void {
  for (const maker of CHIP_MAKERS) {
    const name = CHIP_MAKER_NAMES[maker];
    const assumption = assumptions.find((each) => each.maker === maker);
    if (!assumption) {
      sheet.lack(
        `${name} market share and cost`,
        say`No assumption${aside(' in Settings')} is dated by the as-of time.`,
      );
      continue;
    }
    const { date, sharePercent, costIndex } = assumption;

    sheet.add({ source: `your assumption of ${date}`, knownAtMs: Date.parse(date) }, [
      reading(`chips.${maker}.share`, `${name} market share`, sharePercent, 'percent', { assumed: true }),
      reading(`chips.${maker}.cost`, `${name} cost index`, costIndex, 'number', { assumed: true }),
    ]);
  }
}

const COLUMNS = {
  speed: 'Speed per chip, against the best',
  tests: 'Tests',
  efficiency: 'Work per watt, against the best',
  share: 'Market share (assumed)',
  cost: 'Cost index (assumed)',
};

function makersTable(facts: FactIndex, company: ChipCompany, source: string): Exhibit {
  const cells = (maker: ChipMaker): (string | null)[] =>
    Object.keys(COLUMNS).map((column) => {
      const fact = facts.get(`chips.${maker}.${column}`);
      return fact ? formatValue(fact) : null;
    });
  return {
    kind: 'table',
    title: 'AI accelerator makers',
    source,
    columns: ['Maker', ...Object.values(COLUMNS)],
    rows: CHIP_MAKERS.map((maker) => [CHIP_MAKER_NAMES[maker], ...cells(maker)]),
    ...(company.role === 'maker' && { ownRow: CHIP_MAKERS.indexOf(company.maker) }),
  };
}

/** A video test makes well under one sample a second, and must keep its digits. */
const formatFigure = (figure: number): string => (figure < 1 ? formatPrice(figure) : formatAmount(figure));

function testsTable(heats: readonly ChipContest[], source: string): Exhibit {
  return {
    kind: 'table',
    title: 'Best result of each maker, test by test',
    source,
    columns: ['Test', 'Unit', ...CHIP_MAKERS.map((maker) => CHIP_MAKER_NAMES[maker])],
    rows: heats.map(({ test, unit, best }) => [
      test,
      unit,
      ...CHIP_MAKERS.map((maker) => {
        const entry = best[maker];
        return entry ? `${formatFigure(entry.figure)} (${entry.chip})` : null;
      }),
    ]),
  };
}

export const chipsDesk: DeskWork = async ({ instrument, asOfMs }, sheet, { web, settings }) => {
  const company = settings.chips.companies.find(({ symbol }) => symbol === instrument.symbol.toUpperCase());
  if (!company || instrument.assetClass === 'crypto') {
    return doesNotApply(
      say`It speaks only on the makers of AI accelerators, their suppliers and their large buyers${aside(', as listed in Settings')}.`,
    );
  }
  const benchmark = await loadBenchmark(web, asOfMs);
  if ('missing' in benchmark) {
    sheet.lack('MLPerf results', benchmark.missing);
    return lacksData(say`${benchmark.missing} Assumptions alone make no vote.`);
  }

  const { round, knownAtMs, results, notes } = benchmark;
  const source = `derived from MLPerf Inference ${round}; not an official MLPerf result`;
  const [speed, power] = [speedHeats(results), powerHeats(results)];
  sheet.add({ source, knownAtMs }, [...speedFacts(speed), ...powerFacts(power)]);
  if (power.length === 0)
    sheet.lack('Work per watt', 'No two makers published their power in the same test.');
  sheet.lack('MLPerf Training results', 'MLCommons publishes them as logs, with no summary file to read.');
  sheet.add({ source: 'your settings', knownAtMs: asOfMs }, [roleFact(company)]);
  addAssumptions(sheet, assumptionsAt(settings.chips.assumptions, asOfMs));

  const facts = indexFacts(sheet.facts);
  return {
    ...(!facts.has(`chips.${company.maker}.speed`) && lacksData(noResult(company.maker))),
    exhibits:
      speed.length > 0 ? [makersTable(facts, company, source), testsTable([...speed, ...power], source)] : [],
    notes,
  };
};
