import { Tooltip } from 'radix-ui';
import { Fragment, memo, type ReactNode } from 'react';
import type { CheckedText, Mark } from '../../../shared/debate/statement';
import type { Fact } from '../../../shared/dossier/dossier';
import { citedName, factName, withFactNames } from '../../../shared/dossier/fact-names';
import { formatValue } from '../../../shared/figures';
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
    <Tooltip.Provider delayDuration={150}>
      <Tooltip.Root>
        <Tooltip.Trigger
          className={`chip ${fact.assumed ? 'assumed' : ''}`}
          aria-pressed={picked === fact}
          onClick={() => pick(picked === fact ? null : fact)}
        >
          {isWhole ? factName(fact) : citedName(fact)}
          {fact.assumed && ' · assumption'}
        </Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content className="popup tip" sideOffset={4}>
            <b>{describeFact(fact)}</b>
            <small>{describeProvenance(fact)}</small>
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}

function Figure({ mark, text }: { mark: Mark; text: string }): ReactNode {
  if (mark.status === 'verified') {
    return (
      <span className="verified" title={`Checked: ${mark.truth}`}>
        {text}
      </span>
    );
  }
  return mark.status === 'contradicted' ? (
    <mark className="contradicted">
      <s>{text}</s> ✕ {mark.truth}
    </mark>
  ) : (
    <mark>{text} ? not in the dossier</mark>
  );
}

/** A speaker's words as text, with the figure check's marks in place and a chip for each cited fact. */
export const Passage = memo(function Passage({
  passage: { text, marks, facts, badCitations, baseRate },
}: {
  passage: CheckedText;
}): ReactNode {
  const { facts: all } = useFacts();
  const words = (from = 0, to?: number): string => withFactNames(text.slice(from, to), (id) => all.get(id));
  return (
    <>
      {marks.map((mark, index) => (
        <Fragment key={mark.start}>
          {words(marks[index - 1]?.end, mark.start)}
          <Figure mark={mark} text={text.slice(mark.start, mark.end)} />
        </Fragment>
      ))}
      {words(marks.at(-1)?.end)}{' '}
      {facts.map((id) => (
        <FactChip key={id} id={id} />
      ))}
      {badCitations.map((citation) => (
        <mark key={citation}>? {citation} does not exist</mark>
      ))}
      {baseRate && <BaseRateNote rate={baseRate} />}
    </>
  );
});
