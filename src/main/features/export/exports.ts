import { foldStored, kindOf, type SessionKind } from '../../../shared/debate/any-session';
import type { SessionSummary } from '../../../shared/debate/session-views';
import { badInput, messageOf } from '../../../shared/errors';
import type { ExportFormat, Imported, PdfFile, SessionFile } from '../../../shared/export/api';
import { VOTES_ONLY } from '../../../shared/export/withheld';
import { MAX_FILE_BYTES } from '../../../shared/file-size';
import type { LibraryItem } from '../../../shared/library/views';
import type { UserFile } from '../../../shared/requests';
import { analyse } from '../../../shared/review/analysis/analyse';
import { compare } from '../../../shared/review/comparison/compare';
import { replaySteps, sessionAt } from '../../../shared/review/steps';
import { isoDate } from '../../../shared/time';
import type { Engine } from '../engine';
import { documentText, eventsOf, type SessionDocument } from './document/document';
import { ended, isDocument, readDocument } from './document/read-document';
import { readJson, refusal } from './document/read-json';
import { htmlOf } from './html/page';
import { importDocument } from './import-document';
import { listCsv } from './list-csv';
import { markdownOf } from './markdown';
import { publicDocument, publicItem, publicSummary } from './privacy/public-session';
import { reportOf, type ReportSource } from './report/report';
import { sessionCsv } from './session-csv';
import { loadDocument } from './stored-document';

const LEFT_OUT =
  "Your capital, holdings, notes, questions, documents and prompts are left out, and so are the words of any model that was shown a holding, your question, your documents or a role's goal.";

const PRIVACY_NOTES: Record<SessionKind, string> = {
  asset: LEFT_OUT,
  harvest: VOTES_ONLY,
  imported: VOTES_ONLY,
};

function fileName({ id, symbol, asOf }: SessionSummary, extension: string): string {
  const words = [symbol.slice(0, 40), asOf.slice(0, 10), id].map((word) =>
    word.replace(/[^\p{L}\p{N}.]+/gu, '-'),
  );
  return `rostrum_${words.join('_')}.${extension}`;
}

/** Writes sessions to files and reads them back. It needs no network and no model. */
export class Exports {
  constructor(private readonly parts: Engine) {}

  session(id: string, to: ExportFormat, withPrivate = false): SessionFile {
    const { document, source } = this.read(id, withPrivate);
    const { session, summary } = source;
    const name = fileName(summary, to);
    const notes = [
      ...(summary.status === 'running'
        ? ['The debate is still running; this is as far as it has come.']
        : []),
      ...(withPrivate ? [] : [PRIVACY_NOTES[kindOf(summary)]]),
    ];
    if (to === 'csv') return { name, notes, text: sessionCsv(session, summary) };
    if (to !== 'json') return { name, notes, text: (to === 'html' ? htmlOf : markdownOf)(reportOf(source)) };
    const text = documentText(ended(document));
    if (Buffer.byteLength(text) > MAX_FILE_BYTES)
      notes.push('This file is too large to import again; a backup can move the session.');
    return { name, notes, text };
  }

  /** The same for a window, which leaves a session with many bars to the worker. */
  async sessionOffThread(id: string, to: ExportFormat, withPrivate = false): Promise<SessionFile> {
    const { reader } = this.parts;
    return (
      reader.runIf(reader.hasManyCandles(id), 'exportSession', { id, to, withPrivate }) ??
      this.session(id, to, withPrivate)
    );
  }

  async pdf(id: string, withPrivate: boolean): Promise<PdfFile> {
    const { shell } = this.parts.host;
    if (!shell)
      throw badInput('Only the desktop app makes a PDF; export the HTML page and print it from a browser.');
    const { name, text, notes } = await this.sessionOffThread(id, 'html', withPrivate);
    const base64 = Buffer.from(await shell.printToPdf(text)).toString('base64');
    return { name: name.replace(/html$/, 'pdf'), base64, notes };
  }

  list(items: readonly LibraryItem[], withPrivate = false): SessionFile {
    return {
      name: `rostrum_sessions_${isoDate(this.parts.clock.now())}.csv`,
      text: listCsv(withPrivate ? items : items.map((item) => publicItem(item, this.holds(item)))),
      notes: [],
    };
  }

  /** An exported session or a harvest debate's audit file: all of it, or nothing. */
  import(file: UserFile): Imported {
    const { log, harvestRecords } = this.parts;
    const json = readJson(file);
    if (!isDocument(json)) return { session: log.summary(harvestRecords.import(file)), result: 'added' };
    const document = readDocument(file.name, json);
    return log.atomically(() => {
      const imported = importDocument(this.parts, document);
      if (imported.result !== 'known') this.requireOpens(imported.session.id, file.name);
      return imported;
    });
  }

  /** Valid fields can still make a session that does not open, so an import is opened in every way before it is kept. */
  private requireOpens(id: string, fileName: string): void {
    const { log } = this.parts;
    try {
      const [session, events] = [log.readAny(id), log.events(id)];
      for (const step of replaySteps(events)) sessionAt(id, events, step);
      analyse(session);
      compare([session, session]);
      this.session(id, 'html', true);
      this.session(id, 'html');
    } catch (error) {
      throw refusal(fileName, `its parts do not fit together (${messageOf(error)})`);
    }
  }

  /** The one place where the private parts are taken out, before any format sees the session. */
  private read(id: string, withPrivate: boolean): { document: SessionDocument; source: ReportSource } {
    const { log, running, sessions, harvestRecords } = this.parts;
    running.failAbandoned();
    const [stored, summary] = [loadDocument(this.parts, id), log.summary(id)];
    const document = withPrivate ? stored : publicDocument(stored);
    const source = {
      session: foldStored(id, eventsOf(document)),
      summary: withPrivate ? summary : publicSummary(summary, this.holds(summary)),
      journal: document.journal,
      followUps: document.followUps,
      chart: () => sessions.chart(id),
      ordersStatus: () => harvestRecords.status(id),
    };
    return { document, source };
  }

  /** Whether a purchase was debated with a holding. It reads one field, because a list may be of thousands. */
  private holds({ id, verdict }: SessionSummary): boolean {
    if (verdict?.action !== 'BUY') return false;
    const query =
      "SELECT 1 FROM events WHERE session_id = ? AND seq = 0 AND json ->> '$.terms.held' NOT NULL";
    return this.parts.database.prepare(query).get(id) !== undefined;
  }
}
