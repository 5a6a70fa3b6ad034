import { implement, type Router } from '@orpc/server';
import { contract } from '../../../shared/api';
import { requirePlainAddresses } from '../../debate/seating';
import { readRolesFile } from '../../sources/files/roles-file';
import { bytesOf } from '../../sources/files/user-file';
import { spentThisMonth } from '../../sources/social/charges';
import type { Engine } from '../engine';
import type { Delivery } from '../watch/delivery/delivery';

export function settingsRouter(
  engine: Engine,
  delivery: Delivery,
): Router<
  Pick<typeof contract, 'settings' | 'keys' | 'keyStorage' | 'sourceKeys' | 'sources' | 'models'>,
  Record<never, never>
> {
  const { host, settings, models, sourceKeys, web } = engine;
  const api = implement(contract);
  return {
    settings: {
      get: api.settings.get.handler(() => settings.get()),
      update: api.settings.update.handler(({ input }) => {
        requirePlainAddresses(input.panel);
        return settings.update(input);
      }),
      readRoles: api.settings.readRoles.handler(({ input }) => readRolesFile(input.name, bytesOf(input))),
    },
    keys: {
      source: api.keys.source.handler(({ input }) => models.keySource(input)),
      set: api.keys.set.handler(async ({ input: { endpoint, key } }) => {
        await models.setKey(endpoint, key);
        return models.keySource(endpoint);
      }),
    },
    keyStorage: {
      get: api.keyStorage.get.handler(() => host.secrets.storage()),
      saveObscured: api.keyStorage.saveObscured.handler(async ({ input }) => {
        await host.secrets.saveObscured(input.isChosen);
        await delivery.secretsMoved();
      }),
    },
    sourceKeys: {
      source: api.sourceKeys.source.handler(({ input }) => sourceKeys.source(input.name)),
      set: api.sourceKeys.set.handler(async ({ input: { name, key } }) => {
        await sourceKeys.set(name, key);
        return sourceKeys.source(name);
      }),
    },
    sources: {
      status: api.sources.status.handler(() => ({
        xSpentUsd: spentThisMonth(web, 'x').toFixed(),
        secContactInEnvironment: Boolean(host.env.ROSTRUM_SEC_CONTACT),
      })),
    },
    models: {
      providers: api.models.providers.handler(() => models.providers()),
      list: api.models.list.handler(({ input }) => models.list(input)),
      test: api.models.test.handler(({ input }) => models.test(input)),
      localServers: api.models.localServers.handler(() => models.localServers()),
      prices: api.models.prices.handler(({ input }) => models.prices(input)),
      spending: api.models.spending.handler(() => models.spending()),
    },
  };
}
