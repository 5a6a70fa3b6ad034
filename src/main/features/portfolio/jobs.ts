import type { PastImport } from '../../../shared/portfolio/views';
import { asOneHistory } from '../../portfolio/reconcile/history';
import { droppedRows } from '../../portfolio/reconcile/without-repeats';
import { undoImport } from '../../portfolio/store/imports';
import { readRecords } from '../../portfolio/store/read-records';
import { harvestBookOf } from '../harvest/harvest-book';
import { recordSales } from '../harvest/record-sales';
import { storedHolding } from './held';
import { importFiles, previewFiles } from './import-files';
import type { JobTools } from './job';
import { lotsOfFile, realisedCsvOf, realisedOf, viewOf } from './views';

/** The work that grows with the portfolio. Inputs and results are plain data, so any of it can run in a worker. */
export const PORTFOLIO_JOBS = {
  preview: previewFiles,
  import: importFiles,
  async undo(id: number, { database, beforeLongWrite }: JobTools): Promise<PastImport> {
    await beforeLongWrite();
    return undoImport(database, id);
  },
  view: viewOf,
  repeatedRows: async (_: null, { database }: JobTools): Promise<number[]> =>
    droppedRows(asOneHistory(readRecords(database)).repeats),
  realised: realisedOf,
  realisedCsv: realisedCsvOf,
  lots: lotsOfFile,
  harvestBook: harvestBookOf,
  held: storedHolding,
  recordSales,
};
