import { byKind, isOnOneAsset, type StoredSession } from '../../../../shared/debate/any-session';
import { numberQuotations } from '../../../../shared/debate/memo-layout';
import { describeCall, withLookups } from '../../../../shared/debate/research';
import type { Session } from '../../../../shared/debate/session';
import {
  describeReception,
  describeReply,
  lookupsIn,
  ruleAgentCaveat,
  type FollowUp,
  type SeatReply,
} from '../../../../shared/followup/follow-up';
import { speakerOf } from './asset-debate';
import {
  cards,
  headed,
  list,
  minuteOf,
  muted,
  paragraph,
  quotationLine,
  section,
  strong,
  type Block,
  type Card,
  type Section,
} from './blocks';
import { Evidence, assetEvidence, harvestEvidence, type EvidenceOn } from './evidence';

function replyCard(reply: SeatReply, evidence: Evidence): Card {
  const view = describeReply(reply);
  // A line that is a quotation already needs no copy of it below.
  const passages = reply.sections
    .flatMap(({ lines }) => lines.filter((line) => typeof line !== 'string'))
    .filter(({ text, quotes = [] }) => !quotes.every((quote) => text.includes(quote.text)));
  return {
    title: speakerOf({ agent: reply.seat, model: reply.model }),
    stance: view ? [view] : undefined,
    tone: 'flat',
    blocks: [
      ...(reply.lookups ?? []).map((call) => paragraph(muted(describeCall(call)))),
      ...reply.sections.flatMap(({ title, lines }) => [
        ...(title ? [paragraph(strong(title))] : []),
        ...list(lines.map((line) => (typeof line === 'string' ? line : evidence.passage(line)))),
      ]),
      ...list([...numberQuotations(passages, {}).values()].map(quotationLine)),
    ],
  };
}

/** In a harvest debate, that on the position which was asked about. */
export function followUpEvidence(session: StoredSession, followUps: readonly FollowUp[]): EvidenceOn {
  return byKind<EvidenceOn>(session, {
    asset: ({ dossier, terms }) => {
      const evidence = assetEvidence({ terms, dossier: withLookups(dossier, lookupsIn(followUps)) });
      return () => evidence;
    },
    harvest: harvestEvidence,
    imported: () => () => new Evidence([]),
  });
}

export function followUpBlocks(followUp: FollowUp, evidenceOn: EvidenceOn): Block[] {
  const evidence = evidenceOn(followUp.position);
  const { askedAt, position, said, action, replies } = followUp;
  const reception = action && [describeReception(followUp), ruleAgentCaveat(followUp)].join(' ');
  const kind = action ? `Thesis for ${action}` : 'Question';
  return headed(`${kind}${position ? ` on ${position}` : ''}, ${minuteOf(askedAt)} UTC`, [
    paragraph(...evidence.words(said)),
    ...(reception ? [paragraph(muted(reception))] : []),
    ...cards(replies.map((reply) => replyCard(reply, evidence))),
  ]);
}

/** The facts that follow-ups added, whose rows are numbered on from the dossier's. */
function lookedUpTable({ dossier }: Session, followUps: readonly FollowUp[]): Block[] {
  const firstAnchor = dossier.facts.length;
  return new Evidence(withLookups(dossier, lookupsIn(followUps)).facts.slice(firstAnchor), {
    firstAnchor,
  }).table();
}

export function followUpSections(session: StoredSession, followUps: readonly FollowUp[]): Section[] {
  const evidenceOn = followUpEvidence(session, followUps);
  return section('Asked afterwards', [
    ...followUps.flatMap((followUp) => followUpBlocks(followUp, evidenceOn)),
    ...(isOnOneAsset(session) ? lookedUpTable(session, followUps) : []),
  ]);
}
