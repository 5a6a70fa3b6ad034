import type { Comparison } from '../../../../shared/review/comparison/compare';
import {
  describeSubject,
  subjectTables,
  termTable,
  verdictTable,
  type ComparisonTable,
} from '../../../../shared/review/comparison/tables';
import { paragraph, paragraphs, subheading, table } from '../../../features/export/report/blocks';
import { answering } from '../answer';
import type { Output } from '../render';

const WIDEST_NAME = 52;

const shortened = (name: string): string =>
  name.length > WIDEST_NAME ? `${name.slice(0, WIDEST_NAME - 1)}…` : name;

function partOutput({ title, heading, rows, note, figures }: ComparisonTable): Output {
  const cells = rows.map(([name = '', ...rest]) => [figures.length > 0 ? shortened(name) : name, ...rest]);
  return [
    subheading(title),
    table(heading, cells, figures),
    paragraph([rows.length > 0 ? '' : 'None.', note].join(' ')),
  ];
}

function comparisonOutput(comparison: Comparison): Output {
  const { sessions, notes, subjects } = comparison;
  return [
    sessions.map(({ id, title }, index) => `${'AB'[index]}  ${id}  ${title}`),
    paragraphs(notes),
    partOutput(verdictTable(comparison)),
    partOutput(termTable(comparison)),
    subjects.map((subject) => [
      subject.decision ? subheading(describeSubject(subject)) : null,
      subjectTables(subject)
        .filter(({ rows }) => rows.length > 0 || !subject.decision)
        .map(partOutput),
    ]),
  ];
}

export const compare = answering(({ review }, { operands: [a = '', b = ''] }) => {
  const comparison = review.compare(a, b);
  return { json: comparison, output: comparisonOutput(comparison) };
});
