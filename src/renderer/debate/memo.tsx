import type { ReactNode } from 'react';
import type { MemoLayout, MemoLine } from '../../shared/debate/memo-layout';
import { Passage } from './transcript/passage';

function Line({ passage, date }: MemoLine): ReactNode {
  return (
    <>
      {date && <time>{date}</time>} <Passage passage={passage} isBrief />
    </>
  );
}

export function MemoAnswer({ answer, notes }: MemoLayout): ReactNode {
  return (
    <div className="memo-answer">
      <p>
        <Line {...answer} />
      </p>
      {notes.map((note, index) => (
        <p key={index}>
          <Line {...note} />
        </p>
      ))}
    </div>
  );
}

export function MemoParts({ parts, proposal }: MemoLayout): ReactNode {
  if (parts.length === 0 && !proposal) return null;
  const sides = parts.filter(({ name }) => name === 'caseFor' || name === 'caseAgainst');
  return (
    <div className="memo-parts">
      {parts.map((part) => (
        <div
          key={part.name}
          className={`part ${part.name} ${sides.length === 2 && sides.includes(part) ? 'side' : ''}`}
        >
          <h3>{part.title}</h3>
          <ul aria-label={part.title}>
            {part.lines.map((line, index) => (
              <li key={index}>
                <Line {...line} />
              </li>
            ))}
          </ul>
        </div>
      ))}
      {proposal && (
        <div className="part">
          <h3>{proposal.title}</h3>
          <p>
            {proposal.accepted ? proposal.levels : <s>{proposal.levels}</s>}{' '}
            <span className={proposal.accepted ? 'muted' : 'refused'}>{proposal.finding}</span>
          </p>
        </div>
      )}
    </div>
  );
}
