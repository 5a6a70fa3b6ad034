import { Backtests } from '../features/backtest/backtests';
import { Backups } from '../features/backup/backups';
import { Debates } from '../features/debates/debates';
import { RunningDebates } from '../features/debates/running-debates';
import { Sessions } from '../features/debates/sessions';
import { DocumentLibrary } from '../features/documents/document-library';
import { DocumentFetcher } from '../features/documents/fetcher';
import type { Engine } from '../features/engine';
import { Exports } from '../features/export/exports';
import { FollowUps } from '../features/followup/follow-ups';
import type { Foundation } from '../features/foundation';
import { HarvestRecords } from '../features/harvest/harvest-records';
import { Harvests } from '../features/harvest/harvests';
import { Library } from '../features/library/library';
import { PaperAccounts } from '../features/paper/paper-accounts';
import { TrackRecord } from '../features/record/track-record';
import { Review } from '../features/review/review';
import { Delivery } from '../features/watch/delivery/delivery';
import { Watch } from '../features/watch/watch';
import type { Host } from '../platform/host';
import { createFoundation } from './foundation';

/** All of Rostrum, with no idea of which host it runs in. */
export interface Core extends Engine {
  paper: PaperAccounts;
  backtests: Backtests;
  watch: Watch;
  delivery: Delivery;
  library: Library;
  backups: Backups;
  review: Review;
  followUps: FollowUps;
  exports: Exports;
  /** Begins the work that goes on while a window or a server is open: scoring, monitoring and the like. */
  start(): void;
  /** Stops what is running, in a state that resumes, and closes the database. */
  close(): Promise<void>;
}

function createEngine(foundation: Foundation): Engine {
  const running = new RunningDebates(foundation);
  const documentLibrary = new DocumentLibrary(foundation);
  const fetcher = new DocumentFetcher(foundation, documentLibrary);
  const parts = {
    ...foundation,
    running,
    record: new TrackRecord(foundation),
    documentLibrary,
    fetcher,
  };
  return {
    ...parts,
    debates: new Debates(parts),
    harvests: new Harvests(parts),
    harvestRecords: new HarvestRecords(foundation.log, foundation.portfolio),
    sessions: new Sessions(foundation.log, running),
  };
}

export function createCore(host: Host): Core {
  const engine = createEngine(createFoundation(host));
  const delivery = new Delivery(engine);
  const features = {
    delivery,
    paper: new PaperAccounts(engine),
    backtests: new Backtests(engine),
    watch: new Watch(engine, delivery),
    library: new Library(engine),
    backups: new Backups(engine),
    review: new Review(engine),
    followUps: new FollowUps(engine),
    exports: new Exports(engine),
  };
  const background = [
    engine.record,
    features.paper,
    features.watch,
    features.library,
    features.backups.upkeep,
  ];
  return {
    ...engine,
    ...features,
    start: () => background.forEach((work) => work.start()),
    async close() {
      const underWay = [...background, features.backtests, features.followUps, engine.documentLibrary];
      const stopped = Promise.allSettled(underWay.map((work) => work.close()));
      engine.web.close();
      engine.portfolio.close();
      await Promise.all([stopped, engine.reader.close(), engine.running.close()]);
      engine.database.close();
    },
  };
}
