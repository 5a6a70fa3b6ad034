import { filingList } from './sec';
import type { Service } from './world';

export interface StandInFiling {
  form: string;
  /** New York's time, as the filing's index gives it: `2025-02-26 16:21:09`. */
  accepted: string;
  /** An 8-K's subjects: `2.02,9.01`. */
  items?: string;
  /** Pages by type: `{ '8-K': …, 'EX-99.1': … }`. */
  documents: Record<string, string>;
}

export const RATE_PAGE =
  '<html><head><title>SEC.gov | Request Rate Threshold Exceeded</title></head><body>Slow down.</body></html>';

/** File names say nothing of their type, and a picture and an inline viewer's link are among them. */
function indexPage(folder: string, { accepted, form, documents }: StandInFiling) {
  const rows = [...Object.keys(documents), 'GRAPHIC'].map((type, at) => {
    const link = `${type === form ? '/ix?doc=' : ''}${folder}/file${at}.${type === 'GRAPHIC' ? 'jpg' : 'htm'}`;
    return `<tr><td>${at + 1}</td><td>Press release</td><td><a href="${link}">file${at}</a></td><td>${type}</td><td>1</td></tr>`;
  });
  return `<html><body><div class="infoHead">Accepted</div>
    <div class="info">${accepted}</div>
    <table summary="Document Format Files"><tr><th>Seq</th><th>Description</th><th>Document</th><th>Type</th><th>Size</th></tr>${rows.join('')}</table>
    <table summary="Data Files"><tr><td>9</td><td></td><td><a href="${folder}/data.htm">data</a></td><td>EX-99.9</td></tr></table></body></html>`;
}

/**
 * For the server's `services`: every company has these filings. As in the real feed, New York's times are marked as
 * UTC. Those after the first `recent` are on an older page.
 */
export function filingServices(filings: StandInFiling[], recent = filings.length): Record<string, Service> {
  const days = filings.map(({ accepted, form }) => ({ date: accepted.slice(0, 10), form }));
  const all = {
    ...filingList(days),
    acceptanceDateTime: filings.map(({ accepted }) => `${accepted.replace(' ', 'T')}.000Z`),
    items: filings.map(({ items = '' }) => items),
  };
  const page = (from: number, to?: number) =>
    Object.fromEntries(Object.entries(all).map(([field, values]) => [field, values.slice(from, to)]));
  const older = days.slice(recent);
  const files =
    older.length > 0 ? [{ name: 'older.json', filingFrom: older.at(-1).date, filingTo: older[0].date }] : [];

  const service: Service = (_world, path, _query, { headers }) => {
    if (!headers['user-agent']?.includes('@')) return undefined;
    if (path === '/submissions/older.json') return { body: page(recent) };
    if (path.startsWith('/submissions/')) return { body: { filings: { recent: page(0, recent), files } } };
    const [, company, accession, file] =
      /^(\/Archives\/edgar\/data\/\d+)\/([\d-]+?)(?:-index\.html|\/file(\d+)\.htm)$/.exec(path) ?? [];
    const filing = filings[Number(accession?.slice(-6))];
    if (!filing) return undefined;
    const body = file
      ? Object.values(filing.documents)[Number(file)]
      : indexPage(`${company}/${accession.replaceAll('-', '')}`, filing);
    return { body, headers: { 'content-type': 'text/html' } };
  };
  return { 'www.sec.gov': service, 'data.sec.gov': service };
}
