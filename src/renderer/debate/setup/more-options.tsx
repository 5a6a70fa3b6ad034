import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';
import { debateRequestSchema } from '../../../shared/debate/request';
import { useSettings } from '../../settings/settings-store';
import { Field, Toggle, checked, readAmount, readNumber } from '../../ui/fields';
import { changeOptions, chooseHeadlines, formatOf, useSetup, type DebateOptions } from './setup-store';

/** A field commits when it is left, and one that is removed with its popover is never left. */
function leaveField(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

export function MoreOptions(): ReactNode {
  const setup = useSetup();
  const { data, options, withModels } = setup;
  const isWarRoom = formatOf(setup) === 'war-room';
  const { currency } = useSettings().account;
  const { rounds, horizonDays, held, turns, depth, devil, samples, fresh } = options;
  const changed = [
    isWarRoom ? rounds === 1 : rounds,
    horizonDays,
    held,
    !isWarRoom && turns,
    devil,
    withModels && samples,
    withModels && fresh,
  ].filter(Boolean);
  const field = (
    name: keyof DebateOptions,
    label: string,
    placeholder: string,
    read: (text: string) => unknown,
  ): ReactNode => (
    <Field
      label={label}
      placeholder={placeholder}
      inputMode="decimal"
      value={String(options[name] ?? '')}
      onCommit={async (text) => {
        const schema = debateRequestSchema.shape[name];
        changeOptions({ [name]: checked<unknown>(schema, text === '' ? undefined : read(text)) });
      }}
    />
  );
  return (
    <Popover.Root onOpenChange={(open) => open || leaveField()}>
      <Popover.Trigger>
        Options{changed.length > 0 && <b className="count">{changed.length}</b>}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="popup options" align="start" sideOffset={6} aria-label="Debate options">
          {!isWarRoom && field('rounds', 'Most rounds', depth === 'quick' ? '1' : '4', readNumber)}
          {field('horizonDays', 'Horizon in days', '7 for crypto, 30 for stocks', readNumber)}
          {field('held', `Already held, in ${currency}`, 'As in your portfolio', readAmount)}
          {isWarRoom ? (
            <Toggle
              label="Opening votes only"
              checked={rounds === 1}
              onChange={(on) => changeOptions({ rounds: on ? 1 : undefined })}
            />
          ) : (
            <Toggle
              label="The bear answers within the round"
              checked={turns === 'sequential'}
              onChange={(on) => changeOptions({ turns: on ? 'sequential' : undefined })}
            />
          )}
          <Toggle
            label="A devil's advocate challenges the outcome"
            checked={devil ?? false}
            onChange={(on) => changeOptions({ devil: on })}
          />
          {withModels && field('samples', 'Runs, to see if the verdict holds', '1', readNumber)}
          {withModels && (
            <Toggle
              label="Ask again instead of reusing stored replies"
              checked={fresh ?? false}
              onChange={(on) => changeOptions({ fresh: on })}
            />
          )}
          {data && !data.sample && (
            <div className="field">
              <Popover.Close onClick={chooseHeadlines}>Attach a headline file</Popover.Close>
              <small>A table of date, source and headline, used in place of the feeds.</small>
            </div>
          )}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
