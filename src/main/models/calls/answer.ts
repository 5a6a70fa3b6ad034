import { advised } from '../../../shared/message';
import { quoted } from '../faults/messages';
import { ModelFault, type ModelCall } from '../models';
import { judge, type RawReply } from '../replies/judge';
import { repairPrompts } from '../replies/prompt-endings';
import { reuseReply, storedReplies } from '../replies/reply-store';
import type { Database } from '../../store/database';
import type { CallContext } from './context';
import { askUntilAnswered } from './retry-loop';

type Faulty = RawReply & { problem: string };

/** A stored reply that is still valid, or else the session's faulty first reply if its repair was never had. */
export function recall<Reply>(
  database: Database,
  requestKey: string,
  call: ModelCall<Reply>,
): { reply: Reply } | { unrepaired: Faulty | null } {
  const stored = storedReplies(database, requestKey, call);
  for (const candidate of stored) {
    const judgement = judge(candidate, (json) => call.read(json));
    if (!judgement.valid) continue;
    if (candidate.sessionId !== call.sessionId) reuseReply(database, candidate.id, call);
    return { reply: judgement.reply };
  }
  // After a failed repair the call starts over, or resuming could only fail again.
  const last = stored.find(({ sessionId, ending }) => sessionId === call.sessionId && ending !== 'reasoning');
  if (last?.stage !== 'first' || last.problem === null || last.ending === 'refused')
    return { unrepaired: null };
  return { unrepaired: { ...last, problem: last.problem } };
}

/** One reply, one repair if it is faulty, and then a fault. */
export async function askAndRepair<Reply>(
  context: CallContext<Reply>,
  unrepaired: Faulty | null,
): Promise<Reply> {
  const { prompts, maxOutputTokens } = context.call;
  let faulty = unrepaired;
  if (faulty === null) {
    const first = await askUntilAnswered(context, { stage: 'first', prompts, answerTokens: maxOutputTokens });
    if (first.valid) return first.reply;
    if (first.ending === 'refused' || first.ending === 'reasoning') throw faultOf(context, first);
    faulty = first;
  }
  const wasCut = faulty.ending === 'length';
  const second = await askUntilAnswered(context, {
    stage: 'repair',
    // Shown its runaway reply, a small model writes the same again.
    prompts: repairPrompts(prompts, wasCut ? '' : faulty.text, faulty.problem),
    answerTokens: wasCut ? maxOutputTokens * 2 : maxOutputTokens,
  });
  if (second.valid) return second.reply;
  throw faultOf(context, second);
}

function faultOf({ call, key }: CallContext<unknown>, { ending, text, problem }: Faulty): ModelFault {
  const { model } = call.choice;
  switch (ending) {
    case 'refused':
      return new ModelFault(
        'refused',
        advised(
          `${model} declined to answer, or its provider's content filter ended the reply${quoted(text, key)}`,
          'choose another model',
        ),
      );
    case 'reasoning':
      return new ModelFault(
        'cut-off',
        advised(`${model} spent all of its output on reasoning`, 'choose a model that reasons less'),
      );
    case 'length':
      return new ModelFault(
        'cut-off',
        advised(`${model} ran past its length limit even when asked for less`, 'choose another model'),
      );
    case 'stop':
      return new ModelFault(
        'invalid-reply',
        advised(
          `${model} gave no usable reply in two tries${quoted(problem, key)}`,
          'try again or choose a stronger model',
        ),
      );
  }
}
