import type * as Real from 'electron';
import { ExtendedCookieJar } from 'yahoo-finance2/lib/cookieJar';

type RequestFilter = (details: { url: string }, respond: (response: Real.CallbackResponse) => void) => void;

/** A session apart from the app's, with its own cookies, which loads a page through its own filter and handlers. */
export class FakePartition {
  private readonly handlers = new Map<string, Parameters<Real.Protocol['handle']>[1]>();
  private filter: RequestFilter = (_details, respond) => respond({});

  readonly protocol = {
    handle: (scheme, handler) => void this.handlers.set(`${scheme}:`, handler),
  } satisfies Partial<Real.Protocol>;
  readonly webRequest = { onBeforeRequest: (filter: RequestFilter) => void (this.filter = filter) };

  /** Any RFC 6265 store would do for Chromium's, and this one is at hand. */
  jar = new ExtendedCookieJar();
  readonly cookies = {
    get: async () =>
      (await this.jar.store.getAllCookies()).map((cookie): Real.Cookie => {
        const { key: name, value, domain, hostOnly, path, secure } = cookie;
        const expiry = cookie.isPersistent() && { expirationDate: cookie.expiryTime() / 1000 };
        return {
          name,
          value,
          domain: hostOnly ? domain : `.${domain}`,
          hostOnly,
          path,
          secure,
          sameSite: 'unspecified',
          ...expiry,
        };
      }),
  } satisfies Partial<Real.Cookies>;

  async clearStorageData(): Promise<void> {
    this.jar = new ExtendedCookieJar();
  }

  setPermissionRequestHandler(): void {}
  setPermissionCheckHandler(): void {}
  setSpellCheckerLanguages(): void {}

  async load(url: string): Promise<string> {
    const { cancel } = await new Promise<Real.CallbackResponse>((respond) => this.filter({ url }, respond));
    if (cancel) throw new Error('ERR_BLOCKED_BY_CLIENT');
    return (await this.handlers.get(new URL(url).protocol)(new Request(url))).text();
  }
}
