import { describeCall, type Lookup, type ResearchStep } from '../../../../shared/debate/research';
import { seatName } from '../../../../shared/debate/seats';
import type { Dossier } from '../../../../shared/dossier/dossier';
import { speakerOf } from '../../../features/export/report/asset-debate';
import { cards, list, muted, paragraph, strong } from '../../../features/export/report/blocks';
import type { Evidence } from '../../../features/export/report/evidence';
import { whatWasRead } from '../../../features/export/report/research';
import { labelled, type Output } from '../render';

export function researchOutput(step: ResearchStep, evidence: Evidence): Output {
  const name = seatName(step.agent);
  if (step.status === 'failed') return ['', labelled(`${name} failed: `, step.reason)];
  if (step.status === 'asked') {
    return (
      step.calls.length > 0 && ['', paragraph(strong(`${name} asks:`)), list(step.calls.map(describeCall))]
    );
  }
  const findings = step.findings.map((finding) => evidence.passage(finding));
  const blocks = list(findings.length > 0 ? findings : ['Nothing was found.']);
  return cards([{ title: ['Findings, ', ...speakerOf(step)], tone: 'flat', blocks }]);
}

export function lookupsOutput(agent: string, lookups: readonly Lookup[], dossier: Dossier): Output {
  if (lookups.length === 0) return null;
  const read = whatWasRead(lookups, dossier);
  const lines = (read.length > 0 ? read : ['Nothing new']).map((place) => [muted(place)]);
  return ['', paragraph(strong(`${seatName(agent)} reads:`)), list(lines)];
}
