import { implement, type Router } from '@orpc/server';
import { badInput } from '../../../../shared/errors';
import { deliveryContract } from '../../../../shared/watch/delivery/api';
import type { Engine } from '../../engine';
import type { Delivery } from './delivery';

export function deliveryRouter(
  delivery: Delivery,
  { host }: Engine,
): Router<typeof deliveryContract, Record<never, never>> {
  const api = implement(deliveryContract);
  return {
    channels: api.channels.handler(() => delivery.channels()),
    setSecret: api.setSecret.handler(({ input }) => delivery.setSecret(input.channel, input.secret)),
    test: api.test.handler(({ input, signal }) => delivery.test(input.channel, signal)),
    startsAtLogin: api.startsAtLogin.handler(() => host.shell?.startsAtLogin() ?? null),
    setStartsAtLogin: api.setStartsAtLogin.handler(({ input }) => {
      if (!host.shell) throw badInput('Only the desktop app can start at login.');
      host.shell.setStartsAtLogin(input.starts);
    }),
  };
}
