import type { Price, ProviderId } from '../../../shared/models';

type Row = [model: string, input: string, output: string];

function dated(provider: ProviderId, asOf: string, rows: Row[]): Price[] {
  return rows.map(([model, input, output]) => ({ provider, model, input, output, asOf }));
}

/** Standard list prices in US dollars per million tokens. docs/providers.md names the sources. */
export const BUILT_IN_PRICES: readonly Price[] = [
  ...dated('openai', '2026-11-05', [
    ['gpt-5.5', '5', '30'],
    ['gpt-5', '1.25', '10'],
    ['gpt-5-mini', '0.25', '2'],
    ['gpt-5-nano', '0.05', '0.4'],
    ['gpt-4.1', '2', '8'],
    ['gpt-4o-mini', '0.15', '0.6'],
    ['o3', '2', '8'],
  ]),
];
