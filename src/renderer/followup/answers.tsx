import { useMemo, type ReactNode } from 'react';
import {
  describeReception,
  describeReply,
  ruleAgentCaveat,
  type FollowUp,
  type Line,
  type SeatReply,
} from '../../shared/followup/follow-up';
import type { Topic } from '../../shared/followup/api';
import { seatName } from '../../shared/debate/seats';
import { inWindow } from '../../shared/message';
import { messageIn } from '../../shared/old-sentences';
import { DossierScope } from '../debate/dossier-scope';
import { Lookups } from '../debate/transcript/lookups';
import { Passage } from '../debate/transcript/passage';
import { Speaker } from '../debate/transcript/statement-card';
import { localTime } from '../ui/time';

const ReplyLine = ({ line, reply }: { line: Line; reply: SeatReply }): ReactNode =>
  typeof line === 'string' ? inWindow(messageIn(reply, line)) : <Passage passage={line} />;

function Reply({ reply }: { reply: SeatReply }): ReactNode {
  const { seat, model, status, sections, lookups } = reply;
  return (
    <article className={`seat-reply ${status}`} aria-label={`Reply of ${seatName(seat)}`}>
      <Speaker seat={seat} model={model}>
        {describeReply(reply)}
      </Speaker>
      {lookups && <Lookups calls={lookups} />}
      {sections.map(({ title, lines }, index) =>
        title === null ? (
          <p key={index} className={status === 'failed' ? 'callout failure' : undefined}>
            {lines.map((line, at) => (
              <span key={at}>
                <ReplyLine line={line} reply={reply} />{' '}
              </span>
            ))}
          </p>
        ) : (
          <div key={index}>
            <h4>{title}</h4>
            <ul>
              {lines.map((line, at) => (
                <li key={at}>
                  <ReplyLine line={line} reply={reply} />
                </li>
              ))}
            </ul>
          </div>
        ),
      )}
    </article>
  );
}

function Exchange({ followUp, isNewest }: { followUp: FollowUp; isNewest: boolean }): ReactNode {
  const { askedAt, position, said, action, replies } = followUp;
  const to = replies[0] ? seatName(replies[0].seat) : '';
  return (
    <details className="exchange" open={isNewest}>
      <summary>
        <span className="muted">
          {action ? `You argued for ${action}` : `To ${to}`}
          {position && ` on ${position}`}, {localTime(askedAt)}:
        </span>{' '}
        <b>
          <Passage passage={said} />
        </b>
      </summary>
      {action && (
        <p>
          <b>{describeReception(followUp)}</b> <span className="muted">{ruleAgentCaveat(followUp)}</span>
        </p>
      )}
      {replies
        .toSorted((a, b) => Number(a.status === 'declined') - Number(b.status === 'declined'))
        .map((reply) => (
          <Reply key={reply.seat} reply={reply} />
        ))}
    </details>
  );
}

/** Newest first. On one asset the chips use the page's dossier, and so point at its chart. */
export function Answers({ followUps, topics }: { followUps: FollowUp[]; topics: Topic[] }): ReactNode {
  const byPosition = useMemo(() => new Map(topics.map((topic) => [topic.position, topic])), [topics]);
  return followUps
    .map((followUp, index) => {
      const exchange = <Exchange key={index} followUp={followUp} isNewest={index === followUps.length - 1} />;
      if (followUp.position === null) return exchange;
      return (
        <DossierScope key={index} dossier={byPosition.get(followUp.position) ?? { facts: [], missing: [] }}>
          {exchange}
        </DossierScope>
      );
    })
    .reverse();
}
