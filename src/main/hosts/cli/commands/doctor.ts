import type { Checkup } from '../../../../shared/checkup';
import { RULES_PANEL } from '../../../../shared/debate/seats';
import { strong, type Span, type Tone } from '../../../features/export/report/blocks';
import { runDoctor } from '../../../features/settings/doctor';
import { answering } from '../answer';
import { labelled, type Output } from '../render';
import { panelOf } from '../requests';

const TONES: Record<Checkup['status'], Tone> = { works: 'up', off: 'flat', fails: 'down' };

function checkupOutput({ name, purpose, status, detail, mend }: Checkup): Output {
  const label: Span = { kind: 'vote', text: status.padEnd(7), tone: TONES[status] };
  return labelled(label, strong(name), ` (${purpose}): ${detail} ${mend ?? ''}`);
}

export const doctor = answering(async (core, { flags }) => {
  const panel = panelOf(flags, core) ?? (flags.offline ? RULES_PANEL : core.settings.get().panel);
  const checks = await runDoctor(core, panel);
  return {
    json: { checks },
    output: checks.map(checkupOutput),
    exitCode: checks.some(({ status }) => status === 'fails') ? 1 : 0,
  };
});
