import type { Service } from './world';

export const MLPERF_HOST = 'raw.githubusercontent.com';

/** An invented row of the JSON layout. */
export const mlperfRow = (Accelerator: string, Performance_Result: number, more = {}) => ({
  Submitter: 'Example Servers',
  Category: 'closed',
  Availability: 'available',
  Suite: 'datacenter',
  Model: 'example-70b',
  Scenario: 'Offline',
  Accelerator,
  'a#': 8,
  Nodes: 1,
  Performance_Result,
  Performance_Units: 'Tokens/s',
  errors: 0,
  ...more,
});
type Row = ReturnType<typeof mlperfRow>;

const ROWS = [
  mlperfRow('NVIDIA B200', 80_000),
  mlperfRow('NVIDIA B200', 72_000, { Scenario: 'Server' }),
  mlperfRow('AMD Instinct MI325X', 48_000),
  mlperfRow('AMD Instinct MI325X', 43_200, { Scenario: 'Server' }),
];

function asCsv(rows: Row[]) {
  const header =
    'Organization,Availability,Division,SystemType,Model,Scenario,Result,accelerator_model_name,total_accelerators,errors,Units';
  const cells = (row: Row) => [
    row.Submitter,
    row.Availability,
    row.Category,
    row.Suite,
    row.Model,
    row.Scenario,
    row.Performance_Result,
    row.Accelerator,
    row['a#'] * row.Nodes,
    row.errors,
    row.Performance_Units,
  ];
  return [header, ...rows.map((row) => `"${cells(row).join('","')}"`), ''].join('\n');
}

/** Serves each round's rows in the layout that is asked for. A round without rows is not found. */
export const mlperfWith =
  (rowsOf: (round: string) => Row[] | undefined): Service =>
  (_world, path) => {
    const [, round, file] = /^\/mlcommons\/inference_results_(.+)\/main\/(summary.+)$/.exec(path) ?? [];
    if (!round) return undefined;
    const rows = rowsOf(round);
    if (!rows) return { status: 404, body: '404: Not Found' };
    return { body: file.endsWith('.csv') ? asCsv(rows) : rows };
  };

export const mlperf = mlperfWith(() => ROWS);
