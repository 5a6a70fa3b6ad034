import { Backtests } from './backtest/backtests';
import { Backups } from './backup/backups';
import { Delivery } from './delivery/delivery';
import { Library } from './library/library';
import { PaperAccounts } from './paper/paper-accounts';
import { Review } from './review/review';
import { Watch } from './watch/watch';
import { createEngine, type Engine } from './engine';
import { Exports } from './export/exports';
import { FollowUps } from './followup/follow-ups';
import { createFoundation } from './foundation';
import type { Host } from './host';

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
    features.backtests,
    features.watch,
    features.library,
    features.backups.upkeep,
  ];
  return {
    ...engine,
    ...features,
    start: () => background.forEach((work) => work.start()),
    async close() {
      const stopped = Promise.allSettled([...background, features.followUps].map((work) => work.close()));
      engine.web.close();
      engine.portfolio.close();
      await Promise.all([stopped, engine.reader.close(), engine.running.close()]);
      engine.database.close();
    },
  };
}
