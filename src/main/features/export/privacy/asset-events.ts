import type { SessionEvent, StartedEvent, Terms } from '../../../../shared/debate/events';
import type { Answer, CheckedText, Point } from '../../../../shared/debate/statement';
import type { SummaryLine } from '../../../../shared/debate/verdict';
import type { Dossier } from '../../../../shared/dossier/dossier';
import { WITHHELD } from '../../../../shared/export/withheld';
import { inReport } from '../../../../shared/message';
import type { FaultKind, ModelChoice } from '../../../../shared/models';
import { storedMessage } from '../../../../shared/old-sentences';
import { roleAt } from '../../../../shared/roles/roster';
import { BASE_RATE, isPrivateFact, publicDossier, rescoredFields } from './dossier';
import { eachValue, omitted, publicPart, shown, type Fields } from './policy';
import { TALLY, publicVerdict } from './verdict';

/**
 * A passage is given whole or not at all, since a secret can be retold in any words and any language. `isExposed`
 * tells whether its writer could have read one.
 */
function publicPassage(
  passage: CheckedText,
  isExposed: boolean,
  publicFacts: ReadonlySet<string>,
): CheckedText {
  const cited = [...passage.facts, ...passage.marks.flatMap(({ fact }) => fact ?? [])];
  if (!isExposed && cited.every((id) => publicFacts.has(id))) return passage;
  const facts = passage.facts.filter((id) => publicFacts.has(id));
  return { text: WITHHELD, check: 'no-figure', marks: [], facts, badCitations: [] };
}

const publicSeating = eachValue<ModelChoice | null>({
  ...shown('provider', 'model'),
  baseUrl: () => null,
});

function publicTerms(terms: Terms): Terms {
  const seen = publicPart(terms, {
    ...shown('format', 'maxRounds', 'turns', 'depth', 'horizonDays', 'language', 'startedBy', 'onSleeve'),
    ...shown('oldPrices', 'off', 'blind', 'devil', 'withheld'),
    seating: publicSeating,
    calls: () => ({}),
    // Thresholds and percentages, without which the votes could not be followed.
    rules: (rules) => rules,
    account: { ...shown('currency', 'allowShorts'), capital: () => null },
    held: () => null,
    holding: omitted,
    exchangeRate: omitted,
    sample: shown('group', 'index', 'count'),
    learned: {
      weights: shown('agent', 'model', 'base', 'weight', 'right', 'count'),
      lessons: shown('asOf', 'action', 'result', 'fact', 'text'),
      kelly: shown('count', 'winRate', 'meanWin', 'meanLoss', 'size'),
      kellyIsCap: true,
      edges: shown('kind', 'action', 'count', 'right', 'worth', 'edge'),
    },
    roster: {
      ...shown('name', 'specialists'),
      roles: { ...shown('name', 'leaning', 'sees', 'model', 'weight'), goal: () => WITHHELD },
    },
    hypothetical: shown('of', 'changes'),
  });
  return { ...seen, withheld: true };
}

const PASSAGE: Fields<CheckedText> = {
  ...shown('text', 'check', 'facts', 'badCitations'),
  marks: shown('start', 'end', 'status', 'fact', 'truth', 'quote', 'formula'),
  baseRate: BASE_RATE,
  quotes: omitted,
};
const POINT: Fields<Point> = { ...PASSAGE, ...shown('id', 'score', 'repeats', 'contribution') };
const ANSWER: Fields<Answer> = { ...PASSAGE, ...shown('id', 'target') };
const SUMMARY_LINE: Fields<SummaryLine> = { ...PASSAGE, title: true };

/** A server's message can quote the prompt, and Rostrum's own can name an address or what was spent. */
const failureText = (fault: FaultKind | null): string =>
  `The call failed${fault ? ` (${fault.replaceAll('-', ' ')})` : ''}, and its message is withheld as private.`;

const SCORING_FAILED = `The word list's scores stand, because the model could not score the headlines. ${failureText(null)}`;

interface Secrets {
  dossier: Dossier;
  /** The debate was given a holding. */
  holds: boolean;
  /** The event is a verdict that was reached after the chair's call had failed. */
  chairFailed: boolean;
}

