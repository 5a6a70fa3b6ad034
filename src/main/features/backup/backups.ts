import { appendFile, copyFile, open, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PIECE_BYTES, type BackupContents, type Copy, type Restored } from '../../../shared/backup/views';
import { badInput, messageOf, unavailable } from '../../../shared/errors';
import { localDate } from '../../../shared/time';
import { copiesFolder, listCopies } from '../../store/backup/copies';
import { isDamage } from '../../store/files';
import type { Engine } from '../engine';
import { runBackupJob } from './jobs';
import { restoreWhileOpen } from './restore';
import { endTransfer, newTransfer, transferPath } from './transfers';
import { Upkeep } from './upkeep';

/** Backup and restore for a page, which gets and sends the file in pieces. */
export class Backups {
  readonly upkeep: Upkeep;
  private readonly home: string;
  private readonly checked = new Map<string, BackupContents>();

  constructor(private readonly parts: Engine) {
    this.home = parts.host.home;
    this.upkeep = new Upkeep(parts.host);
  }

  async create(): Promise<{ id: string; name: string; bytes: number }> {
    const { id, path } = newTransfer(this.home);
    try {
      await runBackupJob('write', { home: this.home, path });
    } catch (error) {
      this.discard(id);
      if (isDamage(error)) throw error;
      throw unavailable(
        `The backup could not be made (${messageOf(error)}); check the free disk space.`,
        error,
      );
    }
    return { id, name: `rostrum-${localDate(this.parts.clock.now())}.db`, bytes: (await stat(path)).size };
  }

  async read(id: string, offset: number): Promise<string> {
    const file = await open(transferPath(this.home, id));
    try {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(PIECE_BYTES), 0, PIECE_BYTES, offset);
      return buffer.toString('base64', 0, bytesRead);
    } finally {
      await file.close();
    }
  }

  async begin(copy?: string): Promise<{ id: string }> {
    if (copy !== undefined && !this.copies().some(({ name }) => name === copy)) {
      throw badInput(`There is no longer a copy named ${copy}; choose another.`);
    }
    const { id, path } = newTransfer(this.home);
    await (copy ? copyFile(join(copiesFolder(this.home), copy), path) : writeFile(path, ''));
    return { id };
  }

  async send(id: string, offset: number, base64: string): Promise<void> {
    const path = transferPath(this.home, id);
    if ((await stat(path)).size !== offset || this.checked.has(id)) {
      throw badInput('A piece of the file went astray; choose the file again.');
    }
    await appendFile(path, base64, 'base64');
  }

  async check(id: string, name: string): Promise<BackupContents> {
    const contents = await runBackupJob('check', { path: transferPath(this.home, id), name });
    this.checked.set(id, contents);
    return contents;
  }

  async restore(id: string): Promise<Restored> {
    const contents = this.checked.get(id) ?? (await this.check(id, 'The file'));
    const replacedKeptAt = await this.parts.reader.asLongWrite(async () => {
      // A copy that is under way has the database open.
      await this.upkeep.idle();
      return restoreWhileOpen(this.parts, transferPath(this.home, id));
    });
    this.parts.series.forgetLoaded();
    this.upkeep.restored();
    this.discard(id);
    return { ...contents, replacedKeptAt };
  }

  discard(id: string): void {
    this.checked.delete(id);
    endTransfer(this.home, id);
  }

  copies(): Copy[] {
    return listCopies(this.home);
  }
}
