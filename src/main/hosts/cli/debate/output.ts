import { SIDES, describeBrief, describeJudgement } from '../../../../shared/debate/bull-bear';
import type { Failure, SessionEvent, Terms } from '../../../../shared/debate/events';
import { memoPassages, numberQuotations } from '../../../../shared/debate/memo-layout';
import { seatName } from '../../../../shared/debate/seats';
import type { Round, Session } from '../../../../shared/debate/session';
import { describeStability, type Stability } from '../../../../shared/debate/session-views';
import { isSilent, type Statement } from '../../../../shared/debate/statement';
import type { Verdict } from '../../../../shared/debate/verdict';
import { layOutVerdict } from '../../../../shared/debate/verdict-layout';
import { describeTally } from '../../../../shared/debate/war-room';
import type { Dossier } from '../../../../shared/dossier/dossier';
import { describeOrigin } from '../../../../shared/dossier/wording';
import { describeUsage } from '../../../../shared/model-wording';
import { votingSeats } from '../../../../shared/roles/roster';
import { TEXTBOOK_NOTICE, isTextbook } from '../../../../shared/settings/rules';
import { researchEvents } from '../../../debate/research/events';
import {
  ballotLine,
  challengeCards,
  silenceLine,
  statementCard,
} from '../../../features/export/report/asset-debate';
import { assetTitle, dataNotesOf, regimeOf } from '../../../features/export/report/asset-report';
import {
  callouts,
  cards,
  headed,
  list,
  minuteOf,
  muted,
  paragraph,
  strong,
  subheading,
  toneOf,
} from '../../../features/export/report/blocks';
import { assetEvidence, formulaList, type Evidence } from '../../../features/export/report/evidence';
import { constitutionBlocks, verdictBlocks, workingBlocks } from '../../../features/export/report/verdict';
import { labelled, unwrapped, type Output } from '../render';
import { lookupsOutput, researchOutput } from './research-output';

function tallyLead(round: number, isChallenged = false): string {
  if (round === 1) return 'Opening tally: ';
  return isChallenged ? `Round ${round} tally: ` : 'Final tally: ';
}

export function dossierHeading(dossier: Dossier): Output {
  return [
    paragraph(strong(`${assetTitle(dossier)}, as of ${minuteOf(dossier.asOf)} UTC`)),
    paragraph(muted(describeOrigin(dossier))),
    callouts(dataNotesOf(dossier)),
  ];
}

function opening(dossier: Dossier, { roster, rules }: Terms): Output {
  const missing = dossier.missing.map(({ what }) => what).join('; ');
  return [
    dossierHeading(dossier),
    isTextbook(rules) && paragraph(muted(TEXTBOOK_NOTICE)),
    subheading('Market analyst'),
    list([
      ...dossier.analystNote,
      ...regimeOf(dossier),
      ...(missing ? [[muted(`Missing: ${missing}.`)]] : []),
    ]),
    roster
      ? ['', labelled('Panel: ', `${roster.name} (${votingSeats(roster).map(seatName).join(', ')})`)]
      : null,
  ];
}

function statementOutput(statement: Statement, round: number, evidence: Evidence): Output {
  if (isSilent(statement)) return ['', labelled(`Round ${round}, `, ...silenceLine(statement))];
  const card = statementCard(statement, evidence);
  return cards([{ ...card, title: [`Round ${round}, `, ...card.title] }]);
}

function verdictOutput(verdict: Verdict, session: Pick<Session, 'dossier' | 'format' | 'terms'>): Output {
  const ofMemo = verdict.memo ? memoPassages(verdict.memo) : [];
  const evidence = assetEvidence(session, numberQuotations(ofMemo, session.dossier));
  const layout = layOutVerdict(verdict, session);
  // The title already gives the caveat.
  const blocks = [
    paragraph(strong(layout.step.title)),
    ...verdictBlocks({ ...layout, caveat: null }, verdict, session.dossier, evidence),
  ];
  return [
    cards([{ title: [`Verdict: ${verdict.headline}`], tone: toneOf(verdict.action), blocks }]),
    headed('The working', [...workingBlocks(layout), ...formulaList(ofMemo)]),
    headed(`Constitution: ${verdict.ruling.result}`, constitutionBlocks(verdict)),
  ];
}

