import { isDeepStrictEqual } from 'node:util';
import { workerData } from 'node:worker_threads';
import type { DataRequest, PriceFile } from '../../../shared/requests';
import { createCore, type Core } from '../../app/core';
import { savePacked } from '../../debate/sessions/candle-sets';
import { fileBars, fileListing } from '../../features/paper/files';
import { loadPrices, studyPrices, type Prices } from '../../features/prices/load-prices';
import { importSeries } from '../../features/prices/series';
import type { ReaderJobs } from '../../features/reader';
import { FilePrices } from '../../features/record/file-prices';
import { laterPrices } from '../../features/record/later-prices';
import { systemHost } from '../../platform/system-host';
import { serveJobs, type InputOf } from '../../platform/worker';
import { readNewsFile } from '../../sources/files/news-file';

type OnCore = {
  [Name in keyof ReaderJobs]: (input: InputOf<ReaderJobs, Name>, core: Core) => ReturnType<ReaderJobs[Name]>;
};

let lastFile: PriceFile | undefined;

/** A reading is remembered with the file's object, and each job brings a new copy of that. */
function sameObject(file: PriceFile): PriceFile {
  if (!lastFile || !isDeepStrictEqual(file, lastFile)) lastFile = file;
  return lastFile;
}

function loadFile(
  { request, nowMs }: { request: DataRequest; nowMs: number },
  { markets }: Core,
): Promise<Prices> {
  return loadPrices({ ...request, file: request.file && sameObject(request.file) }, markets, nowMs);
}

const JOBS: OnCore = {
  loadFile,
  studyFile: async (input, core) => studyPrices(await loadFile(input, core)),
  readNews: ({ file, symbol, span }) => readNewsFile(file, { ...span, symbol }),
  keepLaterBars: ({ file, ...debate }, { record }) => record.keepLaterBars(sameObject(file), debate),
  addPrices: ({ file, symbol }, { record }) => record.addPrices(file, symbol),
  laterPrices: ({ source, untilMs }, { markets, database }) =>
    laterPrices(source, { markets, files: new FilePrices(database) }, untilMs),
  importSeries: (files, { series, clock }) => importSeries(series, files, clock.now()),
  saveCandles: (packed, { database }) => savePacked(database, packed),
  enrol: (id, { record }) => record.enrol([id]),
  recordView: (mostListed, { record }) => record.view(mostListed),
  teach: (session, { record }) => record.teach(session),
  changeWeights: (change, { record }) => record.changeWeights(change),
  chart: (id, { sessions }) => sessions.chart(id),
  reviewChart: (id, { review }) => review.chart(id),
  aftermath: (id, { review }) => review.aftermath(id),
  compare: ({ a, b }, { review }) => review.compare(a, b),
  alterWhatIf: ({ original, request }, { followUps }) => followUps.whatIfs.alter(original, request),
  exportSession: ({ id, to, withPrivate }, { exports }) => exports.session(id, to, withPrivate),
  exportList: ({ items, withPrivate }, { exports }) => exports.list(items, withPrivate),
  importSession: (file, { exports }) => exports.import(file),
  erase: (deletedByMs, { library }) => library.bin.erase(deletedByMs),
  fileListing: ({ session, active }, core) => fileListing(core, session, active),
  fileBars: ({ asset, fromMs }, core) => fileBars(core, asset, fromMs),
  decisions: ({ id, asset }, { backtests }) => backtests.decisions(id, asset),
  openDecision: (wanted, { backtests }) => backtests.open(wanted),
};

// A core for each job, because a connection that stayed open would bar a restore.
serveJobs<Core>(JOBS, async (job) => {
  const core = createCore({ ...systemHost('terminal', true), ...workerData });
  try {
    return await job(core);
  } finally {
    await core.close();
  }
});
