import { PDFDocument } from 'pdf-lib';
import { expect, it } from 'vitest';
import { commandLine } from '../../../support/cli';

async function pdfOf(...pages: string[]) {
  const pdf = await PDFDocument.create();
  for (const text of pages) pdf.addPage().drawText(text, { x: 50, y: 500, size: 11 });
  return pdf.save();
}

it('adds, lists, searches and removes documents, however the symbol is spelled', async () => {
  const cli = commandLine();
  const backlog = 'The backlog of turbines doubled to 840 units in the quarter that ended in January.';
  const report = cli.write(
    'report.pdf',
    await pdfOf('Acme makes many fine things, and sells them to people in many lands.', backlog),
  );
  const notes = cli.write('notes.txt', 'The founder will retire in the spring.');
  const added = await cli.json(
    'documents',
    'add',
    report,
    notes,
    '--symbol',
    'brk.b',
    '--date',
    '2025-02-26',
  );
  expect(added).toMatchObject([
    { symbol: 'BRK-B', source: 'report.pdf', pages: 2, day: '2025-02-26' },
    { source: 'notes.txt', pages: null },
  ]);
  expect((await cli.run('documents', 'list', 'BRK/B')).stdout).toMatch(/2025-02-26.*report\.pdf/);

  const search = (...more) =>
    cli.json('documents', 'search', 'BRK-B', 'turbine "backlog', '--limit', '1', ...more);
  expect(await search('--as-of', '2025-02-27')).toEqual([
    { document: 'report.pdf', page: 2, section: null, text: backlog },
  ]);
  expect(await search('--as-of', '2025-02-26')).toEqual([]);

  await cli.json('documents', 'remove', added[0].id);
  expect(await cli.json('documents', 'list')).toEqual([added[1]]);
  expect((await cli.run('documents', 'remove', added[0].id)).code).toBe(2);
});

it('adds the good files beside a bad one, and says what an undated document is hidden from', async () => {
  const cli = commandLine();
  const [bad, good] = [cli.write('bad.pdf', '%PDF-1.7\nnothing'), cli.write('good.txt', 'Sales rose.')];
  const { code, stdout, stderr } = await cli.run('documents', 'add', bad, good, '--symbol', 'ACME');
  expect(code).toBe(2);
  expect(stderr).toContain('bad.pdf was not added');
  expect(stdout).toContain('known from now');
  const future = await cli.run('documents', 'add', good, '--symbol', 'ACME', '--date', '2999-01-01');
  expect(future).toMatchObject({ code: 2, stderr: expect.stringContaining('in the future') });
  expect(await cli.json('documents', 'list')).toMatchObject([{ source: 'good.txt' }]);
});
