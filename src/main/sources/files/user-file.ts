import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { RostrumError, badInput, messageOf } from '../../../shared/errors';
import { MAX_FILE_BYTES, refuseOversize } from '../../../shared/file-size';
import type { FileHints, UserFile } from '../../../shared/requests';

/** Shared memory reaches a worker without being copied. It is filled a piece at a time, so that the window goes on. */
async function joinShared(pieces: Buffer[]): Promise<Buffer> {
  const bytes = Buffer.from(new SharedArrayBuffer(pieces.reduce((size, { length }) => size + length, 0)));
  let filled = 0;
  for (const piece of pieces) {
    if (filled > 0) await nextTurn();
    filled += piece.copy(bytes, filled);
  }
  return bytes;
}

async function readBytes(path: string, ifTooLarge?: string): Promise<{ bytes: Buffer; savedAt: number }> {
  try {
    const { size, mtimeMs } = await stat(path);
    refuseOversize(basename(path), size, ifTooLarge);
    // A pipe has no size to ask for, and may have no end.
    const bytes = await joinShared(
      await createReadStream(path, { end: MAX_FILE_BYTES, highWaterMark: 2 ** 20 }).toArray(),
    );
    refuseOversize(basename(path), bytes.length, ifTooLarge);
    return { bytes, savedAt: mtimeMs };
  } catch (error) {
    if (error instanceof RostrumError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') throw badInput(`There is no file at ${path}; check the path.`);
    if (code === 'EISDIR') throw badInput(`${path} is a folder; give the path of a file.`);
    throw badInput(`${path} could not be read (${messageOf(error)}); check that you may open it.`);
  }
}

export async function userFile(path: string, { dateOrder, decimal }: FileHints): Promise<UserFile> {
  const { bytes, savedAt } = await readBytes(path);
  return { name: basename(path), base64: '', bytes, savedAt, dateOrder, decimal };
}

export async function documentFile(path: string): Promise<UserFile> {
  const { bytes } = await readBytes(path, 'split it, or add only the part that matters');
  return { name: basename(path), base64: '', bytes };
}

export function bytesOf({ base64, bytes }: UserFile): Buffer {
  return bytes ? Buffer.from(bytes) : Buffer.from(base64, 'base64');
}

/** The form in which a file is stored. */
export function inBase64<File extends UserFile>(file: File): File {
  return file.bytes ? { ...file, base64: bytesOf(file).toString('base64'), bytes: undefined } : file;
}
