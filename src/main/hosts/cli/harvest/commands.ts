import { join } from 'node:path';
import type { HarvestEvent, ImportedEvent } from '../../../../shared/harvest/events';
import { votersOf } from '../../../../shared/harvest/seats';
import { describeUsage } from '../../../../shared/model-wording';
import type { Core } from '../../../app/core';
import { scenarioJson } from '../../../debate/harvest/audit/write';
import { bySeat } from '../../../debate/harvest/seating';
import { answering } from '../answer';
import { announceWaits, estimateAnswer, launch } from '../debate/follow';
import type { Invocation } from '../invocation';
import { print } from '../render';
import { writeNewFile } from '../write-file';
import { debateParts, endingOutput, importedOutput, type ChosenOrders } from './output';
import { harvestRequest, orderChoiceOf, weightsOf } from './request';

function chosenJson(chosen: ChosenOrders): object {
  const { state, notice, plan, weights, whatIf } = chosen;
  const scenario = { ...scenarioJson(chosen), plan };
  return {
    plan_state: state,
    plan_notice: notice,
    ...(weights && { your_weights: scenario }),
    ...(whatIf && { chosen_what_if: scenario }),
  };
}

/** Prints a session as it stands, apart from the parts already printed, and writes the files that the flags ask for. */
export async function reportHarvest(
  core: Core,
  id: string,
  { flags, terminal }: Invocation,
  printed = 0,
): Promise<void> {
  const records = core.harvestRecords;
  const session = records.read(id);
  const isDone = session.status === 'done';
  const choice = orderChoiceOf(flags);
  const isWhatIf = Object.keys(choice).length > 0;
  const chosen =
    isDone && (isWhatIf || session.format === 'harvest')
      ? { ...choice, ...records.scenario(id, choice), ...records.status(id, choice) }
      : null;
  const orders = flags.orders !== undefined && isDone ? records.export(id, 'orders', choice) : null;
  if (flags.json) terminal.json({ ...records.audit(id), ...(chosen && chosenJson(chosen)) });
  else if (session.format === 'imported') print(importedOutput(session.audit), terminal);
  else print([debateParts(session).slice(printed), endingOutput(session, chosen)], terminal);

  if (flags.audit !== undefined) {
    const { name, text } = records.export(id, 'audit');
    terminal.progress(`Wrote ${await writeNewFile(join(flags.audit, name), text)}`);
  }
  if (flags.orders !== undefined) {
    terminal.progress(
      orders
        ? `Wrote ${await writeNewFile(flags.orders, orders.text)}${isWhatIf ? `, for "${chosen?.name}"` : ''}`
        : 'There is no plan, so no order list was written.',
    );
  }
}

/** Prints each round as it closes, then the rest. Resolves to the exit code. */
export async function followHarvest(core: Core, id: string, invocation: Invocation): Promise<number> {
  const { flags, terminal } = invocation;
  const announced = new Set<string>();
  let printed = 0;
  for await (const { events, live } of core.running.watch<HarvestEvent | ImportedEvent>(id)) {
    announceWaits(live, announced, core.host.clock.now(), terminal);
    const last = events.at(-1);
    if (last?.type === 'failed' && flags.json) terminal.progress(`No plan: ${last.failure.message}`);
    const metered = events.findLast((event) => event.type === 'usage');
    if (metered) terminal.progress(`So far: ${describeUsage(metered.usage)}.`);
    if (flags.json || !events.some(({ type }) => type === 'reviewed' || type === 'harvest-started')) continue;
    const session = core.harvestRecords.read(id);
    if (session.format === 'imported') continue;
    const closed = 1 + session.rounds.filter(({ review }) => review).length;
    print(debateParts(session).slice(printed, closed), terminal);
    printed = closed;
  }
  await reportHarvest(core, id, invocation, printed);
  return core.harvestRecords.read(id).status === 'done' ? 0 : 1;
}

export const harvest = answering(async (core, invocation) => {
  const { argument: path, flags } = invocation;
  const prepared = await core.harvests.prepare(await harvestRequest(path, flags, core));
  // Bad weights are refused before anything is spent.
  bySeat(Object.entries(weightsOf(flags) ?? {}), votersOf(prepared.session.terms.setup));
  if (flags.estimate) return estimateAnswer(prepared.estimate);
  const id = launch(core, prepared.estimate, () => core.harvests.start(prepared), invocation);
  return followHarvest(core, id, invocation);
});
