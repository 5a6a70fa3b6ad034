import type { MemoLayout, MemoLine } from '../../../../shared/debate/memo-layout';
import { muted, paragraph, strong, type Block, type Line, type Term } from './blocks';
import type { Evidence } from './evidence';

const lineOf = ({ passage, date }: MemoLine, evidence: Evidence): Line => [
  ...(date ? [strong(`${date}:`), ' '] : []),
  ...evidence.passage(passage, true),
];

export function answerBlocks({ question, answer, notes }: MemoLayout, evidence: Evidence): Block[] {
  return [
    ...(question === null ? [] : [paragraph(muted('You asked:'), ' ', strong(question))]),
    ...[answer, ...notes].map((line) => paragraph(...lineOf(line, evidence))),
  ];
}

export const memoFoot = ({ footnote, byline }: MemoLayout): Block =>
  paragraph(muted(footnote ? `${footnote} ${byline}` : byline));

export function memoTerms({ parts, proposal }: MemoLayout, evidence: Evidence): Term[] {
  const proposed: Term[] = proposal ? [[proposal.title, [proposal.levels, ' ', proposal.finding]]] : [];
  return [
    ...parts.map(({ title, lines }): Term => [title, ...lines.map((line) => lineOf(line, evidence))]),
    ...proposed,
  ];
}
