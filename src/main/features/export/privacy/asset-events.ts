import type { SessionEvent, StartedEvent, Terms } from '../../../../shared/debate/events';
import type { Answer, CheckedText, Point } from '../../../../shared/debate/statement';
import type { SummaryLine } from '../../../../shared/debate/verdict';
import { describeChairFailure } from '../../../../shared/debate/war-room';
import { hasOwnDocuments } from '../../../../shared/documents/document';
import { isPositionFact, isPositionGap } from '../../../../shared/dossier/position';
import type { Dossier } from '../../../../shared/dossier/dossier';
import { WITHHELD } from '../../../../shared/export/withheld';
import { inReport } from '../../../../shared/message';
import type { FaultKind, ModelChoice } from '../../../../shared/models';
import { storedMessage } from '../../../../shared/old-sentences';
import { roleAt } from '../../../../shared/roles/roster';
import { answerOnTrading } from '../../../debate/memo/rule-answer';
import { plainPassage } from '../../../debate/transcript';
import { isPrivateQuote, publicExcerpts, publicQuotes } from './documents';
import { BASE_RATE, publicDossier, publicFacts, rescoredFields } from './dossier';
import { publicMemo, type Sight } from './memo';
import { eachValue, omitted, publicPart, shown, type Fields } from './policy';
import { TALLY, publicVerdict } from './verdict';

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
  // `sightOf` has judged them.
  quotes: (quotes) => quotes,
};

/**
 * A passage is given whole or not at all, since a secret can be retold in any words and any language. `isExposed`
 * tells whether its writer could have read one.
 */
function sightOf(dossier: Dossier, isExposed: boolean, factIds: ReadonlySet<string>): Sight {
  const seen: Sight['seen'] = (said) => {
    const { facts, marks, quotes } = said;
    const cited = [...facts, ...marks.flatMap(({ fact }) => fact ?? [])];
    const isPrivate =
      cited.some((id) => !factIds.has(id)) || quotes?.some((quote) => isPrivateQuote(dossier, quote));
    return isExposed || isPrivate
      ? null
      : publicPart({ ...said, quotes: quotes && publicQuotes(dossier, quotes) }, PASSAGE);
  };
  const withheld = ({ facts }: CheckedText): CheckedText => ({
    ...plainPassage(WITHHELD),
    facts: facts.filter((id) => factIds.has(id)),
  });
  return { isExposed, seen, passage: (said) => seen(said) ?? withheld(said) };
}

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
  /** For a verdict that was reached after the chair's call had failed, what is said of that. */
  chairFailure: string | null;
}

function publicEvent(
  event: SessionEvent,
  { dossier, holds, chairFailure }: Secrets,
  sight: Sight,
): SessionEvent {
  const { passage, isExposed } = sight;
  const each =
    <Said extends CheckedText>(rules: Fields<Said>) =>
    (all: Said[]): Said[] =>
      all.map((said) => publicPart<Said>({ ...said, quotes: undefined, ...passage(said) }, rules));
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
        calls: (calls) => (isExposed ? [] : calls.map((call) => publicPart(call, shown('tool', 'input')))),
        lookups: omitted,
        findings: (findings) => findings.map(passage),
        reason: () => faultOf(said),
        parts: omitted,
      }),
    lookups: isExposed
      ? () => []
      : {
          ...shown('tool', 'input', 'note'),
          excerpts: (all) => publicExcerpts(dossier, all),
          facts: publicFacts,
        },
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
        ...shown('model', 'status', 'fault'),
        summary: passage,
        memo: (memo) => publicMemo(memo, sight),
        dissent: passage,
        reason: () => faultOf(said),
      }),
    verdict: (verdict) =>
      publicVerdict(
        verdict,
        { holds, chairFailure },
        {
          summary: each<SummaryLine>(SUMMARY_LINE),
          // The rule agent's answer to the user's question gives way to its answer on whether to trade.
          memo: (memo) => publicMemo(memo, sight, memo.model === null ? answerOnTrading(verdict) : undefined),
        },
      ),
    usage: shown('calls', 'promptTokens', 'completionTokens', 'costUsd', 'storedReplies'),
    failure: ({ fault }) => ({ message: failureText(fault), fault }),
    seating: publicSeating,
    calls: () => ({}),
  });
}

function publicFactIds(
  { dossier }: StartedEvent,
  events: readonly SessionEvent[],
  isResearchPrivate: boolean,
): Set<string> {
  const rescored = events.flatMap(
    (event) => (event.type === 'headlines-scored' && event.rescored?.facts) || [],
  );
  const lookedUp = events
    .flatMap((event) => (event.type === 'looked-up' ? event.lookups : []))
    .flatMap(({ facts }) => facts);
  // A researcher who knew a secret may have looked it up, so those facts are not passed on.
  const given = isResearchPrivate ? [] : lookedUp;
  const gathered = dossier.facts.filter((fact) => !fact.lookedUp);
  return new Set(
    [...gathered, ...rescored, ...given].filter((fact) => !isPositionFact(fact)).map(({ id }) => id),
  );
}

function spokenIn(event: SessionEvent): { model: string | null; status: string } | null {
  if (event.type === 'statement') return event.statement;
  if (event.type === 'ballot') return event.ballot;
  if (event.type === 'challenged') return event.challenge;
  return event.type === 'chaired' ? event.report : null;
}

/**
 * The log of a debate on one asset, as others may see it. Words are judged by what their writer could have read.
 * Every model is shown the holding, the question and the user's own documents, and a model in a role is shown its
 * goal. Each can be retold in any words, by that model and by whoever hears it. Rule agents retell none of them
 * without citing it, but they quote the others. Researchers of either voice search the documents for the question.
 */
export function publicAssetEvents(started: StartedEvent, events: readonly SessionEvent[]): SessionEvent[] {
  const { dossier, terms } = started;
  const holds =
    terms.held !== null || dossier.facts.some(isPositionFact) || dossier.missing.some(isPositionGap);
  const isSearchPrivate = dossier.question !== undefined || hasOwnDocuments(dossier);
  const hasSecret = holds || isSearchPrivate;
  const isResearchPrivate =
    isSearchPrivate ||
    (holds && events.some((event) => event.type === 'researched' && event.step.model !== null));
  const facts = publicFactIds(started, events, isResearchPrivate);
  const chair = events.findLast((event) => event.type === 'chaired')?.report;
  let isSecretHeard = false;
  const isExposed = (event: SessionEvent): boolean => {
    if (event.type === 'rules-verdict') return false;
    if (event.type === 'researched' || event.type === 'looked-up') return isResearchPrivate;
    const said = spokenIn(event);
    const isModel = !!said?.model && !['failed', 'abstained'].includes(said.status);
    const isRole = event.type === 'statement' && !!roleAt(event.statement.agent, terms.roster);
    const hasReadSecret = isModel && (hasSecret || isRole);
    const hearsNobody = event.type === 'statement' && event.round === 1 && terms.turns === 'simultaneous';
    isSecretHeard ||= hasReadSecret;
    return hasReadSecret || (isSecretHeard && !hearsNobody);
  };
  return events.map((event) => {
    const exposed = isExposed(event);
    const chairFailure =
      event.type === 'verdict' && chair?.status === 'failed'
        ? describeChairFailure(event.verdict, chair)
        : null;
    return publicEvent(event, { dossier, holds, chairFailure }, sightOf(dossier, exposed, facts));
  });
}
