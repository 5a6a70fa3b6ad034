import type { SessionEvent, StartedEvent } from '../../../shared/debate/events';
import { modelNames } from '../../../shared/debate/seats';
import type { Answer, CheckedText, Point } from '../../../shared/debate/statement';
import type { SummaryLine } from '../../../shared/debate/verdict';
import type { FaultKind } from '../../../shared/models';
import { roleAt } from '../../../shared/roles/roster';
import { causeOf } from '../report/cause';
import { RESCORED, isPrivateFact, publicDossier } from './dossier';
import { namesIn, publicPassage, type Exposure, type PublicEvidence } from './passages';
import { publicPart, shown, type Fields } from './policy';
import { publicSeating, publicTerms } from './terms';
import { TALLY, publicVerdict } from './verdict';

const PASSAGE: Fields<CheckedText> = {
  ...shown('text', 'check', 'facts', 'badCitations'),
  marks: shown('start', 'end', 'status', 'fact', 'truth'),
};
const POINT: Fields<Point> = { ...PASSAGE, ...shown('id', 'score', 'repeats', 'contribution') };
const ANSWER: Fields<Answer> = { ...PASSAGE, ...shown('id', 'target') };
const SUMMARY_LINE: Fields<SummaryLine> = { ...PASSAGE, title: true };

/** A server's message can quote the prompt, and Rostrum's own can name an address or what was spent. */
const failureText = (fault: FaultKind | null): string =>
  `The call failed${fault ? ` (${fault.replaceAll('-', ' ')})` : ''}, and its message is withheld as private.`;

const SCORING_FAILED = `The word list's scores stand, because the model could not score the headlines. ${failureText(null)}`;

function publicEvent(
  event: SessionEvent,
  holds: boolean,
  words: (passage: CheckedText) => CheckedText,
): SessionEvent {
  const passage = (said: CheckedText): CheckedText => publicPart(words(said), PASSAGE);
  const each =
    <Said extends CheckedText>(rules: Fields<Said>) =>
    (all: Said[]): Said[] =>
      all.map((said) => publicPart({ ...said, ...words(said) }, rules));
  const [points, answers] = [each<Point>(POINT), each<Answer>(ANSWER)];
  const brief = shown('reasoning', 'convictionBar', 'sizing', 'looksAt');
  const faultOf = (said: object): string =>
    failureText('fault' in said ? (said.fault as FaultKind | null) : null);
  return publicPart(event, {
    ...shown('type', 'round'),
    dossier: publicDossier,
    terms: publicTerms,
    scoring: ({ status, note }) => ({ status, note: status === 'failed' ? SCORING_FAILED : note }),
    rescored: RESCORED,
    briefs: { bull: brief, bear: brief },
    statement: (said) =>
      publicPart(said, {
        ...shown('agent', 'model', 'status', 'vote', 'confidence', 'position', 'movedBy', 'fault'),
        thesis: passage,
        points,
        rebuttals: answers,
        concessions: answers,
        wrongIf: passage,
        confidenceReason: passage,
        reason: (reason) => (said.status === 'abstained' ? causeOf(reason) : faultOf(said)),
      }),
    judgement: shown('confidenceGap', 'positionGap', 'bothConceded', 'ending'),
    ballot: (said) =>
      publicPart(said, {
        ...shown('agent', 'model', 'status', 'vote', 'fault'),
        reason: (reason) => (typeof reason === 'string' ? faultOf(said) : passage(reason)),
      }),
    tally: TALLY,
    challenge: (said) =>
      publicPart(said, {
        ...shown('model', 'status', 'round', 'against', 'urges', 'fault'),
        thesis: passage,
        points,
        reason: () => faultOf(said),
      }),
    report: (said) =>
      publicPart(said, {
        ...shown('model', 'status'),
        summary: passage,
        dissent: passage,
        reason: () => faultOf(said),
      }),
    verdict: (verdict) => publicVerdict(verdict, holds, each<SummaryLine>(SUMMARY_LINE)),
    usage: shown('calls', 'promptTokens', 'completionTokens', 'costUsd', 'storedReplies'),
    failure: ({ fault }) => ({ message: failureText(fault), fault }),
    seating: publicSeating,
    calls: () => ({}),
  });
}

function evidenceIn({ dossier }: StartedEvent, events: readonly SessionEvent[]): PublicEvidence {
  const rescored = events.flatMap(
    (event) => (event.type === 'headlines-scored' && event.rescored?.facts) || [],
  );
  const facts = [...dossier.facts, ...rescored].filter((fact) => !isPrivateFact(fact));
  const points = events.flatMap((event) => (event.type === 'statement' ? event.statement.points : []));
  const labels = facts.flatMap(({ id, label, quoted }) => (quoted ? id : [id, label]));
  return {
    facts: new Set(facts.map(({ id }) => id)),
    names: namesIn([dossier.symbol, ...labels, ...points.map(({ id }) => id)]),
  };
}

/**
 * The log of a debate on one asset, as others may see it. Words are judged by what their writer could have read.
 * Every model is shown the holding. A model in a role is shown its goal, which can be retold in any words, by that
 * model and by whoever hears it. Rule agents read neither, but they quote the others.
 */
export function publicAssetEvents(started: StartedEvent, events: readonly SessionEvent[]): SessionEvent[] {
  const { dossier, terms } = started;
  const holds = terms.held !== null || dossier.facts.some(isPrivateFact);
  const evidence = evidenceIn(started, events);
  let hasModels = modelNames(terms.seating).length > 0;
  let isGoalHeard = false;
  const exposureOf = (event: SessionEvent): Exposure => {
    if (event.type === 'rules-verdict') return 'none';
    hasModels ||= event.type === 'resumed' && modelNames(event.seating).length > 0;
    const said = event.type === 'statement' ? event.statement : null;
    const hasReadGoal = said?.status === 'spoke' && said.model !== null && !!roleAt(said.agent, terms.roster);
    const hearsNobody = event.type === 'statement' && event.round === 1 && terms.turns === 'simultaneous';
    isGoalHeard ||= hasReadGoal;
    if (hasReadGoal || (isGoalHeard && !hearsNobody)) return 'words';
    return holds && hasModels && !(hearsNobody && said?.model === null) ? 'figures' : 'none';
  };
  return events.map((event) => {
    const exposure = exposureOf(event);
    return publicEvent(event, holds, (passage) => publicPassage(passage, exposure, evidence));
  });
}
