import type { StoredSession, AnySession } from '../../debate/any-session';
import { modelNames, seatName, voiceName } from '../../debate/seats';
import { RULE_FIELDS, type RuleName } from '../../settings/rules';
import type { Cause, Swing, StanceHistory, StanceHistories } from '../analysis/stances';
import type { ComparedEvidence } from '../comparison/facts';
import type { Described, LastWords } from '../comparison/rows';

export type Explanation = Pick<Swing, 'kind' | 'said'> & { cause: Cause | null };

export const UNEXPLAINED: Explanation = { kind: 'vote', cause: null, said: null };

/** What a session decided on one symbol, and on which facts. An audit file has no `grounds`. */
export interface Subject {
  decision: string;
  words: LastWords;
  grounds: ComparedEvidence | null;
}

/** How one kind of session is read for analysis and comparison. */
export interface ReviewKind<Kind extends StoredSession> {
  title(session: Kind): string;
  /** What the session was about and what it came to. */
  outline(session: Kind): Described;
  terms(session: Kind): Described;
  /** Seats and rounds are those of the log, whatever they are. */
  courses(session: Kind): StanceHistories;
  /** What a seat conceded in the round at `index`, or why its vote moved there. */
  explain(session: Kind, course: StanceHistory, index: number, hasMoved: boolean): Explanation[];
  /** By symbol. */
  subjects(session: Kind): Map<string, Subject>;
}

export const listOf = (words: readonly string[] = []): string => words.toSorted().join(', ') || 'none';

/** The terms that debates of every format have. Of the thresholds, only those in `rules` play a part in this one. */
export function commonTerms({ terms }: AnySession, rules: readonly RuleName[]): Record<string, string> {
  const { seating, maxRounds, turns, language, devil } = terms;
  const thresholds = rules.map((name) => {
    const { group, label } = RULE_FIELDS[name];
    return [`${group}: ${label}`, String(terms.rules[name])];
  });
  const voices = Object.entries(seating).map(([seat, choice]) => [
    `Voice: ${seatName(seat)}`,
    voiceName(choice?.model ?? null),
  ]);
  return {
    Models: listOf(modelNames(seating)),
    'Most rounds': String(maxRounds),
    Turns: turns,
    "Devil's advocate": devil ? 'yes' : 'no',
    Language: language,
    ...Object.fromEntries([...voices, ...thresholds]),
  };
}
