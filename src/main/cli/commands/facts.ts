import type { Invocation } from '../invocation';
import { factLines, headingLines } from '../print/dossier-lines';
import { debateRequest } from '../requests';
import { withCore } from '../with-core';

export function facts({ argument: symbol, flags, terminal }: Invocation): Promise<number> {
  return withCore(flags, async (core) => {
    const { dossier } = await core.debates.research(await debateRequest(symbol, flags, core));
    if (flags.json) terminal.json(dossier);
    else terminal.print([...headingLines(dossier, terminal), '', ...factLines(dossier, terminal)].join('\n'));
    return 0;
  });
}
