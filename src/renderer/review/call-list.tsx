import type { ReactNode } from 'react';
import { PROMPTS_WITHHELD } from '../../shared/export/withheld';
import { plural } from '../../shared/figures';
import {
  NO_PROMPT,
  describeEffort,
  describeResult,
  describeTurn,
  type SentCall,
} from '../../shared/review/calls';
import { orpc, useQuery } from '../engine';
import { useWithheld } from '../export/imported';
import { QueryStatus } from '../ui/states';

export function WithCalls({
  id,
  children,
}: {
  id: string;
  children(calls: SentCall[]): ReactNode;
}): ReactNode {
  const query = useQuery(orpc.review.calls.queryOptions({ input: { id } }));
  if (useWithheld(id) && query.data?.length === 0) return <p>{PROMPTS_WITHHELD}</p>;
  return query.data ? children(query.data) : <QueryStatus query={query}>Loading the prompts…</QueryStatus>;
}

function Verbatim({ title, text, open }: { title: string; text: string; open?: boolean }): ReactNode {
  return (
    <details open={open}>
      <summary>{title}</summary>
      {text === '' ? <p className="muted">Nothing came.</p> : <pre>{text}</pre>}
    </details>
  );
}

export function Calls({ calls, open }: { calls: SentCall[]; open: boolean }): ReactNode {
  return calls.map((call, index) => (
    <details key={index} className="call" open={open}>
      <summary>
        <b>{describeTurn(call)}.</b> {describeResult(call)}
      </summary>
      <small>{describeEffort(call)}</small>
      {call.problem !== null && <p className="callout">{call.problem}</p>}
      <Verbatim title="System prompt" text={call.system} />
      <Verbatim title="Prompt" text={call.user} open />
      <Verbatim title="Reply" text={call.reply} open />
    </details>
  ));
}

export function CallList({ id, isImported }: { id: string; isImported: boolean }): ReactNode {
  return (
    <section className="card" aria-label="Prompts">
      <h2>Prompts and replies</h2>
      <WithCalls id={id}>
        {(calls) =>
          calls.length === 0 ? (
            <p>
              {isImported
                ? 'An audit file holds no prompts.'
                : `No request was sent to a model. ${NO_PROMPT}`}
            </p>
          ) : (
            <>
              <p className="muted">
                The whole session&apos;s {plural(calls.length, 'request')}, whatever the step.
              </p>
              <Calls calls={calls} open={false} />
            </>
          )
        }
      </WithCalls>
    </section>
  );
}
