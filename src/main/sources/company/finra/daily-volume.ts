import { HOUR_MS, isoDate } from '../../../../shared/time';
import type { Message } from '../../../../shared/message';
import type { Database } from '../../../store/database';
import { readDocument } from '../../web/documents';
import { unreadableReply } from '../../web/failure';
import { textOf, type Service, type Web } from '../../web/web';

export const FINRA: Service = { name: 'FINRA', rate: { requests: 24, perMs: 1000 } };

/** 18:00 in New York in winter, after 00:00 UTC of the day. */
export const FINRA_POSTS_AFTER_MS = 23 * HOUR_MS;

const KEY = 'finra:daily:';
const KEPT_FILES = 60;
const HEADER = 'Date|Symbol|ShortVolume|ShortExemptVolume|TotalVolume|Market';

/** One `SYMBOL|volume` line for each stock: a quarter of the file, and enough for the next symbol too. */
function condense(file: string, stamp: string): string {
  const [header, ...lines] = file.trim().split(/\r?\n/);
  // A whole file ends with its count of rows.
  if (header !== HEADER || !/^\d+$/.test(lines.pop() ?? '')) throw unreadableReply();
  return lines
    .map((line) => {
      const [date, symbol, , , total = ''] = line.split('|');
      if (date !== stamp || !/^\d*\.?\d+$/.test(total)) throw unreadableReply();
      return `\n${symbol}|${Math.round(Number(total))}`;
    })
    .join('');
}

/** Null for a day with no file, which FINRA answers with 403 as often as with 404. */
export async function askDailyFile(web: Web, day: number): Promise<string | null> {
  const stamp = isoDate(day).replaceAll('-', '');
  const response = await web.send(FINRA, `https://cdn.finra.org/equity/regsho/daily/CNMSshvol${stamp}.txt`);
  return [403, 404].includes(response.status) ? null : condense(await textOf(response), stamp);
}

function dropOldFiles(database: Database): void {
  database
    .prepare(
      `DELETE FROM market_documents WHERE key IN (
         SELECT key FROM market_documents WHERE key GLOB ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
    )
    .run(`${KEY}*`, KEPT_FILES);
}

async function volumeOn(
  web: Web,
  symbol: string,
  day: number,
): Promise<{ value: number } | { missing: Message }> {
  const key = KEY + isoDate(day);
  const isStored = typeof readDocument(web.database, key)?.value === 'string';
  const file = await web.load({
    service: FINRA,
    key,
    freshForMs: isStored ? Infinity : HOUR_MS,
    fetch: () => {
      if (!web.offline) dropOldFiles(web.database);
      return askDailyFile(web, day);
    },
  });
  if ('missing' in file) return file;
  if (file.value === null)
    return { missing: 'FINRA has no file for those days, or has blocked the request.' };
  const start = `\n${symbol.replace('-', '/')}|`;
  const at = file.value.indexOf(start);
  return at < 0
    ? { missing: "FINRA's daily files do not list this symbol." }
    : { value: Number.parseInt(file.value.slice(at + start.length), 10) };
}

/** The shares that changed hands away from the exchanges on each day, as traded. */
export function loadOffExchange(
  web: Web,
  symbol: string,
  days: readonly number[],
): Promise<({ value: number } | { missing: Message })[]> {
  return Promise.all(days.map((day) => volumeOn(web, symbol, day)));
}
