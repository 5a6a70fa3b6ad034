import { ORPCError } from '@orpc/client';
import { useState, type ReactNode } from 'react';
import {
  CHANNEL_NAMES,
  CHANNEL_SECRETS,
  STATE_LABELS,
  type ChannelStatus,
  type RemoteChannel,
} from '../../../shared/watch/delivery/channels';
import { api } from '../../engine';
import { SecretField } from '../../settings/key-field';
import { useSettings } from '../../settings/settings-store';
import { Field, Toggle } from '../../ui/fields';
import { InlineError, useWork } from '../../ui/states';
import { noticePermission } from '../unread-count';
import { changing, saveDelivery } from '../watch-store';
import './channels.css';

function BrowserPermission(): ReactNode {
  const [permission, setPermission] = useState(noticePermission);
  if (permission === 'granted') return <small>This browser shows them while the page is open.</small>;
  if (permission === 'denied') return <small>This browser blocks them; see its site settings.</small>;
  return (
    <button onClick={() => void Notification.requestPermission().then(setPermission)}>
      Show in this browser
    </button>
  );
}

const HOW: Record<RemoteChannel, string> = {
  discord: "In the channel's settings, open Integrations, make a webhook and copy its address.",
  slack: 'Make a Slack app with an incoming webhook, and copy its address.',
  ntfy: 'Such as https://ntfy.sh/a-long-random-name. Anyone who knows the name of an open topic can read it.',
  telegram: 'Make a bot with BotFather, then send it /start from the chat that should get the alerts.',
  webhook: 'Each message is a POST of JSON with title, body and alerts.',
};

function Setup({
  channel,
  secret: source,
}: {
  channel: RemoteChannel;
  secret: ChannelStatus['secret'];
}): ReactNode {
  const telegramChat = useSettings().delivery.telegramChat;
  const { label, variable } = CHANNEL_SECRETS[channel];
  return (
    <div className="channel-setup">
      <small>
        {HOW[channel]} Without a keychain, set {variable} instead.
      </small>
      <SecretField
        label={label}
        source={source ?? 'none'}
        onSave={(secret) => changing(api.delivery.setSecret({ channel, secret }))}
      />
      {channel === 'telegram' && (
        <Field
          label="Telegram chat"
          placeholder="Its number, such as 123456789"
          value={telegramChat ?? ''}
          onCommit={(text) => saveDelivery({ telegramChat: text || null })}
        />
      )}
    </div>
  );
}

export function ChannelRow({ status }: { status: ChannelStatus }): ReactNode {
  const { channel, state, detail } = status;
  const name = CHANNEL_NAMES[channel];
  const isOff = useSettings().delivery.off.includes(channel);
  const [isOpen, setOpen] = useState(false);
  const [arrived, setArrived] = useState(false);
  const working = useWork();
  const turn = (on: boolean): Promise<unknown> =>
    saveDelivery(({ off }) => ({
      off: [...off.filter((other) => other !== channel), ...(on ? [] : [channel])],
    }));
  const test = async (): Promise<void> => {
    setArrived(false);
    await changing(api.delivery.test({ channel }));
    setArrived(true);
  };
  const canTest =
    state !== 'elsewhere' && state !== 'offline' && (channel === 'system' || status.secret !== 'none');
  // A test that could not be sent is stored as the channel's state, and need not be said twice.
  const isFailing = state === 'refused' || state === 'retrying';
  const isUnsent = working.error instanceof ORPCError && working.error.code === 'SERVICE_UNAVAILABLE';
  return (
    <div className="channel" role="group" aria-label={name}>
      {state === 'not-set-up' ? (
        <span className="unset">{name}</span>
      ) : (
        <Toggle label={name} checked={!isOff} onChange={(on) => working.mutate(() => turn(on))} />
      )}
      <p>
        <b className={state}>{STATE_LABELS[state]}</b> <span className="muted">{detail}</span>{' '}
        <span role="status">{arrived && !isFailing && '✓ The test was sent.'}</span>
        <InlineError error={isFailing && isUnsent ? null : working.error} />
      </p>
      <div className="row">
        {channel === 'system' && state === 'elsewhere' && <BrowserPermission />}
        {canTest && (
          <button disabled={working.isPending} onClick={() => working.mutate(test)}>
            Send a test
          </button>
        )}
        {channel !== 'system' && (
          <button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Close' : state === 'not-set-up' ? 'Set up' : 'Change'}
          </button>
        )}
      </div>
      {isOpen && channel !== 'system' && <Setup channel={channel} secret={status.secret} />}
    </div>
  );
}
