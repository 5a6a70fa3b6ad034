import type { ReactNode } from 'react';
import type { MemoLayout, MemoLine, MemoPart } from '../../shared/debate/memo-layout';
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
      {notes.length > 0 && (
        <p>
          {notes.map((note, index) => (
            <Line key={index} {...note} />
          ))}
        </p>
      )}
    </div>
  );
}

/** The longer case gets up to twice the width, so that the page is no longer than it must be. */
function columnsFor(sides: MemoPart[]): string {
  const [left = 1, right = left] = sides.map(({ lines }) =>
    lines.reduce((sum, { passage }) => sum + passage.text.length, 1),
  );
  return `minmax(0, ${Math.min(2, Math.max(1, left / right))}fr) minmax(0, ${Math.min(2, Math.max(1, right / left))}fr)`;
}

export function MemoParts({ byline, parts, proposal, footnote }: MemoLayout): ReactNode {
  const sides = parts.filter(({ name }) => name === 'caseFor' || name === 'caseAgainst');
  return (
    <div className="memo-parts" style={{ gridTemplateColumns: columnsFor(sides) }}>
      <small className="byline">{byline}</small>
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
      {footnote && <small>{footnote}</small>}
    </div>
  );
}
