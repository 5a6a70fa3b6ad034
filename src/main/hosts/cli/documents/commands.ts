import { addDocumentSchema, searchRequestSchema } from '../../../../shared/documents/api';
import { describePlace } from '../../../../shared/documents/citation';
import { dayOf, excerptText, nameOf, type LibraryDocument } from '../../../../shared/documents/document';
import { RostrumError, badInput } from '../../../../shared/errors';
import { utcMinute } from '../../../../shared/time';
import { missingOf } from '../../../dossier/fact-sheet';
import { whenKnown } from '../../../features/documents/known-at';
import { paragraph, proseTable, strong } from '../../../features/export/report/blocks';
import { parseAsOf } from '../../../features/prices/load-prices';
import { librarySymbol } from '../../../sources/documents/library-symbol';
import { documentFile } from '../../../sources/files/user-file';
import { answering } from '../answer';
import { labelled, type Output } from '../render';
import { validated } from '../requests';
import { showDocumentProgress } from './progress';

const UNDATED =
  'With no date it is known from now, so a debate as of an earlier time, or on a price file that ends earlier, will not see it. To change that, add it again with --date.';

function tableOf(documents: readonly LibraryDocument[]): Output {
  return proseTable(
    ['id', 'symbol', 'public on', 'kind', 'title', 'source'],
    documents.map((one) => [one.id, one.symbol, dayOf(one), one.kind, one.title, one.source]),
  );
}

/** A file that is refused does not keep the others out. */
export const add = answering<{ symbol: string; date: string }>(
  async (core, { operands, flags, terminal }) => {
    const asked = validated(addDocumentSchema.omit({ file: true }), {
      symbol: flags.symbol,
      date: flags.date,
    });
    // A wrong date is told once, and not for each file.
    whenKnown(asked.date, librarySymbol(asked.symbol), core.clock.now());
    showDocumentProgress(core, terminal);
    const added: LibraryDocument[] = [];
    const refusals: string[] = [];
    for (const path of operands) {
      try {
        added.push(await core.documentLibrary.add({ ...asked, file: await documentFile(path) }));
      } catch (error) {
        if (!(error instanceof RostrumError) || operands.length === 1) throw error;
        refusals.push(`${path} was not added. ${error.message}`);
      }
    }
    if (added.length === 0) throw badInput(refusals.join(' '));
    for (const refusal of refusals) terminal.progress(refusal);
    if (asked.date === undefined && flags.json) terminal.progress(UNDATED);
    const redated = added.filter((one) => asked.date !== undefined && dayOf(one) !== asked.date.slice(0, 10));
    for (const one of redated) {
      const witness = one.origin === 'sec' ? "The SEC's copy" : 'Its own text';
      terminal.progress(`${nameOf(one)} counts as public on ${dayOf(one)}. ${witness} shows that day.`);
    }
    const lastMs = Math.max(...added.map(({ knownAt }) => Date.parse(knownAt)));
    const seen = `Seen by debates as of ${utcMinute(lastMs)} or later.`;
    return {
      json: added,
      output: [tableOf(added), '', paragraph(asked.date === undefined ? UNDATED : seen)],
      exitCode: refusals.length > 0 ? 2 : 0,
    };
  },
);

export const fetchLatest = answering(async (core, { argument: typed, terminal }) => {
  const { documents, fetcher } = core;
  if (core.host.offline) throw badInput('Nothing can be fetched with --offline; leave it out.');
  const before = new Set(documents.list(typed).map(({ id }) => id));
  showDocumentProgress(core, terminal);
  const missing = (await fetcher.latest(typed)).map(missingOf);
  const added = documents.list(typed).filter(({ id }) => !before.has(id));
  return {
    json: { added, missing },
    output: [
      added.length > 0 ? tableOf(added) : 'No new document was fetched.',
      missing.map(({ what, why }) => labelled('Missing: ', `${what}. ${why}`)),
    ],
    exitCode: added.length === 0 && missing.length > 0 ? 1 : 0,
  };
});

const noneOn = (symbol: string): string =>
  `There are no documents${symbol && ` on ${librarySymbol(symbol)}`} yet. Add some with "rostrum documents add FILE --symbol SYMBOL --date DATE".`;

export const list = answering(({ documents }, { argument: symbol }) => {
  const listed = documents.list(symbol || undefined);
  return { json: listed, output: listed.length > 0 ? tableOf(listed) : paragraph(noneOn(symbol)) };
});

export const remove = answering(async ({ documentLibrary }, { argument: id }) => {
  const removed = await documentLibrary.remove(id);
  return { json: removed, output: paragraph(`Removed ${nameOf(removed)} from ${removed.symbol}.`) };
});

export const search = answering<{ limit: number }>((core, { operands: [symbol, ...words], flags }) => {
  const asked = validated(searchRequestSchema, { symbol, query: words.join(' '), limit: flags.limit });
  const asOfMs = flags.asOf === undefined ? undefined : parseAsOf(flags.asOf, core.clock.now());
  const found = core.documentLibrary.search(asked, asOfMs).map(({ document, excerpt }) => ({
    document: nameOf(document),
    page: excerpt.page,
    section: excerpt.section,
    text: excerptText(excerpt),
  }));
  const none = core.documents.list(asked.symbol).length > 0 ? 'Nothing was found.' : noneOn(asked.symbol);
  const output = found.map(({ document: title, text, ...place }, index): Output => [
    index > 0 && '',
    paragraph(strong(describePlace({ title, ...place }))),
    text.split('\n').map((line) => labelled('  ', line)),
  ]);
  return { json: found, output: found.length > 0 ? output : paragraph(none) };
});
