import { plainText } from '../../../sources/files/table/cells';

/** Without case, spaces or punctuation: `Fees & Comm` and `fees_comm` are one heading. */
export function squash(text: string): string {
  return plainText(text)
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}%]/gu, '');
}

/** A heading in full, then without its note in brackets: `Qty (Quantity)`, `Total (GBP)`. */
export function spellingsOf(heading: string): [full: string, bare: string] {
  return [squash(heading), squash(plainText(heading).replace(/[([][^()[\]%]*[)\]]$/, ''))];
}

/** Whether a cell could be a heading. It spares the rest of the work for most cells of most rows. */
export function isWordy(cell: string): boolean {
  return cell.length <= 60 && /^[^\p{L}\d]{0,3}\p{L}/u.test(cell);
}

/** The columns that go by the first of these squashed names that any does. */
export function columnsNamed(spellings: readonly [string, string][], names: readonly string[]): number[] {
  for (const form of [0, 1]) {
    for (const name of names) {
      const found = spellings.flatMap((spelling, column) => (spelling[form] === name ? [column] : []));
      if (found.length > 0) return found;
    }
  }
  return [];
}
