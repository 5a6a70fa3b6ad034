import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { CHIP_MAKERS, type ChipMaker } from '../../../shared/settings/chips';
import type { ChipResult } from '../../analysis/chip-race';
import { unreadableReply } from '../web/failure';

const text = z.string().trim();
/** Counts come as numbers, digits or empty strings. */
const positive = z.coerce.number().positive().nullable().catch(null);
const errors = z.coerce.number().catch(0);

const jsonRow = z
  .object({
    Category: text,
    Availability: text,
    Suite: text,
    Accelerator: text,
    Model: text,
    Scenario: text,
    Performance_Units: text,
    Performance_Result: positive,
    'a#': positive,
    Nodes: positive,
    'Total Accelerators': positive,
    Power_Result: positive,
    Power_Units: text.catch(''),
    errors,
  })
  .transform((row) => ({
    division: row.Category,
    availability: row.Availability,
    suite: row.Suite,
    errors: row.errors,
    chip: row.Accelerator,
    model: row.Model,
    scenario: row.Scenario,
    unit: row.Performance_Units,
    result: row.Performance_Result,
    // `a#` is for one node.
    accelerators: row['Total Accelerators'] ?? (row['a#'] && row.Nodes && row['a#'] * row.Nodes),
    watts: row.Power_Units === 'Watts' ? row.Power_Result : null,
  }));
type Row = z.infer<typeof jsonRow>;

const csvRow = z
  .object({
    Division: text,
    Availability: text,
    SystemType: text,
    accelerator_model_name: text,
    Model: text,
    Scenario: text,
    Units: text,
    Result: positive,
    total_accelerators: positive,
    errors,
  })
  .transform((row): Row => ({
    division: row.Division,
    availability: row.Availability,
    suite: row.SystemType,
    errors: row.errors,
    chip: row.accelerator_model_name,
    model: row.Model,
    scenario: row.Scenario,
    unit: row.Units,
    result: row.Result,
    accelerators: row.total_accelerators,
    watts: null,
  }));

const LAYOUTS = {
  'summary_results.json': { split: (body: string): unknown => JSON.parse(body), row: jsonRow },
  'summary.csv': {
    split: (body: string): unknown => parse(body, { columns: true, bom: true, skip_empty_lines: true }),
    row: csvRow,
  },
};
export type SummaryFile = keyof typeof LAYOUTS;

function comparable({
  division,
  availability,
  suite,
  errors,
  result,
  accelerators,
  ...row
}: Row): ChipResult[] {
  const maker = makerOf(row.chip);
  const counts =
    division === 'closed' && availability === 'available' && suite.includes('datacenter') && errors === 0;
  // A row in any other unit, such as watts, is no measure of speed.
  const isSpeed = /\/s$|latency/i.test(row.unit);
  return counts && isSpeed && maker && result && accelerators
    ? [{ ...row, maker, result, accelerators }]
    : [];
}

/** The rows that may be compared: closed division, on sale, data centre, and one kind of chip. */
export function readSummary(file: SummaryFile, body: string): ChipResult[] {
  const { split, row } = LAYOUTS[file];
  let rows: Row[];
  try {
    rows = z
      .array(z.unknown())
      .parse(split(body))
      .flatMap((each) => row.safeParse(each).data ?? []);
  } catch (cause) {
    throw unreadableReply(cause);
  }
  if (rows.length === 0) throw unreadableReply();
  return rows.flatMap(comparable);
}

/** The data centre lines: NVIDIA's from the H100, AMD's from the MI300, and Google's TPUs. */
const CHIP_NAMES: Record<ChipMaker, RegExp> = {
  nvidia: /\b(?:G?H[12]00|G?B[1-9]00|V?R[1-9]00)(?!\d)|\bRubin\b(?!.*R[1-9]00)/gi,
  amd: /\bMI[3-9]\d\d[A-Z]?/gi,
  google: /\bTPU/gi,
};

/** Null for an older or smaller chip, another maker's, or a system that mixes chips. */
export function makerOf(accelerator: string): ChipMaker | null {
  if (/[,+]|\band\b/i.test(accelerator)) return null;
  const named = CHIP_MAKERS.flatMap((maker) =>
    [...new Set(accelerator.toUpperCase().match(CHIP_NAMES[maker]))].map(() => maker),
  );
  return named.length === 1 ? (named[0] ?? null) : null;
}
