import { describeCall, type Lookup, type ResearchStep } from '../../../../shared/debate/research';
import { seatName } from '../../../../shared/debate/seats';
import { describePlace } from '../../../../shared/documents/citation';
import type { Dossier } from '../../../../shared/dossier/dossier';
import { plural } from '../../../../shared/figures';
import { speakerOf } from '../../../features/export/report/asset-debate';
import { cards, list, muted } from '../../../features/export/report/blocks';
import type { Evidence } from '../../../features/export/report/evidence';
import { labelled, type Output } from '../render';

export function researchOutput(step: ResearchStep, evidence: Evidence): Output {
  const name = seatName(step.agent);
  if (step.status === 'failed') return ['', labelled(`${name} failed: `, step.reason)];
  if (step.status === 'asked') {
    return step.calls.length > 0 && ['', labelled(`${name} asks:`), list(step.calls.map(describeCall))];
  }
  const findings = step.findings.map((finding) => evidence.passage(finding));
  const blocks = list(findings.length > 0 ? findings : ['Nothing was found.']);
  return cards([{ title: ['Findings, ', ...speakerOf(step)], tone: 'flat', blocks }]);
}

export function lookupsOutput(agent: string, lookups: readonly Lookup[], { reading }: Dossier): Output {
  if (lookups.length === 0) return null;
  const places = lookups
    .flatMap(({ excerpts }) => excerpts)
    .map((excerpt) => {
      const title = reading?.documents.find(({ id }) => id === excerpt.document)?.title ?? 'A document';
      return describePlace({ ...excerpt, title });
    });
  const { length: figures } = lookups.flatMap(({ facts }) => facts);
  const read = [...new Set(places), ...(figures > 0 ? [plural(figures, 'figure')] : [])];
  const lines = (read.length > 0 ? read : ['Nothing new']).map((place) => [muted(place)]);
  return ['', labelled(`${seatName(agent)} reads:`), list(lines)];
}
