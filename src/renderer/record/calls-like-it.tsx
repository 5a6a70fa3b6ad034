import type { ReactNode } from 'react';
import { describeContext, describeOutcome, isScored } from '../../shared/record/call-wording';
import { describeLearned } from '../../shared/record/wording';
import type { Session } from '../../shared/debate/session';
import { orpc, useQuery } from '../engine';
import { InlineError } from '../ui/states';
import './scorecard/scorecard.css';

export function CallsLikeIt({ session: { id, terms } }: { session: Session }): ReactNode {
  const { data, error } = useQuery(orpc.record.about.queryOptions({ input: { id } }));
  const learned = terms.learned ? describeLearned(terms.learned) : [];
  return (
    <div className="calls-like-it">
      {data &&
        describeContext(data).map(([title, text]) => (
          <p key={title}>
            <span className="muted">{title}:</span> {text}
          </p>
        ))}
      {data && isScored(data.call) && (
        <details>
          <summary>What came after, which no agent saw</summary>
          <p>{describeOutcome(data.call)}</p>
        </details>
      )}
      <InlineError error={error} about="The track record" />
      {learned.length > 0 && (
        <details>
          <summary>What the panel learned from your record</summary>
          <ul>
            {learned.map((line, index) => (
              <li key={index}>{line}</li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
