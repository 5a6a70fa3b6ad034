import { weightsChangeSchema } from '../../../../shared/record/api';
import { describeOutcome } from '../../../../shared/record/call-wording';
import type { RecordView } from '../../../../shared/record/views';
import type { Core } from '../../../app/core';
import { paragraph } from '../../../features/export/report/blocks';
import { answering } from '../answer';
import type { Invocation } from '../invocation';
import { addOfferedPrices } from '../requests';
import { callsOutput, recordOutput, weightsOutput } from './output';

async function caughtUp(core: Core, invocation: Invocation): Promise<RecordView> {
  await addOfferedPrices(core, invocation);
  await core.record.catchUp();
  return core.record.view();
}

export const show = answering(async (core, invocation) => {
  const view = await caughtUp(core, invocation);
  return { json: view, output: recordOutput(view) };
});

export const listCalls = answering(async (core, invocation) => {
  const { calls } = await caughtUp(core, invocation);
  return { json: calls, output: callsOutput(calls) };
});

export const weights = answering(async (core, invocation) => {
  const { argument } = invocation;
  const view = await caughtUp(core, invocation);
  const learning = argument ? core.record.changeWeights(weightsChangeSchema.parse(argument)) : view.learning;
  return { json: learning, output: weightsOutput(learning) };
});

export const outcome = answering(async ({ record }, { argument: id }) => {
  const { call } = await record.about(id);
  return { json: call, output: paragraph(describeOutcome(call)) };
});
