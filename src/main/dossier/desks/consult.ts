import { seatName } from '../../../shared/debate/seats';
import type { SpecialistName } from '../../../shared/debate/war-room';
import { RostrumError, partsOfError } from '../../../shared/errors';
import { say } from '../../../shared/message';
import type { Services } from '../../sources/services';
import { SourceFailure, sentenceOf } from '../../sources/web/failure';
import { withDeadline } from '../../sources/web/sender';
import { FactSheet } from '../fact-sheet';
import { analystDesk } from './analyst';
import { chipsDesk } from './chips';
import { lacksData, type DeskWork, type DeskResult, type DeskRequest } from './desk';
import { institutionalDesk } from './institutional';
import { macroDesk } from './macro';
import { newsDesk } from './news';
import { riskDesk } from './risk';
import { sentimentDesk } from './sentiment';
import { traderDesk } from './trader';

const DESKS: Record<SpecialistName, DeskWork> = {
  risk: riskDesk,
  trader: traderDesk,
  analyst: analystDesk,
  chips: chipsDesk,
  news: newsDesk,
  macro: macroDesk,
  institutional: institutionalDesk,
  sentiment: sentimentDesk,
};

/** Each source has a deadline of its own; this one bounds a chain of them. */
const DESK_DEADLINE_MS = 25_000;

export interface ConsultedDesk extends DeskResult {
  name: SpecialistName;
  sheet: FactSheet;
}

/** The name of the gap that a desk leaves when it fails as a whole. */
export const deskGap = (name: SpecialistName): string => `${seatName(name)} data`;

/** One desk's work. Only bad input from the user fails it: anything else makes the seat abstain. */
export async function consult(
  name: SpecialistName,
  request: DeskRequest,
  services: Services,
): Promise<ConsultedDesk> {
  const blankSheet = (): FactSheet => new FactSheet(request.instrument.currency, request.asOfMs);
  const sheet = blankSheet();
  const work = async (): Promise<DeskResult> => DESKS[name](request, sheet, services);
  try {
    const { offline, clock } = services.web;
    return { name, sheet, ...(await (offline ? work() : withDeadline(clock, DESK_DEADLINE_MS, work()))) };
  } catch (error) {
    if (error instanceof RostrumError && error.kind === 'bad-input') throw error;
    if (!(error instanceof Error)) throw error;
    const reason =
      error instanceof SourceFailure
        ? sentenceOf('Its source', error)
        : say`Its data could not be used: ${partsOfError(error)}`;
    const empty = blankSheet();
    empty.lack(deskGap(name), reason);
    return { name, sheet: empty, ...lacksData(reason) };
  }
}
