import type { ReactNode } from 'react';
import { describeCall, type Lookup, type ToolCall } from '../../../shared/debate/research';
import { plural } from '../../../shared/figures';
import { ExcerptMarks } from '../../documents/source-marks';
import { FactChip } from './passage';

const MOST_CHIPS = 4;

/** A note that comes with no figure only tells the model how to ask, in ids. */
function Given({ excerpts, facts, note }: Lookup): ReactNode {
  if (facts.length === 0) return excerpts.length > 0 ? <ExcerptMarks excerpts={excerpts} /> : '(nothing new)';
  const figures = (
    <>
      {facts.map(({ id }) => (
        <FactChip key={id} id={id} />
      ))}
      {note}
    </>
  );
  if (facts.length <= MOST_CHIPS) return figures;
  return (
    <details>
      <summary>{plural(facts.length, 'figure')}</summary>
      {figures}
    </details>
  );
}

/** What was asked of the tools, each with what it gave once that has come. */
export function Lookups({ calls }: { calls: readonly (ToolCall | Lookup)[] }): ReactNode {
  return (
    <ul className="lookups">
      {calls.map((call, index) => (
        <li key={index}>
          <bdi>{describeCall(call)}</bdi> {'facts' in call && <Given {...call} />}
        </li>
      ))}
    </ul>
  );
}
