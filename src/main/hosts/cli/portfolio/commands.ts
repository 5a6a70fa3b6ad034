import { badInput } from '../../../../shared/errors';
import { plural } from '../../../../shared/figures';
import { paragraph } from '../../../features/export/report/blocks';
import { writeNewFile } from '../write-file';
import { fileLotsOutput, portfolioOutput, realisedOutput } from './holdings-output';
import { fileOutput, importsOutput, rowsOutput } from './import-output';
import { givenFile, idOf, portfolioCommand, profileOf } from './requests';

export const importFiles = portfolioCommand(async ({ portfolio }, { operands, flags }) => {
  const files = await Promise.all(operands.map((path) => givenFile(path, flags)));
  const outcomes = await (flags.preview ? portfolio.preview(files) : portfolio.import(files));
  return { json: outcomes, output: outcomes.map((one) => fileOutput(one, flags.preview ?? false)) };
});

export const show = portfolioCommand(async (core, { flags }) => {
  const view = await core.portfolio.view({
    profile: profileOf(flags, core),
    realised: flags.json ? 'sales' : 'totals',
  });
  return { json: view, output: !flags.json && portfolioOutput(view, flags.lots ?? false) };
});

export const realised = portfolioCommand(async (core, { flags }) => {
  const profile = profileOf(flags, core);
  if (!profile) throw badInput('Gains depend on the tax rules; add --tax us, --tax in or --tax uk.');
  if (flags.year !== undefined && !/^\d{4}([-/]\d\d)?$/.test(flags.year))
    throw badInput(`"${flags.year}" is not a tax year; write it like 2026, or 2026-27.`);
  const request = { profile, year: flags.year === undefined ? undefined : parseInt(flags.year) };
  if (flags.csv !== undefined) {
    const { label, text } = await core.portfolio.realisedCsv(request);
    const file = await writeNewFile(flags.csv, text);
    return { json: { file }, output: paragraph(`Wrote ${file}, with the sales of ${label}.`) };
  }
  const found = await core.portfolio.realised(request);
  return { json: found, output: !flags.json && realisedOutput(found) };
});

export const lots = portfolioCommand(async (core, { argument, flags }) => {
  const file = await givenFile(argument, flags);
  const profile = profileOf(flags, core);
  if (!profile) throw badInput('Lots depend on the tax rules; add --tax us, --tax in or --tax uk.');
  const found = await core.portfolio.lots(file, profile);
  return { json: found, output: !flags.json && fileLotsOutput(found) };
});

export const imports = portfolioCommand(({ portfolio }) => {
  const past = portfolio.imports();
  return { json: past, output: importsOutput(past) };
});

export const undo = portfolioCommand(async ({ portfolio }, { argument }) => {
  const undone = await portfolio.undo(idOf(argument, 'an import; see "rostrum portfolio imports"'));
  const { name, rows: all, ownRows } = undone;
  const kept = all > ownRows ? ` Other imports also have the other ${all - ownRows}.` : '';
  return { json: undone, output: paragraph(`Took back ${plural(ownRows, 'row')} of ${name}.${kept}`) };
});

export const rows = portfolioCommand(async ({ portfolio }, { argument: symbol, flags }) => {
  const repeatedRows = await portfolio.repeatedRows();
  const found = portfolio.rows({ symbol, page: Math.max(0, (flags.page ?? 1) - 1) });
  const more = `${found.rows.length} of ${plural(found.total, 'row')}; --page gives the others.`;
  return {
    json: { ...found, repeatedRows },
    output: [
      found.total === 0 ? 'No row is stored for that.' : rowsOutput(found.rows, repeatedRows),
      found.rows.length < found.total && more,
    ],
  };
});
