import { votersOf } from '../../../shared/harvest/seats';
import { bySeat } from '../../debate/harvest/seating';
import { followHarvest } from './report';
import { harvestRequest, weightsOf } from './request';
import type { Invocation } from '../invocation';
import { launch, printEstimate } from '../debate/follow';
import { withCore } from '../answer';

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
