import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

const COOKIES = ['first=1; Path=/; Expires=Fri, 31 Dec 2100 00:00:00 GMT', 'second=2; Path=/'];
/** Only ever sent as a header. */
const OTHER_SITE = 'https://self-test.invalid';

const answer: RequestListener = ({ url, headers }, response) => {
  if (url === '/redirect') response.writeHead(302, { location: '/echo', 'set-cookie': COOKIES }).end();
  else response.writeHead(200, { 'set-cookie': COOKIES }).end(`${headers.cookie} from ${headers.referer}`);
};

function confirm(what: string, found: unknown, wanted: string): void {
  if (String(found) !== wanted) throw new Error(`${what} came as "${String(found)}", not "${wanted}"`);
}

function cookiesOf({ headers }: Response): string[] {
  return headers
    .getSetCookie()
    .map((line) => line.replace(/;.*/, ''))
    .sort();
}

/** Takes the steps of Yahoo's sign-in against a server of its own, and throws at the first that goes wrong. */
export async function checkFetch(send: typeof fetch): Promise<void> {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const signIn = { redirect: 'manual', credentials: 'include' } as const;
  try {
    const redirect = await send(`${address}/redirect`, signIn);
    confirm('a redirect', `${redirect.status} ${redirect.headers.get('location')}`, '302 /echo');
    confirm("a redirect's cookies", cookiesOf(redirect), 'first=1,second=2');

    const headers = { cookie: 'own=3', origin: OTHER_SITE, referer: `${OTHER_SITE}/page` };
    for (const init of [signIn, {}]) {
      const echo = await send(`${address}/echo`, { ...init, headers });
      confirm('the cookie and the referrer', await echo.text(), `own=3 from ${OTHER_SITE}/page`);
      confirm("a page's cookies", cookiesOf(echo), 'first=1,second=2');
    }

    const followed = await send(`${address}/redirect`);
    confirm('a followed redirect', await followed.text(), 'undefined from undefined');
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
