import { Debates } from './debate/debates';
import type { Foundation } from './foundation';
import { HarvestRecords } from './harvest/harvest-records';
import { Harvests } from './harvest/harvests';
import { TrackRecord } from './record/track-record';
import { RunningDebates } from './debate/running-debates';
import { Sessions } from './debate/sessions';

/** What runs debates and reads them back. */
export interface Engine extends Foundation {
  record: TrackRecord;
  running: RunningDebates;
  debates: Debates;
  harvests: Harvests;
  harvestRecords: HarvestRecords;
  sessions: Sessions;
}

export function createEngine(foundation: Foundation): Engine {
  const running = new RunningDebates(foundation);
  const parts = { ...foundation, running, record: new TrackRecord(foundation) };
  return {
    ...parts,
    debates: new Debates(parts),
    harvests: new Harvests(parts),
    harvestRecords: new HarvestRecords(foundation.log, foundation.portfolio),
    sessions: new Sessions(foundation.log, running),
  };
}
