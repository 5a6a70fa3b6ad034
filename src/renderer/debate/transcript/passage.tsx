import { Fragment, memo, type ComponentProps, type ReactNode } from 'react';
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

/** Pressing it shows the fact on the chart. */
function FactButton({ fact, ...button }: ComponentProps<'button'> & { fact: Fact }): ReactNode {
  const { picked, pick } = useFacts();
  const tip = (
    <>
      <b>{describeFact(fact)}</b>
      <small>{describeProvenance(fact)}</small>
    </>
  );
  return (
    <TipButton
      {...button}
      tip={tip}
      aria-pressed={picked === fact}
      onClick={() => pick(picked === fact ? null : fact)}
    />
  );
}

/** In a table of facts it stands for the whole name. */
export function FactChip({ id, isWhole = false }: { id: string; isWhole?: boolean }): ReactNode {
  const fact = useFacts().facts.get(id);
  if (!fact) return null;
  return (
    <FactButton fact={fact} className={`chip ${fact.assumed ? 'assumed' : ''}`}>
      {isWhole ? factName(fact) : citedName(fact)}
      {fact.assumed && ' · assumption'}
    </FactButton>
  );
}

interface FigureProps {
  mark: Mark;
  text: string;
  quote: Quote | undefined;
  /** Given when the figure stands in for its fact's chip. */
  fact: Fact | undefined;
}

function Figure({ mark, text, quote, fact }: FigureProps): ReactNode {
  const { status, truth, formula } = mark;
  if (status === 'unsupported') return <mark title={formula}>{text} ? not in the dossier</mark>;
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
  if (quote) {
    return (
      <QuoteButton className="verified" quotes={[quote]}>
        {text}
      </QuoteButton>
    );
  }
  return fact ? (
    <FactButton className="verified" fact={fact}>
      {text}
    </FactButton>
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
  /** For the memo: its figures lead to their facts, so only a headline, an assumption or a claim with no figure has chips. */
  isBrief?: boolean;
}): ReactNode {
  const { facts: all } = useFacts();
  const words = (from: number, to?: number): string =>
    withFactNames(text.slice(from, to), (id) => all.get(id));
  // A line may break after a button, so a figure keeps the punctuation that follows it.
  const endOf = (index: number): number => {
    const end = marks[index]?.end;
    return end === undefined
      ? 0
      : end + (/^[.,;:)”]*/.exec(text.slice(end, marks[index + 1]?.start))?.[0].length ?? 0);
  };
  const hasChip = (id: string): boolean | undefined =>
    !isBrief || marks.length === 0 || all.get(id)?.quoted || all.get(id)?.assumed;
  return (
    <>
      {marks.map((mark, index) => (
        <Fragment key={mark.start}>
          {words(endOf(index - 1), mark.start)}
          <span className={mark.status === 'verified' ? 'unbroken' : undefined}>
            <Figure
              mark={mark}
              text={text.slice(mark.start, mark.end)}
              quote={quotes.find(({ id }) => id === mark.quote)}
              fact={isBrief && mark.fact !== null ? all.get(mark.fact) : undefined}
            />
            {text.slice(mark.end, endOf(index))}
          </span>
        </Fragment>
      ))}
      {words(endOf(marks.length - 1))} <SourceMarks quotes={quotes} />
      {facts.filter(hasChip).map((id) => (
        <FactChip key={id} id={id} />
      ))}
      {badCitations.map((citation) => (
        <mark key={citation}>
          ? {isPassageId(citation) ? 'a passage that it cites' : citation} does not exist
        </mark>
      ))}
      {baseRate && <BaseRateNote rate={baseRate} isBrief={isBrief} />}
    </>
  );
});
