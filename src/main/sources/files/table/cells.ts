const NO_VALUE = /^(|[-–—.?]+|n\/?a|n\.a\.|#n\/a|nan|null|none|nil)$/i;

/** Whether the cell is empty or holds one of the usual stand-ins for no value. */
export function isBlank(cell: string): boolean {
  return NO_VALUE.test(cell);
}

/** Full-width digits and no-break spaces become their plain forms; invisible marks go. */
export function plainText(cell: string): string {
  if (/^[ -~]*$/.test(cell)) return cell;
  return cell
    .normalize('NFKC')
    .replaceAll(/\p{Cf}/gu, '')
    .replaceAll('−', '-')
    .trim();
}

/** A cell as it is shown in a message. */
export function quoteCell(cell: string): string {
  const printable = cell.replaceAll(/\p{Cc}/gu, ' ');
  return `"${printable.length > 40 ? `${printable.slice(0, 39)}…` : printable}"`;
}

/** The first few, for a message. */
export function examplesOf(labels: readonly string[], most = 3): string {
  return labels.slice(0, most).join(', ') + (labels.length > most ? ' and more' : '');
}

export const AS_UTF8 = 'as UTF-8 ("CSV UTF-8" in Excel)';
const ENCODING_CURE = `save the file ${AS_UTF8} in case its text encoding was not recognised`;

/** Whether a wrong guess at the file's code page may be why this cell can't be read. */
function mayBeGarbled(cell: string): boolean {
  return /(?!\p{ASCII})[\p{L}\p{No}\ufffd]/u.test(cell);
}

/** Ends the advice on cells that can't be read, if they may be garbled. */
export function orSaveAsUtf8(cells: readonly string[]): string {
  return cells.some(mayBeGarbled) ? `, or ${ENCODING_CURE}` : '';
}

/** Ends a note on cells that were left out, if they may be garbled. */
export function thenSaveAsUtf8(cells: readonly string[]): string {
  return cells.some(mayBeGarbled) ? `: ${ENCODING_CURE}` : '';
}
