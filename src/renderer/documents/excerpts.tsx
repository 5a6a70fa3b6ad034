import { Fragment, type ReactNode } from 'react';
import { cellsOf, type Excerpt, type Passage } from '../../shared/documents/document';
import { describeSpot } from './wording';

interface Drawn {
  passages: Passage[];
  isCited(passage: Passage): boolean;
}

/** A line with too few cells spans the table, since a figure under the wrong column would be a wrong figure. */
function Rows({ heading, passages, isCited }: Drawn & { heading: string }): ReactNode {
  const width = Math.max(...passages.map(({ text }) => cellsOf(text).length));
  const lines = heading.split('\n').filter(Boolean).map(cellsOf);
  const isHead = (cells: string[]): boolean => cells.length > 1 && cells.length === width;
  const caption = lines.filter((cells) => !isHead(cells)).map((cells) => cells.join(' | '));
  const heads = lines.filter(isHead);
  return (
    <figure className="rows">
      {caption.length > 0 && <figcaption>{caption.join('\n')}</figcaption>}
      <div tabIndex={0}>
        <table>
          <thead>
            {heads.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (cell ? <th key={column}>{cell}</th> : <td key={column} />))}
              </tr>
            ))}
          </thead>
          <tbody>
            {passages.map((passage) => {
              const cells = cellsOf(passage.text);
              const shown = cells.length === width ? cells : [passage.text];
              return (
                <tr key={passage.number} aria-current={isCited(passage) || undefined}>
                  {shown.map((cell, column) => (
                    <td key={column} colSpan={shown.length === 1 ? width : undefined}>
                      {isCited(passage) && column === 0 ? <mark>{cell}</mark> : cell}
                    </td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </figure>
  );
}

function Sentences({ passages, isCited }: Drawn): ReactNode {
  return (
    <p dir="auto">
      {passages.map((passage) => (
        <Fragment key={passage.number}>
          {isCited(passage) ? <mark>{passage.text}</mark> : passage.text}{' '}
        </Fragment>
      ))}
    </p>
  );
}

/** A document's paragraphs and tables, under their pages and sections. */
export function Excerpts({ excerpts, cited }: { excerpts: Excerpt[]; cited: Passage[] }): ReactNode {
  const isCited = ({ number }: Passage): boolean => cited.some((passage) => passage.number === number);
  return excerpts.map((excerpt, index) => {
    const { heading, passages } = excerpt;
    const before = excerpts[index - 1];
    const spot = describeSpot(excerpt);
    const skips = before && (before.passages.at(-1)?.number ?? 0) + 1 !== passages[0]?.number;
    return (
      <Fragment key={passages[0]?.number}>
        {skips && <p className="muted">[…]</p>}
        {spot && spot !== (before && describeSpot(before)) && <h3>{spot}</h3>}
        {heading === null ? (
          <Sentences passages={passages} isCited={isCited} />
        ) : (
          <Rows heading={heading} passages={passages} isCited={isCited} />
        )}
      </Fragment>
    );
  });
}
