import { badInput } from '../../../shared/errors';
import { courseSchema, type FollowUp } from '../../../shared/followup/follow-up';
import { LONGEST_WORDS, questionSchema, thesisSchema } from '../../../shared/followup/requests';
import type { Core } from '../../app/core';
import { paragraph, paragraphs } from '../../export/report/blocks';
import { UNLINKED } from '../../export/report/evidence';
import { followUpBlocks } from '../../export/report/follow-ups';
import type { Invocation } from '../invocation';
import { answering, type Answer } from '../answer';
import type { Output } from '../render';
import { validated } from '../requests';
import { voicesOf, type FollowUpFlags } from './flags';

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
    output: [whatIfNotice(core, id), followUpBlocks(followUp, UNLINKED)],
    exitCode: followUp.replies.some(({ status }) => status === 'failed') ? 1 : 0,
  };
}

function history(core: Core, id: string): Answer {
  const { followUps, whatIfs, topics } = core.followUps.view(id);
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
      followUps.map((followUp) => followUpBlocks(followUp, UNLINKED)),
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
