import type { Abstention, Caution, Exhibit, Profile } from '../../../shared/dossier/desk';
import type { FactIndex } from '../../../shared/dossier/dossier';
import type { Instrument, Origin } from '../../../shared/market';
import type { News } from '../../../shared/dossier/news';
import type { UserFile } from '../../../shared/requests';
import type { Rules } from '../../../shared/settings/rules';
import type { Message } from '../../../shared/message';
import type { StudyAt } from '../../analysis/study';
import type { FileHeadlines, NewsSpan } from '../../sources/files/news-file';
import type { Services } from '../../sources/services';
import type { FactSheet } from '../fact-sheet';

/** What every desk is asked about. */
export interface DeskRequest {
  instrument: Instrument;
  origin: Origin;
  asOfMs: number;
  horizonDays: number;
  rules: Rules;
  bars: StudyAt;
  /** Null when the prices are coarser than days. */
  daily: StudyAt | null;
  /** The facts that come from the prices alone. */
  priceFacts: FactIndex;
  /** The facts from beyond the prices that every debate has, such as Fear & Greed. */
  contextFacts(): Promise<FactIndex>;
  /** Loaded once, for whoever asks. It never fails. */
  profile(): Promise<Profile>;
  newsFile: UserFile | undefined;
  /** Reads that file for a caller that has it open already, or that has a worker for it. Null leaves it to the desk. */
  readNews?: ((span: NewsSpan) => FileHeadlines | Promise<FileHeadlines> | null) | undefined;
  /** False for a preview or an estimate, which must not use a source that charges. */
  maySpend: boolean;
  /** Nobody will look at the exhibits, so costly ones may be left out. */
  factsOnly?: boolean | undefined;
  /** Only the votes of rule agents matter, so a source whose facts carry no weight with them is not asked. */
  forRules?: boolean | undefined;
}

export interface DeskResult {
  /** Leave it out to speak. A desk that added no fact abstains anyway, with the reasons on its sheet. */
  abstains?: Omit<Abstention, 'reason'> & { reason: Message };
  /** The ids of facts from outside its sheet that the seat also works from. Absent ones are dropped. */
  borrows?: string[];
  /** The borrowed facts are enough for a vote. */
  speaksOnBorrowed?: boolean;
  exhibits?: Exhibit[];
  cautions?: Caution[];
  /** What the user should know about the data: rows skipped, an old copy used. */
  notes?: Message[];
  /** The headlines behind the news facts, for a model to score. */
  news?: News;
}

/** Writes one specialist's facts, and the reason for each missing one, on a sheet of its own. */
export type DeskWork = (
  request: DeskRequest,
  sheet: FactSheet,
  services: Services,
) => DeskResult | Promise<DeskResult>;

/** A desk that reads nothing but the candles, so it can be run on any past bar. */
export type PriceDeskWork = (request: PriceDeskRequest, sheet: FactSheet) => DeskResult;

export type PriceDeskRequest = Pick<
  DeskRequest,
  'instrument' | 'origin' | 'asOfMs' | 'horizonDays' | 'rules' | 'bars' | 'daily' | 'priceFacts' | 'factsOnly'
>;

export const lacksData = (reason: Message): DeskResult => ({ abstains: { reason, relevant: true } });

export const doesNotApply = (reason: Message): DeskResult => ({ abstains: { reason, relevant: false } });
