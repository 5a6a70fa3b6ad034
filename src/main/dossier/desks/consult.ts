import { RostrumError, partsOfError } from '../../../shared/errors';
import { seatName } from '../../../shared/debate/seats';
import type { SpecialistName } from '../../../shared/debate/war-room';
import { say } from '../../../shared/message';
import type { Services } from '../../sources/services';
import { SourceFailure, sentenceOf } from '../../sources/web/failure';
import { withDeadline } from '../../sources/web/sender';
import { FactSheet } from '../fact-sheet';
import { DESKS } from '.';
import { lacksData, type Findings, type Inquiry } from './desk';

/** Each source has a deadline of its own; this one bounds a chain of them. */
const DESK_DEADLINE_MS = 25_000;

export interface Consulted extends Findings {
  name: SpecialistName;
  sheet: FactSheet;
}

/** One desk's work. Only bad input from the user fails it: anything else makes the seat abstain. */
export async function consult(
  name: SpecialistName,
  inquiry: Inquiry,
  services: Services,
): Promise<Consulted> {
  const blankSheet = (): FactSheet => new FactSheet(inquiry.instrument.currency, inquiry.asOfMs);
  const sheet = blankSheet();
  const work = async (): Promise<Findings> => DESKS[name](inquiry, sheet, services);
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
    empty.lack(`${seatName(name)} data`, reason);
    return { name, sheet: empty, ...lacksData(reason) };
  }
}
