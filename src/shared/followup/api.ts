import { oc, type } from '@orpc/contract';
import type { Seating } from '../debate/seats';
import type { SessionSummary } from '../debate/session-views';
import type { Dossier, Fact } from '../dossier/dossier';
import type { Estimate } from '../models';
import type { Course, FollowUp } from './follow-up';
import { bySessionSchema, questionSchema, thesisSchema, whatIfSchema } from './requests';

/** What can be asked about: the session's asset, or one position of a harvest debate. */
export interface Topic extends Pick<Dossier, 'facts' | 'missing' | 'messages'> {
  position: string | null;
  /** The one who presides comes first. `suggested` are questions that its rule agent can answer. */
  seats: { seat: string; suggested: string[] }[];
}

export interface Changeable {
  facts: Fact[];
  /** By seat. */
  weights: Record<string, number>;
}

export interface FollowUpView {
  topics: Topic[];
  courses: Course[];
  /** The voices of the debate. */
  seating: Seating;
  followUps: FollowUp[];
  whatIfs: SessionSummary[];
  /** What a what-if can change, or why there can be none. */
  changeable: Changeable | { refused: string };
}

export const followupContract = {
  view: oc.input(bySessionSchema).output(type<FollowUpView>()),
  ask: oc.input(questionSchema).output(type<FollowUp>()),
  thesis: oc.input(thesisSchema).output(type<FollowUp>()),
  /** Null when no model would speak. */
  estimateWhatIf: oc.input(whatIfSchema).output(type<Estimate | null>()),
  /** Returns the new session's id at once; its debate goes on by itself. */
  whatIf: oc.input(whatIfSchema).output(type<{ id: string }>()),
};
