import { RostrumError, messageOf } from '../../../../shared/errors';
import type { KeySource } from '../../../../shared/models';
import {
  CHANNEL_SECRETS,
  type Channel,
  type RemoteChannel,
} from '../../../../shared/watch/delivery/channels';
import type { Foundation } from '../../foundation';
import { compose } from './compose';
import type { QueuedAlert } from './outbox';
import { post, SendFailure } from './post';
import { SERVICES, SYSTEM_TEXT, type Service } from './services';

const secretName = (channel: RemoteChannel): string => `channel:${channel}`;

/** Sends one message on a channel. It alone handles the channels' secrets. */
export class Sender {
  constructor(private readonly parts: Pick<Foundation, 'host' | 'settings'>) {}

  isInEnvironment(channel: RemoteChannel): boolean {
    return this.fromEnvironment(channel) !== null;
  }

  async secretSource(channel: Channel): Promise<KeySource> {
    if (channel === 'system') return 'none';
    // Only a secret that was saved can fail to open; sending then says that the keychain is locked.
    const isSaved = await this.parts.host.secrets.get(secretName(channel)).then(Boolean, () => true);
    return isSaved ? 'saved' : this.isInEnvironment(channel) ? 'environment' : 'none';
  }

  /** Null forgets it. */
  async setSecret(channel: RemoteChannel, secret: string | null): Promise<void> {
    if (secret !== null) SERVICES[channel].check(secret);
    await this.parts.host.secrets.set(secretName(channel), secret);
  }

  /** Whether this process has what the channel needs. */
  async canSend(channel: Channel): Promise<boolean> {
    const { shell, offline } = this.parts.host;
    if (channel === 'system') return shell !== undefined;
    return !offline && (await this.secretSource(channel)) !== 'none';
  }

  /** What would stop any message before it left: a locked keychain, a bad address or no chat. Null if nothing would. */
  async obstacle(channel: RemoteChannel, trial: QueuedAlert): Promise<string | null> {
    try {
      await this.request(channel, [trial]);
      return null;
    } catch (error) {
      if (!(error instanceof RostrumError)) throw error;
      return error.message;
    }
  }

  /** Rejects with a `SendFailure`, or the signal's reason. Ask `canSend` first. */
  async send(channel: Channel, alerts: readonly QueuedAlert[], signal: AbortSignal): Promise<void> {
    try {
      if (channel === 'system') await this.notify(alerts);
      else await post(this.parts.host, channel, await this.request(channel, alerts), signal);
    } catch (error) {
      if (!(error instanceof RostrumError)) throw error;
      throw new SendFailure(error.message, { lasting: error.kind === 'bad-input' });
    }
  }

  private async notify(alerts: readonly QueuedAlert[]): Promise<void> {
    const { shell, clock } = this.parts.host;
    const only = alerts.length === 1 ? alerts[0] : undefined;
    const opens = only?.sessionId ? { alertId: only.alertId, sessionId: only.sessionId } : null;
    await shell?.notify({ ...compose(alerts, SYSTEM_TEXT, clock.now()), opens }).catch((error: unknown) => {
      const mend = "Allow Rostrum's notifications in the system's settings.";
      throw new SendFailure(`The system did not show it (${messageOf(error)}). ${mend}`, { lasting: true });
    });
  }

  private async request(
    channel: RemoteChannel,
    alerts: readonly QueuedAlert[],
  ): Promise<ReturnType<Service['request']>> {
    const { host, settings } = this.parts;
    const { env } = host;
    const service = SERVICES[channel];
    const secret = (await host.secrets.get(secretName(channel))) ?? this.fromEnvironment(channel) ?? '';
    service.check(secret);
    const telegramChat = settings.get().delivery.telegramChat ?? env.ROSTRUM_TELEGRAM_CHAT?.trim() ?? null;
    const message = compose(alerts, service, host.clock.now());
    return service.request({ secret, telegramChat, env }, message, alerts);
  }

  private fromEnvironment(channel: RemoteChannel): string | null {
    return this.parts.host.env[CHANNEL_SECRETS[channel].variable]?.trim() || null;
  }
}
