import { implement, type Router } from '@orpc/server';
import { backupContract } from '../../../shared/backup/api';
import type { Backups } from './backups';

export function backupRouter(backups: Backups): Router<typeof backupContract, Record<never, never>> {
  const api = implement(backupContract);
  return {
    create: api.create.handler(() => backups.create()),
    read: api.read.handler(({ input }) => backups.read(input.id, input.offset)),
    begin: api.begin.handler(({ input }) => backups.begin(input.copy)),
    send: api.send.handler(({ input }) => backups.send(input.id, input.offset, input.base64)),
    check: api.check.handler(({ input }) => backups.check(input.id, input.name)),
    restore: api.restore.handler(({ input }) => backups.restore(input.id)),
    discard: api.discard.handler(({ input }) => backups.discard(input.id)),
    copies: api.copies.handler(() => backups.copies()),
    health: api.health.handler(() => backups.upkeep.health),
  };
}
