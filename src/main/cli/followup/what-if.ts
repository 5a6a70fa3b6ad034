import { badInput } from '../../../shared/errors';
import { whatIfSchema } from '../../../shared/followup/requests';
import { paragraph } from '../../export/report/blocks';
import { withCore } from '../answer';
import { follow, launch, printEstimate } from '../debate/follow';
import { reportHarvest } from '../harvest/report';
import { weightsOf } from '../harvest/request';
import type { Invocation } from '../invocation';
import { print } from '../render';
import { validated } from '../requests';
import { voicesOf, type FollowUpFlags } from './flags';

function numberIn(text: string, example: string): number {
  const [, figure] = /^([-+]?\d*\.?\d+)%?$/.exec(text.trim()) ?? [];
  if (figure === undefined) throw badInput(`"${text}" is not a plain number; write it like ${example}.`);
  return Number(figure);
}

function changesOf(flags: FollowUpFlags): object {
  const facts = (flags.set ?? []).map((entry) => {
    const [id = '', ...value] = entry.split('=');
    return [id.trim(), numberIn(value.join('=') || entry, '--set rsi.14=80')];
  });
  return {
    move: flags.move === undefined ? undefined : numberIn(flags.move, '--move -10'),
    facts: Object.fromEntries(facts),
    weights: weightsOf(flags) ?? undefined,
  };
}

export function whatIf(invocation: Invocation): Promise<number> {
  const { argument: id, terminal } = invocation;
  const flags: FollowUpFlags = invocation.flags;
  return withCore(flags, async (core) => {
    const request = validated(whatIfSchema, { id, ...changesOf(flags), ...voicesOf(flags, core) });
    const original = core.log.summary(id);
    if (original.format === 'harvest' && request.weights && flags.move === undefined && !flags.set) {
      // The votes stand, so they are only counted again. This first call refuses a session with no plan.
      core.harvestRecords.whatIf(id, request.weights);
      return reportHarvest(core, id, invocation).then(() => 0);
    }
    const { whatIfs } = core.followUps;
    const prepared = await whatIfs.prepare(request);
    if (flags.estimate) return printEstimate(prepared.estimate, invocation);
    const rerun = launch(core, prepared.estimate, () => whatIfs.start(prepared), invocation);
    const isDone = await follow(core, rerun, invocation);
    if (!flags.json) {
      const was = original.verdict
        ? `The original's verdict was ${original.verdict.action}.`
        : 'The original has no verdict.';
      print(
        [paragraph(`This is hypothetical. ${was}`), `Side by side: rostrum sessions compare ${id} ${rerun}`],
        terminal,
      );
    }
    return isDone ? 0 : 1;
  });
}
