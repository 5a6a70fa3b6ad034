import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, it } from 'vitest';
import type { Switch } from '../../src/shared/backtest/switches';
import { measure } from './measure';
import { DEFAULT_PAIRINGS, openRuns, type Pairing } from './runs';
import {
  aimsTable,
  callsTable,
  chancesTable,
  moneyTable,
  rangeTable,
  regimeLines,
  seatsTable,
  switchesTable,
} from './tables';
import type { Switched, Tested } from './tables';

const PAGE = join(import.meta.dirname, '../../docs/results.md');
const SWITCHES: Record<Pairing['format'], Switch[]> = {
  'bull-bear': ['regime', 'learning', 'rounds', 'constitution'],
  'war-room': ['learning', 'rounds', 'constitution'],
};

it('writes the figures of docs/results.md', async () => {
  const run = openRuns();
  function tested(pairing: Pairing): Tested {
    const late = run('late', pairing);
    const on = measure(late);
    expect(on.performance).toEqual(late.report.performance);
    return { ...late, on };
  }
  function switched(pairing: Pairing): Switched {
    const off = SWITCHES[pairing.format].map(
      (part) => [part, measure(run('sparse', pairing, part))] as const,
    );
    return { ...pairing, control: measure(run('sparse', pairing)), off: new Map(off) };
  }
  const usual = DEFAULT_PAIRINGS.map(tested);
  const runs = usual.flatMap((one) => [
    one,
    ...(one.group === 'unseen stocks'
      ? [tested({ group: one.group, format: one.format, variant: 'prices only' })]
      : []),
    tested({ group: one.group, format: one.format === 'war-room' ? 'bull-bear' : 'war-room' }),
    tested({ group: one.group, format: one.format, variant: 'textbook' }),
  ]);
  const switches = DEFAULT_PAIRINGS.filter(({ group }) => group !== 'unseen stocks').map(switched);
  const parts = {
    range: rangeTable(usual),
    chances: chancesTable(runs),
    calls: callsTable(runs),
    money: moneyTable(runs),
    aims: aimsTable(usual),
    switches: switchesTable(switches),
    regime: regimeLines(switches),
    seats: seatsTable(runs.filter(({ variant }) => !variant)),
  };

  let page = readFileSync(PAGE, 'utf8');
  for (const [name, text] of Object.entries(parts)) {
    const slot = new RegExp(`(?<=<!-- ${name} -->).*?(?=<!-- end -->)`, 's');
    expect(page).toMatch(slot);
    page = page.replace(slot, () => `\n\n${text}\n\n`);
  }
  writeFileSync(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
});
