import type { DebateRequest } from '../../../../shared/debate/request';
import type { Dossier } from '../../../../shared/dossier/dossier';
import { formatValue } from '../../../../shared/figures';
import type { Core } from '../../../app/core';
import { regimeOf } from '../../../features/export/report/asset-report';
import { table } from '../../../features/export/report/blocks';
import { answering, type CommandResult } from '../answer';
import { showDocumentProgress } from '../documents/progress';
import type { Invocation } from '../invocation';
import { labelled, type Output } from '../render';
import { debateRequest } from '../requests';
import { estimateAnswer, follow, launch } from './follow';
import { dossierHeading } from './output';

async function run(core: Core, request: DebateRequest, invocation: Invocation): Promise<CommandResult> {
  const { flags, terminal } = invocation;
  showDocumentProgress(core, terminal);
  const prepared = await core.debates.prepare(request, flags.estimate ? 'estimate' : 'start');
  if (flags.turns !== undefined && prepared.research.format === 'war-room')
    terminal.progress('Note: --turns does nothing in a war room, whose seats always speak at once.');
  if (flags.estimate) return estimateAnswer(prepared.estimate);
  const id = launch(core, prepared.estimate, () => core.debates.start(prepared), invocation);
  return follow(core, id, invocation);
}

export const debate = answering(async (core, invocation) =>
  run(core, await debateRequest(invocation.argument, invocation.flags, core), invocation),
);

export const demo = answering(async (core, invocation) => {
  const { flags } = invocation;
  const usual = flags.panel === undefined && { format: 'bull-bear' };
  const request = await debateRequest('AAPL', { ...usual, ...flags }, core);
  return run(core, { ...request, sample: true }, invocation);
});

function factsOutput(dossier: Dossier): Output {
  const rows = dossier.facts.map((fact) => [fact.id, fact.label, formatValue(fact), fact.source]);
  return [
    dossierHeading(dossier),
    '',
    table(['id', 'fact', 'value', 'source'], rows, [2]),
    '',
    regimeOf(dossier).map((text) => labelled('  ', text)),
    dossier.missing.map(({ what, why }) => labelled('  Missing: ', `${what}. ${why}`)),
  ];
}

export const facts = answering(async (core, { argument: symbol, flags }) => {
  const { dossier } = await core.debates.research(await debateRequest(symbol, flags, core));
  return { json: dossier, output: factsOutput(dossier) };
});
