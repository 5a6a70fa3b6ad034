import { extname } from 'node:path';
import { EXPORT_FORMATS } from '../../../../shared/choices';
import { badInput } from '../../../../shared/errors';
import { describeImport, type ExportFormat } from '../../../../shared/export/api';
import { userFile } from '../../../sources/files/user-file';
import { answering, withCore } from '../answer';
import type { Invocation } from '../invocation';
import { deliver } from '../write-file';

interface ExportFlags {
  to: ExportFormat;
  out: string;
  private: boolean;
}

function formatOf(out: string | undefined): ExportFormat {
  if (out === undefined) return 'json';
  const format = EXPORT_FORMATS.find((name) => `.${name}` === extname(out).toLowerCase());
  if (!format) throw badInput(`Say what to write to ${out}, with --to ${EXPORT_FORMATS.join('|')}.`);
  return format;
}

export function exportSession(invocation: Invocation<ExportFlags>): Promise<number> {
  const { argument: id, flags } = invocation;
  const to = flags.to ?? formatOf(flags.out);
  return withCore(invocation, (core) => {
    const file = core.exports.session(id, to, flags.private);
    const hint = flags.private ? [] : ['--private keeps everything.'];
    return deliver({ ...file, notes: [...file.notes, ...hint] }, invocation);
  });
}

export const importSession = answering(async (core, { argument: path }) => {
  const imported = core.exports.import(await userFile(path, {}));
  const { session, result } = imported;
  return {
    json: session.origin === 'imported' ? core.harvestRecords.audit(session.id) : { ...session, result },
    output: `${describeImport(imported)} Read it with: rostrum sessions show ${session.id}`,
  };
});
