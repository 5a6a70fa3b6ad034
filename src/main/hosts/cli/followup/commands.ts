import { badInput } from '../../../../shared/errors';
import { courseSchema, type FollowUp } from '../../../../shared/followup/follow-up';
import {
  LONGEST_WORDS,
  questionSchema,
  thesisSchema,
  whatIfSchema,
} from '../../../../shared/followup/requests';
import type { Core } from '../../../app/core';
import { paragraph, paragraphs } from '../../../features/export/report/blocks';
import { followUpBlocks, followUpEvidence } from '../../../features/export/report/follow-ups';
import { answering, type Answer } from '../answer';
import { estimateAnswer, follow, launch } from '../debate/follow';
import type { Flags } from '../flags';
import { reportHarvest } from '../harvest/commands';
import { weightsOf } from '../harvest/request';
import type { Invocation } from '../invocation';
import { print, type Output } from '../render';
import { limitsOf, panelOrRules, validated } from '../requests';

type FollowUpFlags = Flags & {
  to?: string;
  position?: string;
  action?: string;
  move?: string;
  set?: string[];
  sameModels?: boolean;
};

/** The part of a request that says who speaks. */
function voicesOf(flags: FollowUpFlags, core: Core): object {
  return { ...limitsOf(flags), panel: flags.sameModels ? undefined : panelOrRules(flags, core) };
}

function requestOf({ operands: [id, ...words], flags }: Invocation<FollowUpFlags>, core: Core): object {
  const { to: seat, position } = flags;
  const text = words.join(' ').trim();
  if (text === '' || text.length > LONGEST_WORDS) throw badInput(`Write 1 to ${LONGEST_WORDS} characters.`);
  return { id, text, seat, position, ...voicesOf(flags, core) };
}

function whatIfNotice({ log }: Core, id: string): Output {
  const changes = log.summary(id).hypothetical?.changes;
  return changes ? paragraph(`Hypothetical: this session is a what-if. ${changes.join('. ')}`) : null;
}

/** Exit 1 when a model could not be heard. A seat that says it can't answer has answered. */
async function replyTo(
  core: Core,
  { argument: id, terminal }: Invocation,
  put: (signal: AbortSignal) => Promise<FollowUp>,
): Promise<Answer> {
  const stopping = new AbortController();
  terminal.onInterrupt(() => stopping.abort(new Error('Stopped before the answer came.')));
  const followUp = await put(stopping.signal);
  return {
    json: followUp,
    output: [
      whatIfNotice(core, id),
      followUpBlocks(followUp, followUpEvidence(core.sessions.readAny(id), [followUp])),
    ],
    exitCode: followUp.replies.some(({ status }) => status === 'failed') ? 1 : 0,
  };
}

function history(core: Core, id: string): Answer {
  const { followUps, whatIfs, topics } = core.followUps.view(id);
  const evidenceOn = followUpEvidence(core.sessions.readAny(id), followUps);
  const seats = topics[0]?.seats ?? [];
  const reruns = whatIfs.map(
    (run) =>
      `What-if ${run.id}, ${run.verdict?.action ?? run.status}: ${run.hypothetical?.changes.join('. ') || 'Nothing is changed'}.`,
  );
  const offer = seats[0]
    ? [
        `Seats: ${seats.map(({ seat }) => seat).join(', ')}.`,
        `A rule agent can answer: ${seats[0].suggested.join(' ')}`,
      ]
    : ['This session debated no position, so there is nobody to ask.'];
  return {
    json: { followUps, whatIfs, seats },
    output: [
      whatIfNotice(core, id),
      followUps.map((followUp) => followUpBlocks(followUp, evidenceOn)),
      '',
      paragraphs([...reruns, ...offer]),
    ],
  };
}

export const ask = answering((core, invocation) => {
  if (invocation.operands.length < 2) return history(core, invocation.argument);
  const request = validated(questionSchema, requestOf(invocation, core));
  return replyTo(core, invocation, (signal) => core.followUps.ask(request, signal));
});

export const thesis = answering<FollowUpFlags>((core, invocation) => {
  const { data: action } = courseSchema.safeParse(invocation.flags.action?.toUpperCase());
  if (!action)
    throw badInput('--action is not valid. Give buy, hold or sell; in a harvest debate, harvest or keep.');
  const request = validated(thesisSchema, { ...requestOf(invocation, core), action });
  return replyTo(core, invocation, (signal) => core.followUps.thesis(request, signal));
});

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

export const whatIf = answering<FollowUpFlags>(async (core, invocation) => {
  const { argument: id, flags, terminal } = invocation;
  const request = validated(whatIfSchema, { id, ...changesOf(flags), ...voicesOf(flags, core) });
  const original = core.log.summary(id);
  if (original.format === 'harvest' && request.weights && flags.move === undefined && !flags.set) {
    // The votes stand, so they are only counted again. This first call refuses a session with no plan.
    core.harvestRecords.whatIf(id, request.weights);
    return reportHarvest(core, id, invocation).then(() => 0);
  }
  const { whatIfs } = core.followUps;
  const prepared = await whatIfs.prepare(request);
  if (flags.estimate) return estimateAnswer(prepared.estimate);
  const rerun = launch(core, prepared.estimate, () => whatIfs.start(prepared), invocation);
  const exitCode = await follow(core, rerun, invocation);
  const was = original.verdict
    ? `The original's verdict was ${original.verdict.action}.`
    : 'The original has no verdict.';
  const compare = `Side by side: rostrum sessions compare ${id} ${rerun}`;
  if (!flags.json) print([paragraph(`This is hypothetical. ${was}`), compare], terminal);
  return exitCode;
});
