import { badInput } from '../../../shared/errors';
import { plural } from '../../../shared/figures';
import { writeNewFile } from '../harvest/new-file';
import { answering, givenFile, idOf, profileOf, type PortfolioInvocation } from './requests';
import { fileLines, importLines, rowLines } from '../print/import-lines';
import { said } from '../print/layout';
import { fileLotsLines, portfolioLines, realisedLines } from '../print/portfolio-lines';

export async function importFiles(invocation: PortfolioInvocation): Promise<number> {
  const { operands, flags, terminal } = invocation;
  const files = await Promise.all(operands.map((path) => givenFile(path, flags)));
  return answering(invocation, async ({ portfolio }) => {
    const outcomes = await (flags.preview ? portfolio.preview(files) : portfolio.import(files));
    return {
      json: outcomes,
      lines: outcomes.flatMap((one) => fileLines(one, flags.preview ?? false, terminal)),
    };
  });
}

export function show(invocation: PortfolioInvocation): Promise<number> {
  const { flags, terminal } = invocation;
  return answering(invocation, async (core) => {
    const view = await core.portfolio.view({
      profile: profileOf(flags, core),
      realised: flags.json ? 'sales' : 'totals',
    });
    return { json: view, lines: flags.json ? [] : portfolioLines(view, flags.lots ?? false, terminal) };
  });
}

export function realised(invocation: PortfolioInvocation): Promise<number> {
  const { terminal } = invocation;
  const flags: PortfolioInvocation['flags'] & { year?: string; csv?: string } = invocation.flags;
  return answering(invocation, async (core) => {
    const profile = profileOf(flags, core);
    if (!profile) throw badInput('Gains depend on the tax rules; add --tax us, --tax in or --tax uk.');
    if (flags.year !== undefined && !/^\d{4}([-/]\d\d)?$/.test(flags.year))
      throw badInput(`"${flags.year}" is not a tax year; write it like 2026, or 2026-27.`);
    const request = { profile, year: flags.year === undefined ? undefined : parseInt(flags.year) };
    if (flags.csv !== undefined) {
      const { label, text } = await core.portfolio.realisedCsv(request);
      const file = await writeNewFile(flags.csv, text);
      return { json: { file }, lines: said(`Wrote ${file}, with the sales of ${label}.`, terminal) };
    }
    const found = await core.portfolio.realised(request);
    return { json: found, lines: flags.json ? [] : realisedLines(found, terminal) };
  });
}

export async function lots(invocation: PortfolioInvocation): Promise<number> {
  const { argument, flags, terminal } = invocation;
  const file = await givenFile(argument, flags);
  return answering(invocation, async (core) => {
    const profile = profileOf(flags, core);
    if (!profile) throw badInput('Lots depend on the tax rules; add --tax us, --tax in or --tax uk.');
    const found = await core.portfolio.lots(file, profile);
    return { json: found, lines: flags.json ? [] : fileLotsLines(found, terminal) };
  });
}

export function imports(invocation: PortfolioInvocation): Promise<number> {
  return answering(invocation, ({ portfolio }) => {
    const past = portfolio.imports();
    return { json: past, lines: importLines(past, invocation.terminal) };
  });
}

export function undo(invocation: PortfolioInvocation): Promise<number> {
  return answering(invocation, async ({ portfolio }) => {
    const undone = await portfolio.undo(
      idOf(invocation.argument, 'an import; see "rostrum portfolio imports"'),
    );
    const { name, rows: all, ownRows } = undone;
    const kept = all > ownRows ? ` Other imports also have the other ${all - ownRows}.` : '';
    return {
      json: undone,
      lines: said(`Took back ${plural(ownRows, 'row')} of ${name}.${kept}`, invocation.terminal),
    };
  });
}

export function rows(invocation: PortfolioInvocation): Promise<number> {
  const { argument: symbol, flags, terminal } = invocation;
  return answering(invocation, async ({ portfolio }) => {
    const repeatedRows = await portfolio.repeatedRows();
    const found = portfolio.rows({ symbol, page: Math.max(0, (flags.page ?? 1) - 1) });
    const more = `${found.rows.length} of ${plural(found.total, 'row')}; --page gives the others.`;
    const lines =
      found.total === 0 ? ['No row is stored for that.'] : rowLines(found.rows, terminal, repeatedRows);
    return {
      json: { ...found, repeatedRows },
      lines: found.rows.length < found.total ? [...lines, more] : lines,
    };
  });
}