const remark = (label: string, text: string): Output => ['', labelled(label, text)];

/** Ends a debate of any format that has failed or, with no failure, was stopped. */
export const unfinishedOutput = (id: string, failure: Failure | null): Output => [
  failure ? remark('No verdict: ', failure.message) : ['', 'Stopped, with no verdict.'],
  `  Go on with: rostrum sessions resume ${id}   (add --model rules to finish for free)`,
];

export function eventOutput(
  event: SessionEvent,
  session: Pick<Session, 'id' | 'terms' | 'dossier' | 'format'>,
): Output {
  const { id, terms } = session;
  const evidence = assetEvidence(session);
  switch (event.type) {
    case 'started':
      return opening(event.dossier, event.terms);
    case 'rules-verdict':
      return remark('Rule agents alone: ', event.verdict.headline);
    case 'headlines-scored':
      return event.scoring.note !== null && remark('Note: ', event.scoring.note);
    case 'researched':
      return researchOutput(event.step, evidence);
    case 'looked-up':
      return lookupsOutput(event.agent, event.lookups, session.dossier);
    case 'briefed':
      return [
        '',
        SIDES.map((side) => labelled(`${seatName(side)}'s brief: `, describeBrief(event.briefs[side]))),
      ];
    case 'statement':
      return statementOutput(event.statement, event.round, evidence);
    case 'judged':
      return remark('Judge: ', describeJudgement(event.judgement));
    case 'ballot':
      return ['', paragraph(...ballotLine(event.ballot, evidence))];
    case 'challenged':
      return challengeCards(event.challenge, evidence);
    case 'tallied':
      return remark(tallyLead(event.round, terms.devil), describeTally(event.tally));
    case 'verdict':
      return verdictOutput(event.verdict, session);
    case 'failed':
      return unfinishedOutput(id, event.failure);
    case 'stopped':
      return unfinishedOutput(id, null);
    case 'chaired':
    case 'usage':
    case 'resumed':
      return null;
  }
}

const roundEvents = ({ number: round, statements, judgement, tally }: Round): (SessionEvent | null)[] => [
  ...statements.map((statement) => ({ type: 'statement', round, statement }) as const),
  judgement && { type: 'judged', round, judgement },
  tally && { type: 'tallied', round, tally },
];

/** The events that tell a session as it now stands, in seating order and without mended failures. */
function retell(session: Session): SessionEvent[] {
  const { dossier, terms, rulesVerdict, briefs, rounds, jury, challenge, verdict, failure, status } = session;
  const unchallenged = challenge ? challenge.round - 1 : rounds.length;
  const events: (SessionEvent | null)[] = [
    { type: 'started', dossier, terms },
    rulesVerdict && { type: 'rules-verdict', verdict: rulesVerdict },
    ...researchEvents(session.research),
    briefs && { type: 'briefed', briefs },
    ...rounds.slice(0, unchallenged).flatMap(roundEvents),
    ...jury.map((ballot) => ({ type: 'ballot', ballot }) as const),
    challenge ? { type: 'challenged', challenge } : null,
    ...rounds.slice(unchallenged).flatMap(roundEvents),
    verdict && { type: 'verdict', verdict },
    failure && { type: 'failed', failure },
    status === 'stopped' ? { type: 'stopped' } : null,
  ];
  return events.filter((event) => event !== null);
}

export function closingOutput(
  { id, usage, status }: Pick<Session, 'id' | 'usage' | 'status'>,
  samples: Stability | null,
): Output {
  const runs = samples?.runs.map((run) => `${run.id} ${run.action ?? run.status}`).join(', ');
  const spent = usage.calls + usage.storedReplies > 0 ? ` ${describeUsage(usage)}.` : '';
  return [
    '',
    samples && labelled('Stability: ', `${describeStability(samples)} (${runs}).`),
    unwrapped(muted(`Session ${id}${status === 'running' ? ' is still running' : ''}.${spent}`)),
  ];
}

export function sessionOutput(session: Session, samples: Stability | null): Output {
  return [retell(session).map((event) => eventOutput(event, session)), closingOutput(session, samples)];
}
