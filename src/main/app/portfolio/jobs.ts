import type { PastImport } from '../../../shared/portfolio/views';
import { asOneHistory } from '../../portfolio/reconcile/history';
import { droppedRows } from '../../portfolio/reconcile/without-repeats';
import { undoImport } from '../../portfolio/store/imports';
import { readRecords } from '../../portfolio/store/read-records';
import { harvestBookOf } from './harvest-book';
import { quantityHeld } from './held';
import { importFiles, previewFiles } from './import-files';
import type { JobTools } from './job';
import { recordSales } from './record-sales';
import { lotsOfFile, realisedCsvOf, realisedOf, viewOf } from './views';

/** The work that grows with the portfolio. Inputs and results are plain data, so any of it can run in a worker. */
const JOBS = {
  preview: previewFiles,
  import: importFiles,
  undo: async (id: number, { database }: JobTools): Promise<PastImport> => undoImport(database, id),
  view: viewOf,
  repeatedRows: async (_: null, { database }: JobTools): Promise<number[]> =>
    droppedRows(asOneHistory(readRecords(database)).repeats),
  realised: realisedOf,
  realisedCsv: realisedCsvOf,
  lots: lotsOfFile,
  harvestBook: harvestBookOf,
  held: quantityHeld,
  recordSales,
};

export type JobName = keyof typeof JOBS;
export type InputOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type ResultOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export function runJob<Name extends JobName>(
  name: Name,
  input: InputOf<Name>,
  tools: JobTools,
): Promise<ResultOf<Name>> {
  return JOBS[name](input as never, tools) as Promise<ResultOf<Name>>;
}
