import { describeCall, type Lookup, type ResearchStep } from '../../../../shared/debate/research';
import type { Session } from '../../../../shared/debate/session';
import { describePlace } from '../../../../shared/documents/citation';
import type { Dossier } from '../../../../shared/dossier/dossier';
import { plural } from '../../../../shared/figures';
import { storedMessage } from '../../../../shared/old-sentences';
import { speakerOf } from './asset-debate';
import {
  cards,
  list,
  minuteOf,
  muted,
  paragraph,
  reason,
  strong,
  table,
  type Block,
  type Line,
} from './blocks';
import type { Evidence } from './evidence';

/** The places that the tools read, and how many figures they gave. */
export function whatWasRead(lookups: readonly Lookup[], { reading }: Dossier): string[] {
  const places = lookups
    .flatMap(({ excerpts }) => excerpts)
    .map((excerpt) => {
      const title = reading?.documents.find(({ id }) => id === excerpt.document)?.title ?? 'A document';
      return describePlace({ ...excerpt, title });
    });
  const { length: figures } = lookups.flatMap(({ facts }) => facts);
  return [...new Set(places), ...(figures > 0 ? [plural(figures, 'figure')] : [])];
}

function stepBlocks(step: ResearchStep, dossier: Dossier, evidence: Evidence): Block[] {
  if (step.status === 'failed')
    return [paragraph('Its call failed. ', reason(storedMessage(step.reason, step.parts)))];
  if (step.status === 'reported') {
    const findings = step.findings.map((finding) => evidence.passage(finding));
    return [paragraph(strong(findings.length > 0 ? 'Found:' : 'Found nothing.')), ...list(findings)];
  }
  const answered = (lookup: Lookup): Line => [
    `${describeCall(lookup)} `,
    muted(`(${whatWasRead([lookup], dossier).join('; ') || 'nothing new'})`),
  ];
  return list(step.lookups?.map(answered) ?? step.calls.map(describeCall));
}

/** A card for each researcher: what it asked, what it read, and what it found. */
export function researchBlocks({ research = [], dossier }: Session, evidence: Evidence): Block[] {
  return cards(
    [...Map.groupBy(research, ({ agent }) => agent)].map(([agent, steps]) => ({
      title: speakerOf({ agent, model: steps.at(-1)?.model ?? null }),
      tone: 'flat',
      blocks: steps.flatMap((step) => stepBlocks(step, dossier, evidence)),
    })),
  );
}

export function documentTable({ reading }: Dossier): Block[] {
  const rows = reading?.documents.map(({ title, source, url, knownAt }) => [
    title,
    url ?? source,
    minuteOf(knownAt),
  ]);
  return table(['Document', 'Source', 'Known at (UTC)'], rows ?? [], [2]);
}
