import { shell, type Session, type WebContents } from 'electron';
import { isSameOrigin } from './page';

/** Electron grants every permission unless told otherwise. */
export function restrictSession(session: Session): void {
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  session.setPermissionRequestHandler((_contents, permission, decide) => decide(isAllowed(permission)));
  session.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  // Chromium would download a dictionary, even with --offline.
  session.setSpellCheckerLanguages([]);
}

/** The window stays on our page. A link to the web opens in the user's browser. */
export function restrictNavigation(contents: WebContents, pageUrl: string): void {
  contents.on('will-navigate', (event) => {
    if (isSameOrigin(event.url, pageUrl)) return;
    event.preventDefault();
    openInBrowser(event.url);
  });
  contents.on('will-frame-navigate', (event) => {
    if (!event.isMainFrame) event.preventDefault();
  });
  contents.on('will-redirect', (event) => {
    if (!isSameOrigin(event.url, pageUrl)) event.preventDefault();
  });
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.setWindowOpenHandler(({ url }) => {
    openInBrowser(url);
    return { action: 'deny' };
  });
}

function openInBrowser(address: string): void {
  const url = URL.parse(address);
  if (url?.protocol !== 'https:') return;
  shell.openExternal(url.href).catch(() => process.stderr.write(`No browser could open ${url.href}\n`));
}
