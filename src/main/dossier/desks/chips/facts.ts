import {
  CHIP_MAKERS,
  CHIP_MAKER_NAMES,
  type ChipAssumption,
  type ChipCompany,
  type ChipMaker,
} from '../../../../shared/settings/chips';
import { aside, say } from '../../../../shared/message';
import { standings, type Heat } from '../../../analysis/chip-race';
import type { FactDraft, FactSheet } from '../../fact-sheet';

export const noResult = (maker: ChipMaker): string =>
  `${CHIP_MAKER_NAMES[maker]} has no result in a test that a rival also ran.`;

export function speedFacts(heats: readonly Heat[]): FactDraft[] {
  const ranked = standings(heats);
  return CHIP_MAKERS.flatMap((maker): FactDraft[] => [
    {
      id: `chips.${maker}.speed`,
      label: `${CHIP_MAKER_NAMES[maker]} derived speed per chip, against the best`,
      value: ranked.get(maker)?.share ?? null,
      scale: 'percent',
      needs: noResult(maker),
    },
    {
      id: `chips.${maker}.tests`,
      label: `${CHIP_MAKER_NAMES[maker]} tests compared`,
      value: ranked.get(maker)?.tests ?? null,
      scale: 'count',
      kind: 'reading',
    },
  ]);
}

export function powerFacts(heats: readonly Heat[]): FactDraft[] {
  return [...standings(heats)].map(([maker, { share }]) => ({
    id: `chips.${maker}.efficiency`,
    label: `${CHIP_MAKER_NAMES[maker]} derived work per watt, against the best`,
    value: share,
    scale: 'percent',
  }));
}

/** The id tells the rule agent which side of the trade the company is on. */
export function roleFact({ role, maker }: ChipCompany): FactDraft {
  const name = CHIP_MAKER_NAMES[maker];
  const part = { maker: 'the maker of', supplier: 'a supplier for', buyer: 'a large buyer of' }[role];
  const label = `Listed as ${part} ${name} accelerators`;
  return { id: `chips.${role}.${maker}`, label, value: 1, scale: 'count', kind: 'reading', assumed: true };
}

/** Each maker's newest assumption that is dated by the as-of time. */
export function assumptionsAt(all: readonly ChipAssumption[], asOfMs: number): ChipAssumption[] {
  const dated = all
    .filter(({ date }) => Date.parse(date) <= asOfMs)
    .sort((a, b) => b.date.localeCompare(a.date));
  return CHIP_MAKERS.flatMap((maker) => dated.find((each) => each.maker === maker) ?? []);
}

export function addAssumptions(sheet: FactSheet, assumptions: readonly ChipAssumption[]): void {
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
    const assumed = { kind: 'reading', assumed: true } as const;
    sheet.add({ source: `your assumption of ${date}`, knownAtMs: Date.parse(date) }, [
      {
        id: `chips.${maker}.share`,
        label: `${name} market share`,
        value: sharePercent,
        scale: 'percent',
        ...assumed,
      },
      {
        id: `chips.${maker}.cost`,
        label: `${name} cost index`,
        value: costIndex,
        scale: 'number',
        ...assumed,
      },
    ]);
  }
}
