import { createHash } from 'node:crypto';
import { fstatSync, ftruncateSync, readSync, rmSync, writeSync } from 'node:fs';
import type Sqlite from 'better-sqlite3';
import { withFile } from '../files';

// A backup ends in a label and the SHA-256 of all before them. SQLite ignores what follows its last page. The header's
// application id says that there is a checksum, so that the loss of either sign can't pass a backup off as an older one.

const APPLICATION_ID = Buffer.from('RsCk');
const APPLICATION_ID_AT = 68;
const NO_APPLICATION_ID = Buffer.alloc(APPLICATION_ID.length);
const LABEL = Buffer.from('Rostrum SHA-256:');
const TRAILER_BYTES = LABEL.length + 32;
const CHUNK_BYTES = 2 ** 20;

function bytesAt(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, position));
}

function trailerFor(file: number, length: number): Buffer {
  const hash = createHash('sha256');
  for (let at = 0; at < length; at += CHUNK_BYTES)
    hash.update(bytesAt(file, at, Math.min(CHUNK_BYTES, length - at)));
  return Buffer.concat([LABEL, hash.digest()]);
}

/** For a finished copy that nothing has open. */
export function addChecksum(path: string): void {
  withFile(path, 'r+', (file) => {
    writeSync(file, APPLICATION_ID, 0, APPLICATION_ID.length, APPLICATION_ID_AT);
    const { size } = fstatSync(file);
    writeSync(file, trailerFor(file, size), 0, TRAILER_BYTES, size);
  });
}

/** `absent` is a backup of an older Rostrum, or a data folder's own database. */
export function verifyChecksum(path: string): 'right' | 'wrong' | 'absent' {
  return withFile(path, 'r', (file) => {
    const length = Math.max(0, fstatSync(file).size - TRAILER_BYTES);
    const trailer = bytesAt(file, length, TRAILER_BYTES);
    const hasId = bytesAt(file, APPLICATION_ID_AT, APPLICATION_ID.length).equals(APPLICATION_ID);
    if (!hasId && !trailer.subarray(0, LABEL.length).equals(LABEL)) return 'absent';
    return trailer.equals(trailerFor(file, length)) ? 'right' : 'wrong';
  });
}

/** Makes a plain database of a private copy whose checksum is right. */
export function removeChecksum(path: string): void {
  // SQLite would apply a log that lay beside the backup, and the checksum does not cover it.
  rmSync(`${path}-wal`, { force: true });
  withFile(path, 'r+', (file) => {
    ftruncateSync(file, fstatSync(file).size - TRAILER_BYTES);
    writeSync(file, NO_APPLICATION_ID, 0, NO_APPLICATION_ID.length, APPLICATION_ID_AT);
  });
}

/** A backup that was moved into the data folder by hand is about to change, and must not look damaged for it. */
export function forgetChecksum(database: Sqlite.Database): void {
  if (database.pragma('application_id', { simple: true }) === 0) return;
  // The checkpoint cuts the file at its last page.
  database.exec('PRAGMA application_id = 0; PRAGMA wal_checkpoint(TRUNCATE)');
}
