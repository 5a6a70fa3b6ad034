import { badInput } from './errors';

const MAX_FILE_MB = 32;
export const MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024;

/** Hosts call this before they load a file. */
export function refuseOversize(name: string, sizeBytes: number, advice = 'export a shorter period'): void {
  if (sizeBytes <= MAX_FILE_BYTES) return;
  throw badInput(`${name} is larger than the limit of ${MAX_FILE_MB} MB: ${advice}.`);
}
