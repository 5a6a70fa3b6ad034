import { Parser } from 'htmlparser2';
import { offsetFinder } from '../../../platform/zones';
import { unreadableReply } from '../../web/failure';

export interface FilingIndex {
  acceptedMs: number;
  /** `type` is the form, or an exhibit's number: `EX-99.1`. */
  documents: { type: string; file: string }[];
}

const newYorkOffset = offsetFinder('America/New_York');

/** The page that lists a filing's documents. Its time of acceptance is always New York's, unlike the feed's. */
export function readFilingIndex(html: string): FilingIndex {
  const rows: { cells: string[]; link: string }[] = [];
  let isListing = false;
  new Parser({
    onopentag(tag, { summary, href }) {
      const row = rows.at(-1);
      if (tag === 'table') isListing = summary === 'Document Format Files';
      else if (isListing && tag === 'tr') rows.push({ cells: [], link: '' });
      else if (isListing && (tag === 'td' || tag === 'th')) row?.cells.push('');
      else if (isListing && row && href) row.link = href;
    },
    ontext(text) {
      const cells = rows.at(-1)?.cells;
      if (isListing && cells?.length) cells[cells.length - 1] += text;
    },
    onclosetag(tag) {
      if (tag === 'table') isListing = false;
    },
  }).end(html);

  const [, day, time] = />Accepted<\/div>\s*<div[^>]*>([\d-]{10}) ([\d:]{8})</.exec(html) ?? [];
  const wallMs = Date.parse(`${day}T${time}Z`);
  const typeAt = rows[0]?.cells.findIndex((head) => head.trim() === 'Type') ?? -1;
  if (Number.isNaN(wallMs) || typeAt < 0) throw unreadableReply();
  return {
    acceptedMs: wallMs - newYorkOffset(wallMs - newYorkOffset(wallMs)),
    documents: rows.flatMap(({ cells, link }) => {
      // Only the name is taken, so that no link leads out of the filing's folder.
      const file = /\/(\w[\w.-]*\.(?:html?|txt|pdf))$/i.exec(link)?.[1];
      const type = cells[typeAt]?.trim();
      return file && type ? { type, file } : [];
    }),
  };
}
