import { badInput } from '../../../../shared/errors';
import { isoTime } from '../../../../shared/time';
import type { RemoteChannel } from '../../../../shared/watch/delivery/channels';
import { inert, unlinked, type Message, type TextRules } from './compose';
import type { QueuedAlert } from './outbox';

interface Destination {
  /** The webhook's address, or the bot's token. */
  secret: string;
  telegramChat: string | null;
  env: Readonly<Record<string, string | undefined>>;
}

/** One outside service's contract. Each takes a POST of JSON, so no text ever reaches a header. */
export interface Service extends TextRules {
  /** Throws `badInput` if this can't be the service's secret, without quoting it. */
  check(secret: string): void;
  request(to: Destination, message: Message, alerts: readonly QueuedAlert[]): { url: URL; json: object };
  /** What to do about each refusal that the service explains, by a pattern in its reply. */
  advice: readonly (readonly [RegExp, string])[];
  /** How its reply to a delivered message looks, which tells it from a sign-in page or a wrong address. */
  receipt?: RegExp;
}

function webAddress(text: string): URL {
  const url = /\s/.test(text) ? null : URL.parse(text);
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
    throw badInput('The address must start with https:// or http://, and have no spaces. Copy it again.');
  }
  return url;
}

const SUPPRESS_EMBEDS = 1 << 2;

/** `content` holds 2,000 characters, and is always read as Markdown. */
const discord: Service = {
  titleLimit: 250,
  bodyLimit: 1740,
  escape: (text) =>
    unlinked(text)
      .replaceAll(/[\\*_~`|<>#[\]]/g, '\\$&')
      .replaceAll(/^( *\d*)([-+.])(?= )/gm, '$1\\$2'),
  check: webAddress,
  request({ secret }, { title, body }) {
    const url = webAddress(secret);
    // Without it, Discord answers before it has kept the message.
    url.searchParams.set('wait', 'true');
    const content = `${title}\n${body}`;
    return { url, json: { content, allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS } };
  },
  advice: [
    [/Unknown Webhook|Invalid Webhook Token/, 'The webhook is gone. Make a new one, and use its address.'],
    [/forum channels/, "It is a forum's webhook. End its address with ?thread_id= and a post's number."],
  ],
};

/** Slack advises at most 4,000 characters of `text`, and reads `&`, `<` and `>` as markup even without mrkdwn. */
const slack: Service = {
  titleLimit: 250,
  bodyLimit: 3700,
  escape: (text) => unlinked(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  check: webAddress,
  request: ({ secret }, { title, body }) => ({
    url: webAddress(secret),
    json: { text: `${title}\n${body}`, mrkdwn: false, unfurl_links: false, unfurl_media: false },
  }),
  advice: [
    [/channel_is_archived|channel_not_found/, 'Its channel is archived or gone. Make a webhook for another.'],
    [/action_prohibited|posting_to_general/, "The workspace's settings forbid posting to that channel."],
    [
      /no_service|no_team|invalid_token|no_active_hooks/,
      'The webhook is gone. Make a new one, and use its address.',
    ],
  ],
  // An app's webhook answers in plain text, and a workflow's in JSON.
  receipt: /^ok\s*$|"ok":\s*true/,
};

/** JSON is posted to the server's root, and names the topic. */
function serverAndTopic(address: string): { url: URL; topic: string } {
  const url = webAddress(address);
  const [, root, topic] = /^(.*\/)([\w-]{1,64})\/?$/.exec(url.pathname) ?? [];
  if (!root || !topic) throw badInput('The address must end in the topic, as https://ntfy.sh/my-topic does.');
  url.pathname = root;
  return { url, topic };
}

/** A message over 4,096 bytes would become an attachment. Markdown is off unless it is asked for. */
const ntfy: Service = {
  titleLimit: 250,
  bodyLimit: 3500,
  sizeOf: (text) => Buffer.byteLength(JSON.stringify(text)),
  escape: unlinked,
  check: serverAndTopic,
  request({ secret }, { title, body }) {
    const { url, topic } = serverAndTopic(secret);
    return { url, json: { topic, title, message: body || title } };
  },
  advice: [
    [/unauthorized|forbidden/, 'The topic is protected. Write its address as https://:TOKEN@server/topic.'],
  ],
  receipt: /"event":\s*"message"/,
};

/** `text` holds 4,096 characters, and is plain while there is no `parse_mode`. */
const telegram: Service = {
  titleLimit: 250,
  bodyLimit: 3800,
  escape: unlinked,
  check(token) {
    if (!/^\d+:[\w-]+$/.test(token)) {
      throw badInput('A bot token is a number, a colon and then letters. Copy it again from BotFather.');
    }
  },
  request({ secret, telegramChat, env }, { title, body }) {
    if (!telegramChat)
      throw badInput('Telegram needs a chat too. Give it in Settings or ROSTRUM_TELEGRAM_CHAT.');
    const url = webAddress(env.ROSTRUM_TELEGRAM_API || 'https://api.telegram.org');
    url.pathname = `${url.pathname.replace(/\/$/, '')}/bot${secret}/sendMessage`;
    const text = `${title}\n${body}`;
    return { url, json: { chat_id: telegramChat, text, link_preview_options: { is_disabled: true } } };
  },
  advice: [
    [
      /chat not found|initiate conversation/,
      "Check the chat's number, and send the bot /start from that chat.",
    ],
    [
      /blocked|kicked|not a member|rights/,
      'The bot may not write to that chat. Unblock it, or add it again.',
    ],
    [/migrate_to_chat_id/, 'The group became a supergroup, which has a new number. Give that one.'],
    [/Unauthorized|Not Found/, 'It does not know the token. Copy it again from BotFather.'],
  ],
  receipt: /"ok":\s*true/,
};

/** For a script. No key is `text` or `content`, which a chat service would render. */
const webhook: Service = {
  titleLimit: 250,
  bodyLimit: 10_000,
  escape: inert,
  check: webAddress,
  request: ({ secret }, message, alerts) => ({
    url: webAddress(secret),
    json: {
      ...message,
      alerts: alerts.map(({ alertId, symbol, title, body, sessionId, queuedAt }) => ({
        id: alertId,
        symbol,
        at: isoTime(queuedAt),
        title: inert(title),
        body: inert(body),
        sessionId,
      })),
    },
  }),
  advice: [],
};

export const SERVICES: Record<RemoteChannel, Service> = { discord, slack, ntfy, telegram, webhook };

/**
 * macOS cuts a notification's body at 256 bytes. Some Linux desktops read it as markup and others don't, so an
 * escape would show on those; look-alike characters read the same on all.
 */
export const SYSTEM_TEXT: TextRules = {
  titleLimit: 120,
  bodyLimit: 250,
  sizeOf: (text) => Buffer.byteLength(text),
  escape: (text) => inert(text.replaceAll('<', '＜').replaceAll(/&(?=\S*;)/g, '＆')),
};
