import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { channelSchema, remoteChannelSchema, type ChannelStatus } from './channels';

export const deliveryContract = {
  channels: oc.output(type<ChannelStatus[]>()),
  /** A webhook's address or a bot's token. It never comes back. Null forgets it. */
  setSecret: oc
    .input(z.object({ channel: remoteChannelSchema, secret: z.string().trim().min(1).max(2000).nullable() }))
    .output(type<void>()),
  /** Sends one message now, even in quiet hours. Rejects with the reason if it did not arrive. */
  test: oc.input(z.object({ channel: channelSchema })).output(type<void>()),
  /** Null outside the desktop app. */
  startsAtLogin: oc.output(type<boolean | null>()),
  setStartsAtLogin: oc.input(z.object({ starts: z.boolean() })).output(type<void>()),
};
