import { pathToFileURL } from 'node:url';
import { app, net, protocol, type Session } from 'electron';
import { contentSecurityPolicy, findPageFile } from '../server/page-files';

export const SCHEME = 'app';
const APP_URL = `${SCHEME}://rostrum/`;

export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

/** Vite's server under `npm run dev`, else the built page. */
export function pageUrl(): string {
  return (!app.isPackaged && process.env.ELECTRON_RENDERER_URL) || APP_URL;
}

/** Node gives every custom scheme the origin "null", so protocol and host are compared instead. */
export function isSameOrigin(url: string, trustedUrl: string): boolean {
  const [given, trusted] = [URL.parse(url), new URL(trustedUrl)];
  return given?.protocol === trusted.protocol && given.host === trusted.host;
}

export function servePage(session: Session, rendererFolder: string): void {
  session.protocol.handle(SCHEME, async ({ url }) => {
    const file = isSameOrigin(url, APP_URL) && (await findPageFile(rendererFolder, new URL(url).pathname));
    if (!file) return new Response('There is no such page.', { status: 404 });
    const { body } = await net.fetch(pathToFileURL(file.path).href);
    return new Response(body, { headers: file.headers });
  });
  if (pageUrl() !== APP_URL) addDevelopmentPolicy(session, new URL(pageUrl()));
}

/** React Refresh needs an inline script, and Vite its WebSocket. */
function addDevelopmentPolicy(session: Session, server: URL): void {
  const policy = contentSecurityPolicy({
    'script-src': "'self' 'unsafe-inline'",
    'connect-src': `'self' ws://${server.host}`,
  });
  session.webRequest.onHeadersReceived({ urls: [`${server.origin}/*`] }, ({ responseHeaders }, respond) =>
    respond({ responseHeaders: { ...responseHeaders, 'content-security-policy': [policy] } }),
  );
}
