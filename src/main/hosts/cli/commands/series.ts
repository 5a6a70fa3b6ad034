import { plural } from '../../../../shared/figures';
import { SERIES_NAMES, type SeriesSummary } from '../../../../shared/series';
import { paragraph, table } from '../../../features/export/report/blocks';
import { importSeries, listSeries, removeSeries } from '../../../features/prices/series';
import { userFile } from '../../../sources/files/user-file';
import { answering } from '../answer';

const HEADING = ['name', 'series', 'first', 'last', 'rows'];

const cellsOf = ({ name, title, first, last, rows }: SeriesSummary): string[] => [
  name,
  title,
  first,
  last,
  String(rows),
];

export const importFiles = answering(async ({ series, host }, { operands, flags }) => {
  const files = await Promise.all(operands.map((path) => userFile(path, flags)));
  const imported = importSeries(series, { files, as: flags.as }, host.clock.now());
  const rows = imported.map((one) => [...cellsOf(one), ...[one.added, one.changed, one.skipped].map(String)]);
  return { json: imported, output: table([...HEADING, 'added', 'changed', 'skipped'], rows, [4, 5, 6, 7]) };
});

export const list = answering(({ series }) => {
  const stored = listSeries(series);
  const none = `No series is imported yet. "rostrum series import FILE" takes ${SERIES_NAMES.join(', ')}.`;
  return {
    json: stored,
    output: stored.length > 0 ? table(HEADING, stored.map(cellsOf), [4]) : paragraph(none),
  };
});

export const remove = answering(({ series }, { argument }) => {
  const removed = removeSeries(series, argument);
  return { json: removed, output: `Removed ${removed.name}: ${plural(removed.rows, 'row')}.` };
});
