import type { Dossier } from '../../../shared/dossier/dossier';
import { formatValue } from '../../../shared/figures';
import { regimeOf } from '../../export/report/asset-report';
import { table } from '../../export/report/blocks';
import { answering } from '../answer';
import { dossierHeading } from '../debate/output';
import { labelled, type Output } from '../render';
import { debateRequest } from '../requests';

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
