import type { Debates } from './debates/debates';
import type { RunningDebates } from './debates/running-debates';
import type { Sessions } from './debates/sessions';
import type { DocumentLibrary } from './documents/document-library';
import type { DocumentFetcher } from './documents/fetcher';
import type { Foundation } from './foundation';
import type { HarvestRecords } from './harvest/harvest-records';
import type { Harvests } from './harvest/harvests';
import type { TrackRecord } from './record/track-record';

/** What runs debates and reads them back. */
export interface Engine extends Foundation {
  record: TrackRecord;
  documentLibrary: DocumentLibrary;
  fetcher: DocumentFetcher;
  running: RunningDebates;
  debates: Debates;
  harvests: Harvests;
  harvestRecords: HarvestRecords;
  sessions: Sessions;
}
