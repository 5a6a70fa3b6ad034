import { Dialog } from 'radix-ui';
import { createContext, use, type ReactNode } from 'react';
import { NO_PROMPT, callsOfTurn, describeTurn, type AskedTurn } from '../../shared/review/calls';
import { Calls, WithCalls } from './call-list';

/** The id of the session in a replay. Each statement within it then offers its prompts. */
export const InspectedSession = createContext<string | null>(null);

function TurnCalls({ id, turn }: { id: string; turn: AskedTurn }): ReactNode {
  return (
    <WithCalls id={id}>
      {(all) => {
        const calls = callsOfTurn(all, turn);
        if (calls.length === 0)
          return <p>{turn.model === null ? NO_PROMPT : 'No request is stored for this turn.'}</p>;
        return (
          <>
            {turn.model === null && <p>{NO_PROMPT} It took this turn over from the model below.</p>}
            {calls[0]?.seat === null && (
              <p className="callout">
                This session did not record whose turn each call was, so these are all of its calls to{' '}
                {turn.model}.
              </p>
            )}
            <Calls calls={calls} open={calls[0]?.seat !== null} />
          </>
        );
      }}
    </WithCalls>
  );
}

/** Nothing outside a replay. */
export function PromptButton(turn: AskedTurn): ReactNode {
  const id = use(InspectedSession);
  if (id === null) return null;
  const name = turn.model === null ? 'No prompt' : 'Prompt';
  return (
    <Dialog.Root>
      <Dialog.Trigger className="link prompt" aria-label={`${name}: ${describeTurn(turn)}`}>
        {name}
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="veil" />
        <Dialog.Content className="popup inspector" aria-describedby={undefined}>
          <div className="row">
            <Dialog.Title className="grow">{describeTurn(turn)}</Dialog.Title>
            <Dialog.Close>Close</Dialog.Close>
          </div>
          <TurnCalls id={id} turn={turn} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
