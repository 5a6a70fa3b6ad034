import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { jumpAnswerSchema, ratioOf, type JumpAnswer } from '../../shared/price-jumps';
import { answersOffered, inWindow, type Message } from '../../shared/message';
import { api } from '../engine';
import { Field } from './fields';
import { InlineError } from './states';

const NAMES: Record<string, string> = {
  real: 'A real move',
  wrong: 'A fault in the data',
  ask: 'Ask me again',
};

interface PriceQuestionProps {
  message: Message;
  onAnswered(): unknown;
}

/** A button for each answer that a message of the price gate offers; nothing for any other message. */
export function JumpAnswers({ message, onAnswered }: PriceQuestionProps): ReactNode {
  const all = answersOffered(message);
  // A backtest of several assets may ask several questions, which are then put one at a time.
  const offered = all.filter(({ symbol, day }) => symbol === all[0]?.symbol && day === all[0].day);
  const split = offered.find(({ answer }) => ratioOf(answer) !== null);
  const save = async (answer: JumpAnswer): Promise<void> => {
    const read = jumpAnswerSchema.safeParse(answer);
    if (!read.success) throw new Error('Write new shares to old, such as 10:1.');
    await api.market.answerJump(read.data);
    await onAnswered();
  };
  const saving = useMutation({ mutationFn: save });
  if (offered.length === 0) return null;
  return (
    <div className="row bottom" role="group" aria-label="What the jump was">
      {all.length > offered.length && <b>{all[0]?.symbol}</b>}
      {offered.map((one) => (
        <button key={one.answer} type="button" disabled={saving.isPending} onClick={() => saving.mutate(one)}>
          {NAMES[one.answer] ?? `A ${one.answer.replace(':', '-for-')} split`}
        </button>
      ))}
      {split && (
        <Field
          label="Another split, new shares to old"
          placeholder="3:2"
          value=""
          onCommit={async (answer) => answer && save({ ...split, answer })}
        />
      )}
      <InlineError error={saving.error} />
    </div>
  );
}

/** A message about prices, with its answers where it asks what a jump was. */
export function PriceQuestion(props: PriceQuestionProps): ReactNode {
  return (
    <div className="callout">
      <p>{inWindow(props.message)}</p>
      <JumpAnswers {...props} />
    </div>
  );
}
