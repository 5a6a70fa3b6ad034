import { extname } from 'node:path';
import { EXPORT_FORMATS } from '../../../shared/choices';
import { badInput } from '../../../shared/errors';
import { describeImport, type ExportFormat } from '../../../shared/export/api';
import type { Invocation } from '../invocation';
import { userFile } from '../../sources/files/user-file';
import { withCore } from '../with-core';
import { deliver } from './deliver';

function formatOf(out: string | undefined): ExportFormat {
  if (out === undefined) return 'json';
  const format = EXPORT_FORMATS.find((name) => `.${name}` === extname(out).toLowerCase());
  if (!format) throw badInput(`Say what to write to ${out}, with --to ${EXPORT_FORMATS.join('|')}.`);
  return format;
}

export function exportSession(invocation: Invocation): Promise<number> {
  const { argument: id, flags } = invocation;
  const own = flags as { to?: ExportFormat; out?: string; private?: boolean };
  const to = own.to ?? formatOf(own.out);
  return withCore(flags, (core) => {
    const file = core.exports.session(id, to, own.private);
    const hint = own.private ? [] : ['--private keeps everything.'];
    return deliver({ ...file, notes: [...file.notes, ...hint] }, invocation);
  });
}

export function importSession({ argument: path, flags, terminal }: Invocation): Promise<number> {
  return withCore(flags, async (core) => {
    const imported = core.exports.import(await userFile(path, {}));
    const { session, result } = imported;
    if (!flags.json)
      terminal.print(`${describeImport(imported)} Read it with: rostrum sessions show ${session.id}`);
    else
      terminal.json(
        session.origin === 'imported' ? core.harvestRecords.audit(session.id) : { ...session, result },
      );
    return 0;
  });
}
