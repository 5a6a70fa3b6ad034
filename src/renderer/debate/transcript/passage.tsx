import { Fragment, memo, type ReactNode } from 'react';
import type { CheckedText, Mark } from '../../../shared/debate/statement';
import { isPassageId } from '../../../shared/documents/citation';
import type { Quote } from '../../../shared/documents/document';
import type { Fact } from '../../../shared/dossier/dossier';
import { citedName, factName, withFactNames } from '../../../shared/dossier/fact-names';
import { formatValue } from '../../../shared/figures';
import { QuoteButton, SourceMarks } from '../../documents/source-marks';
import { TipButton } from '../../ui/tip-button';
import { useFacts } from '../dossier-scope';
import { BaseRateNote } from './base-rate-note';

export function describeFact(fact: Fact): string {
  return `${factName(fact)}: ${formatValue(fact)}${fact.assumed ? ' (an assumption)' : ''}`;
}

export function describeProvenance({ source, knownAt }: Fact): string {
  return `${source}; known ${knownAt.slice(0, 16).replace('T', ' ')} UTC`;
}

/** Pressing it shows the fact on the chart. In a table of facts it stands for the whole name. */
export function FactChip({ id, isWhole = false }: { id: string; isWhole?: boolean }): ReactNode {
  const { facts, picked, pick } = useFacts();
  const fact = facts.get(id);
  if (!fact) return null;
  return (
    <TipButton
      className={`chip ${fact.assumed ? 'assumed' : ''}`}
      aria-pressed={picked === fact}
      onClick={() => pick(picked === fact ? null : fact)}
      tip={
        <>
          <b>{describeFact(fact)}</b>
          <small>{describeProvenance(fact)}</small>
        </>
      }
    >
      {isWhole ? factName(fact) : citedName(fact)}
      {fact.assumed && ' · assumption'}
    </TipButton>
  );
}

function Figure({ mark, text, quote }: { mark: Mark; text: string; quote: Quote | undefined }): ReactNode {
  const { status, truth, formula } = mark;
  if (status === 'unsupported') return <mark>{text} ? not in the dossier</mark>;
  if (status === 'contradicted') {
    return (
      <mark className="contradicted">
        <s>{text}</s> ✕ {truth}
      </mark>
    );
  }
  if (formula) {
    return (
      <TipButton className="verified" tip={`Worked out by code: ${formula}`}>
        {text}
      </TipButton>
    );
  }
  return quote ? (
    <QuoteButton className="verified" quotes={[quote]}>
      {text}
    </QuoteButton>
  ) : (
    <span className="verified" title={`Checked: ${truth}`}>
      {text}
    </span>
  );
}

/** A speaker's words as text, with the figure check's marks in place and a chip for each cited fact and quotation. */
export const Passage = memo(function Passage({
  passage: { text, marks, facts, badCitations, baseRate, quotes = [] },
  isBrief = false,
}: {
  passage: CheckedText;
  /** Leaves out the chips of facts whose figures stand in the text. */
  isBrief?: boolean;
}): ReactNode {
  const { facts: all } = useFacts();
  const words = (from = 0, to?: number): string => withFactNames(text.slice(from, to), (id) => all.get(id));
  return (
    <>
      {marks.map((mark, index) => (
        <Fragment key={mark.start}>
          {words(marks[index - 1]?.end, mark.start)}
          <Figure
            mark={mark}
            text={text.slice(mark.start, mark.end)}
            quote={quotes.find(({ id }) => id === mark.quote)}
          />
        </Fragment>
      ))}
      {words(marks.at(-1)?.end)} <SourceMarks quotes={quotes} />
      {facts
        .filter((id) => !isBrief || !marks.some(({ fact }) => fact === id))
        .map((id) => (
          <FactChip key={id} id={id} />
        ))}
      {badCitations.map((citation) => (
        <mark key={citation}>
          ? {isPassageId(citation) ? 'a passage that it cites' : citation} does not exist
        </mark>
      ))}
      {baseRate && <BaseRateNote rate={baseRate} />}
    </>
  );
});
