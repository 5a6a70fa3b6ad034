import { randomUUID } from 'node:crypto';
import { BrowserWindow, app, session, type Session } from 'electron';
import { messageOf, unavailable } from '../../../shared/errors';
import { SCHEME } from './page';
import { restrictSession } from './restrictions';

const LETTER_COUNTRIES = ['US', 'CA', 'MX', 'PH'];

/** By address. They are served from memory: a `data:` address ends at 2 MB, and a file would leave the report on disk. */
const pages = new Map<string, string>();
let printing: Session | undefined;

/** It shares nothing with the app's window, and can load only those pages. */
function printingSession(): Session {
  const own = session.fromPartition('report');
  restrictSession(own);
  own.webRequest.onBeforeRequest(({ url }, respond) => respond({ cancel: !pages.has(url) }));
  own.protocol.handle(
    SCHEME,
    ({ url }) => new Response(pages.get(url), { headers: { 'content-type': 'text/html; charset=utf-8' } }),
  );
  return own;
}

export async function printToPdf(html: string): Promise<Uint8Array> {
  printing ??= printingSession();
  const window = new BrowserWindow({
    show: false,
    webPreferences: {
      session: printing,
      javascript: false,
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  const url = `${SCHEME}://report/${randomUUID()}`;
  pages.set(url, html);
  try {
    await window.loadURL(url);
    const pageSize = LETTER_COUNTRIES.includes(app.getLocaleCountryCode()) ? 'Letter' : 'A4';
    return await window.webContents.printToPDF({
      pageSize,
      printBackground: true,
      generateDocumentOutline: true,
    });
  } catch (error) {
    throw unavailable(
      `The PDF could not be made (${messageOf(error)}); export the HTML page and print that.`,
      error,
    );
  } finally {
    pages.delete(url);
    window.destroy();
  }
}