function publicEvent(
  event: SessionEvent,
  { dossier, holds, chairFailed }: Secrets,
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
    ...shown('type', 'round', 'agent'),
    dossier: publicDossier,
    terms: publicTerms,
    scoring: ({ status, note }) => ({ status, note: status === 'failed' ? SCORING_FAILED : note }),
    rescored: rescoredFields(dossier),
    step: (said) =>
      publicPart(said, {
        ...shown('agent', 'model', 'round', 'status', 'fault'),
        // What a researcher asks can retell the question or the holding.
        calls: () => [],
        lookups: omitted,
        findings: (findings) => findings.map(passage),
        reason: () => faultOf(said),
        parts: omitted,
      }),
    lookups: () => [],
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
        reason: (reason) =>
          said.status === 'abstained' ? inReport(storedMessage(reason, said.parts)) : faultOf(said),
        parts: omitted,
      }),
    judgement: shown('confidenceGap', 'positionGap', 'bothConceded', 'ending'),
    ballot: (said) =>
      publicPart(said, {
        ...shown('agent', 'model', 'status', 'vote', 'fault'),
        reason: (reason) => (typeof reason === 'string' ? faultOf(said) : passage(reason)),
        parts: omitted,
      }),
    tally: TALLY,
    challenge: (said) =>
      publicPart(said, {
        ...shown('model', 'status', 'round', 'against', 'urges', 'fault'),
        thesis: passage,
        points,
        reason: () => faultOf(said),
        parts: omitted,
      }),
    report: (said) =>
      publicPart(said, {
        ...shown('model', 'status'),
        summary: passage,
        dissent: passage,
        reason: () => faultOf(said),
      }),
    verdict: (verdict) => publicVerdict(verdict, { holds, chairFailed }, each<SummaryLine>(SUMMARY_LINE)),
    usage: shown('calls', 'promptTokens', 'completionTokens', 'costUsd', 'storedReplies'),
    failure: ({ fault }) => ({ message: failureText(fault), fault }),
    seating: publicSeating,
    calls: () => ({}),
  });
}

function publicFactIds({ dossier }: StartedEvent, events: readonly SessionEvent[]): Set<string> {
  const rescored = events.flatMap(
    (event) => (event.type === 'headlines-scored' && event.rescored?.facts) || [],
  );
  return new Set([...dossier.facts, ...rescored].filter((fact) => !isPrivateFact(fact)).map(({ id }) => id));
}

function spokenIn(event: SessionEvent): { model: string | null; status: string } | null {
  if (event.type === 'statement') return event.statement;
  if (event.type === 'researched') return event.step;
  if (event.type === 'ballot') return event.ballot;
  if (event.type === 'challenged') return event.challenge;
  return event.type === 'chaired' ? event.report : null;
}

/**
 * The log of a debate on one asset, as others may see it. Words are judged by what their writer could have read.
 * Every model is shown the holding, and a model in a role is shown its goal. Either can be retold in any words, by
 * that model and by whoever hears it. Rule agents read neither, but they quote the others.
 */
export function publicAssetEvents(started: StartedEvent, events: readonly SessionEvent[]): SessionEvent[] {
  const { dossier, terms } = started;
  const holds = terms.held !== null || dossier.facts.some(isPrivateFact);
  const facts = publicFactIds(started, events);
  const chair = events.findLast((event) => event.type === 'chaired')?.report;
  let isSecretHeard = false;
  const isExposed = (event: SessionEvent): boolean => {
    if (event.type === 'rules-verdict') return false;
    const said = spokenIn(event);
    const isModel = !!said?.model && !['failed', 'abstained'].includes(said.status);
    const isRole = event.type === 'statement' && !!roleAt(event.statement.agent, terms.roster);
    const hasReadSecret = isModel && (holds || isRole);
    const hearsNobody = event.type === 'statement' && event.round === 1 && terms.turns === 'simultaneous';
    isSecretHeard ||= hasReadSecret;
    return hasReadSecret || (isSecretHeard && !hearsNobody);
  };
  return events.map((event) => {
    const exposed = isExposed(event);
    const chairFailed = event.type === 'verdict' && chair?.status === 'failed';
    return publicEvent(event, { dossier, holds, chairFailed }, (passage) =>
      publicPassage(passage, exposed, facts),
    );
  });
}
