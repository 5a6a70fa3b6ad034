import { NOTES, PERIOD, isStatementTitle, isTableNote } from './wording';

const MOST_LINES = 5;
const PAGE_NUMBER = /^(?:page )?[-– ]*(?:[A-Z]{1,2} ?- ?)?(?:\d{1,3}|[ivx]{1,5})[-–. ]*(?:(?:of|\/) ?\d+)?$/i;
const BACK_LINK = /^(?:back to |return to )?(?:table of contents|index)$|^part [IV]+$|^\(continued\)$/i;

const withoutPageNumber = (text: string): string =>
  text.replace(/^\d{1,3} | \d{1,3}(?:(?: of |\/)\d+)?$/g, '');

/** The heads of a long table repeat too, and are needed on each page. */
const belongsToTable = (text: string): boolean =>
  isTableNote(text) ||
  isStatementTitle(text) ||
  (PERIOD.test(text) && !/form|report|\bpage\b|\/\d/i.test(text));

/** Drops page numbers, and the lines that many pages have at their top or foot. `textOf` gives null for what must stay. */
export function withoutRunningHeads<Line>(pages: Line[][], textOf: (line: Line) => string | null): Line[][] {
  const counts = new Map<string, number>();
  for (const lines of pages) {
    const edges = [...lines.slice(0, MOST_LINES), ...lines.slice(-MOST_LINES)];
    for (const key of new Set(edges.map((line) => withoutPageNumber(textOf(line) ?? '')))) {
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  const often = Math.max(3, Math.min(pages.length / 4, 6));
  let hasMetNotes = false;
  const isRunning = (line: Line): boolean => {
    const text = textOf(line);
    if (text === null || text.length > 160) return false;
    if (PAGE_NUMBER.test(text) || BACK_LINK.test(text) || /^item [\d, A-C]+$/i.test(text)) return true;
    if (NOTES.test(text) && !hasMetNotes) return !(hasMetNotes = true);
    return (counts.get(withoutPageNumber(text)) ?? 0) >= often && !belongsToTable(text);
  };
  if (pages.length === 1) return pages;
  return pages.map((lines) => {
    let [from, to] = [0, lines.length];
    while (from < Math.min(to, MOST_LINES) && isRunning(lines[from] as Line)) from++;
    while (to > Math.max(from, lines.length - MOST_LINES) && isRunning(lines[to - 1] as Line)) to--;
    return lines.slice(from, to);
  });
}
