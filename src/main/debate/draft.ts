import type { Action } from '../../shared/debate/statement';
import type { BaseRate } from '../../shared/dossier/base-rate';

/** Text with the ids of the facts that it rests on. */
export interface Cited {
  text: string;
  facts: string[];
  /** Only a rule's reading has one. */
  baseRate?: BaseRate;
}

export interface PointDraft extends Cited {
  /** Why the claim matters; empty when the speaker did not say. */
  why: string;
  contribution?: number;
}

export interface AnswerDraft extends Cited {
  /** The id of the opponent's point, as the speaker gave it. */
  target: string;
}

/** A statement as either voice makes it, before the figure check. */
export interface StatementDraft {
  thesis: string;
  points: PointDraft[];
  rebuttals: AnswerDraft[];
  concessions: AnswerDraft[];
  wrongIf: Cited;
  confidence: number;
  confidenceReason: string;
  position: number;
}

/** A specialist's statement, before the figure check. */
export interface VoteDraft {
  vote: Action;
  confidence: number;
  thesis: string;
  points: PointDraft[];
  /** The id of the point that changed the vote, as the speaker gave it. */
  movedBy: string | null;
}
