import { votersOf } from '../../../shared/harvest/seats';
import { bySeat } from '../../debate/harvest/seating';
import { followHarvest } from '../harvest/report';
import { harvestRequest, weightsOf } from '../harvest/request';
import type { Invocation } from '../invocation';
import { launch, printEstimate } from '../launch';
import { withCore } from '../with-core';

export function harvest(invocation: Invocation): Promise<number> {
  const { argument: path, flags } = invocation;
  return withCore(flags, async (core) => {
    const prepared = await core.harvests.prepare(await harvestRequest(path, flags, core));
    // A slip in the weights is refused before anything is spent.
    bySeat(Object.entries(weightsOf(flags) ?? {}), votersOf(prepared.session.terms.setup));
    if (flags.estimate) return printEstimate(prepared.estimate, invocation);
    const id = launch(core, prepared.estimate, () => core.harvests.start(prepared), invocation);
    return followHarvest(core, id, invocation);
  });
}
