import type { Lookup } from '../../../shared/debate/research';
import type { Session } from '../../../shared/debate/session';
import type { Dossier } from '../../../shared/dossier/dossier';
import type { Course, Line } from '../../../shared/followup/follow-up';
import { VOTE_SIGNS, type CheckedText, type Silent } from '../../../shared/debate/statement';
import { say, textOf, type Message } from '../../../shared/message';
import { storedMessage } from '../../../shared/old-sentences';
import type { Checker } from '../../dossier/check/check-text';

/** A point, and which way it pushes: positive toward BUY or HARVEST. */
export interface Argument {
  passage: CheckedText;
  push: number;
}

/** Where a seat stood when the debate ended. */
export interface Speaker {
  seat: string;
  /** The model that spoke from it; null for a rule agent. */
  model: string | null;
  /** Null when it abstained or failed. */
  course: Course | null;
  /** Its vote and its reason, or why it has none. */
  view: Line[];
  /** Why it has no vote, which is then all of its view. */
  silence?: Message;
  /** Strongest first. */
  points: Argument[];
  /** What it named that would change its mind. */
  wrongIf: Line[];
  /** The ids of the facts of its own field. */
  field?: readonly string[] | undefined;
  /** It had nothing to go on, so no model is asked in its place. */
  abstained?: boolean;
  /** A role of the user's own. It has a prefix of its own, and sees no fact outside its field. */
  role?: { goal: string; system: string };
}

/** A finished debate on one asset or one position, in the same shape for every format. */
export interface FollowUpTopic extends Pick<Dossier, 'facts' | 'missing' | 'messages'> {
  symbol: string;
  /** The symbol again, in a harvest debate. */
  position: string | null;
  check: Checker;
  courses: readonly Course[];
  /** The chair, judge or supervisor. */
  presiding: Speaker;
  speakers: Speaker[];
  /** The devil's advocate can be asked, but its stance was assigned, so it judges no thesis. */
  devil: Speaker | null;
  /** What code decided, in its own words. */
  outcome: string[];
  /** Both are null where the format has none. */
  stop: Line[] | null;
  odds: string[] | null;
  size: Line[];
  /** In place of `size` where that has the user's amounts. */
  sizeForModels?: Line[];
  warnings: string[];
  /** The debate's own prefix, which a provider may still have cached. */
  system: string;
  /** In a debate on one asset, whose seats may look things up: the session, and the check once they have. */
  asset?: { session: Session; checkWith(lookups: readonly Lookup[]): Checker };
}

export const COURSE_SIGNS: Record<Course, number> = { ...VOTE_SIGNS, HARVEST: 1, KEEP: -1 };

export const everySeat = ({ presiding, speakers, devil }: FollowUpTopic): Speaker[] => [
  presiding,
  ...speakers,
  ...(devil ? [devil] : []),
];

export function silentSpeaker(
  { agent, model, status, reason, parts }: Pick<Silent, 'agent' | 'model' | 'status' | 'reason' | 'parts'>,
  field?: readonly string[],
): Speaker {
  const abstained = status === 'abstained';
  const silence = say`${abstained ? 'Abstained' : 'Its call failed'} in the debate. ${storedMessage(reason, parts)}`;
  const view = [textOf(silence)];
  return { seat: agent, model, course: null, view, silence, points: [], wrongIf: [], field, abstained };
}

/** Everyone's points, each seat's strongest first, so that no one seat fills a summary. */
export function pooledPoints(speakers: readonly Speaker[]): Argument[] {
  const ranked = speakers
    .flatMap(({ points }) => points.map((point, rank) => ({ point, rank })))
    .filter(({ point }) => point.passage.check !== 'contradicted')
    .sort((a, b) => a.rank - b.rank || Math.abs(b.point.push) - Math.abs(a.point.push));
  const byFacts = Map.groupBy(ranked, ({ point: { passage, push } }) =>
    [Math.sign(push), passage.facts[0] ?? passage.text].join(),
  );
  return [...byFacts.values()].flatMap(([first]) => first?.point ?? []);
}
