import { z } from 'zod';
import { secContactSchema } from '../../../../shared/settings/sources';
import { DAY_MS } from '../../../../shared/time';
import { advised, type Message } from '../../../../shared/message';
import { isMirroredElsewhere } from '../../mirror';
import type { Services } from '../../services';
import { SourceFailure } from '../../web/failure';
import { USER_AGENT, jsonOf, type Service, type Web } from '../../web/web';

export const SEC_NAME = 'The SEC';
export const SEC_SOURCE = 'SEC EDGAR';

/** Its two hosts together must stay under ten requests a second. */
export const SEC_FILES: Service = { name: SEC_NAME, rate: { requests: 6, perMs: 1000 } };
export const SEC_DATA: Service = { name: SEC_NAME, rate: { requests: 3, perMs: 1000 } };

export const ASK_FOR_CONTACT = advised(
  'The SEC requires a contact email with each request',
  'enter yours in Settings, or set ROSTRUM_SEC_CONTACT',
);

/** A day as the SEC and FINRA write it, read as 00:00 UTC. */
export const isoDay = z.iso.date().transform((date) => Date.parse(date));

/** The only way to the SEC, and the only user of the contact email. */
export interface Edgar {
  web: Web;
  /** Null for a document that does not exist. */
  get(host: 'www' | 'data', path: string): Promise<Response | null>;
}

export function openEdgar({ web, settings, env }: Services): Edgar | { missing: Message } {
  const given = settings.secContact ?? env.ROSTRUM_SEC_CONTACT;
  if (!given) return { missing: ASK_FOR_CONTACT };
  const contact = secContactSchema.safeParse(given);
  if (!contact.success) {
    return {
      missing: advised('ROSTRUM_SEC_CONTACT is not an email address', 'correct it, or enter one in Settings'),
    };
  }
  if (isMirroredElsewhere(env)) {
    return {
      missing: advised(
        'Your contact email is never sent to a mirror on another machine',
        'unset ROSTRUM_DATA_MIRROR to use the SEC',
      ),
    };
  }
  // A redirect would carry the address to whichever host it names.
  const init = { headers: { 'user-agent': `${USER_AGENT} ${contact.data}` }, redirect: 'manual' } as const;
  return {
    web,
    async get(host, path) {
      const service = host === 'www' ? SEC_FILES : SEC_DATA;
      const response = await web.send(service, `https://${host}.sec.gov${path}`, init);
      return response.status === 404 ? null : response;
    },
  };
}

const tickersReply = z
  .record(z.string(), z.object({ cik_str: z.int(), ticker: z.string() }))
  .transform((rows) => Object.fromEntries(Object.values(rows).map((row) => [row.ticker, row.cik_str])));

/** Each listed company's number at the SEC, by ticker. */
export async function askTickers(edgar: Edgar): Promise<Record<string, number>> {
  const response = await edgar.get('www', '/files/company_tickers.json');
  const tickers = response ? await jsonOf(response, tickersReply) : {};
  if (Object.keys(tickers).length === 0) throw new SourceFailure('sent no list of companies');
  return tickers;
}

export interface Filer extends Edgar {
  /** Ten digits. */
  cik: string;
}

export async function findFiler(services: Services, symbol: string): Promise<Filer | { missing: Message }> {
  const edgar = openEdgar(services);
  if ('missing' in edgar) return edgar;
  const tickers = await edgar.web.load({
    service: SEC_FILES,
    key: 'sec:tickers',
    freshForMs: 7 * DAY_MS,
    fetch: () => askTickers(edgar),
  });
  if ('missing' in tickers) return tickers;
  const cik = tickers.value[symbol];
  if (cik === undefined) return { missing: 'The SEC lists no company under this symbol.' };
  return { ...edgar, cik: String(cik).padStart(10, '0') };
}
