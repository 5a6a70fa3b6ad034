import type { Cell } from '../pieces';

const OPENS = /^(?:\(?(?:US|C|A|HK|NT|Cdn)?[$€£¥₹]\s?\(?|\()$/;
const CLOSES = /^(?:\)?\s?%\)?|\)|\)?\s?(?:pts?|bps|ppt)\.?\)?)$/;
const AMOUNT =
  /^[~<>+−–(-]*(?:[A-Z]{0,3}[$€£¥₹])?[+−–(-]*\s?\.?\d[\d,.]*\s?[)%x]*(?:\s?(?:pts?|bps|ppt|[BMK]|[bm]illion)\b\.?\)?)?(?:\s?(?:\(\w\)|\*))*$/;
const NOTHING = /^[$€£]?(?:[—–-]+|n\/?[am]|\*+)\s?%?$/i;
/** Footnotes' numbers, and the day of a date that runs over several lines. */
const PART_OF_HEAD = /^\d(?:,\d)+$|^\d\d?,$|^(?:\(\d\)\s?){2,}$/;
const YEAR = /^(?:19|20)\d\d(?:\s*\( ?\w ?\)|\*)*$/;

const ROUGHLY = /^(?:up|down|about|approx(?:imately|\.)|at least) /i;
/** What joins the ends of a range, its mid-point or its tolerance. */
const JOINS = /(?<=[\d%)BMn])(?: ?(?:to|[–—-]) ?| \/ |,? ?(?:±|\+\/-|plus or minus) ?)(?=[$€£(+\d])/;

/** An amount, a range, or the dash that stands for none. A year is a column's head. */
export function isFigure(text: string): boolean {
  if (text.length > 60 || PART_OF_HEAD.test(text)) return false;
  const [first = '', ...others] = text.replace(ROUGHLY, '').split(JOINS);
  return (
    NOTHING.test(text) ||
    (AMOUNT.test(first) &&
      !YEAR.test(first) &&
      others.every((part) => AMOUNT.test(part.replace(/ \(.*/, ''))))
  );
}

const closeUp = (text: string): string =>
  text.replace(/([$€£¥₹(]) (?=[\d(.—–-])/g, '$1').replace(/(?<=[\d)—]) (?=[)%])/g, '');

/** Filings set `$`, the digits and `)` or `%` in cells of their own. */
export function joinSigns(row: readonly Cell[]): Cell[] {
  const cells: Cell[] = [];
  for (const cell of row) {
    const last = cells.at(-1);
    if (last && OPENS.test(last.text) && /^[(−-]?\s?[\d.—–-]/.test(cell.text)) {
      cells[cells.length - 1] = { text: closeUp(last.text + cell.text), left: last.left, right: cell.right };
    } else if (last && CLOSES.test(cell.text) && isFigure(last.text) && !last.text.endsWith('%')) {
      last.text += /^\p{L}/u.test(cell.text) ? ` ${cell.text}` : cell.text;
    } else cells.push({ ...cell, text: closeUp(cell.text).replaceAll('|', '/') });
  }
  return cells;
}
