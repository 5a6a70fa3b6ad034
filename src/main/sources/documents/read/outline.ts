import type { Paragraph } from './pieces';
import { BULLET, ITEM, NOTE, NOTES, isStatementTitle, isTableNote } from './wording';

const LONGEST_HEADING = 130;
const LONGEST_PARENT = 35;
/** A note or a statement outranks every heading inside it, however they are set. */
const MAJOR = Infinity;
const SMALL_WORDS = /^(?:and|of|the|for|in|on|to|with|about|that|or)$/;

const titleCase = (text: string): string =>
  /\p{Ll}/u.test(text)
    ? text
    : text
        .toLowerCase()
        .replace(/\p{L}[\p{L}’']*/gu, (word, at: number) =>
          at > 0 && SMALL_WORDS.test(word) ? word : word.charAt(0).toUpperCase() + word.slice(1),
        );

/** `Item 1A. Risk Factors`, however the filing writes it. A sentence that starts with an Item is none. */
function itemOf({ text, emphasis }: Paragraph): string | null {
  const [, number, title = ''] = ITEM.exec(text) ?? [];
  if (!number || text.length > 220 || /^[\p{Ll},(]|\s\d{1,3}$/u.test(title)) return null;
  if (emphasis === 0 && /\b(?:is|are|of this|of our|we)\b/.test(title)) return null;
  return `Item ${number.toUpperCase()}. ${titleCase(title).replace(/\.$/, '')}`.trim();
}

/** A link's anchor can part a title's last letter from its word. */
export const headingText = (text: string): string =>
  text.replace(/ ?[—–-]? ?\(continued\)$|[:.]$/i, '').replace(/(?<=\p{Ll}{3}) (?=[b-z]$)/u, '');

function isHeading({ text, emphasis }: Paragraph): boolean {
  if (
    emphasis === 0 ||
    text.length > LONGEST_HEADING ||
    !/^[^\p{Ll}(*†]/u.test(text) ||
    !/\p{L}{3}/u.test(text)
  )
    return false;
  if (
    BULLET.test(text) ||
    isTableNote(text) ||
    /[$€£]\s?\d|\d%|^see (?:accompanying|notes)|^notes?:?$|^part [IV]+$| and subsidiaries$|^exhibit [\d.]+$/i.test(
      text,
    )
  )
    return false;
  return !/[.,;]["”]?$/.test(text) || text.split(' ').length < 5;
}

/** Follows a document's headings, to name the section that each paragraph is in. */
export class Outline {
  private item: string | null = null;
  /** From here on, `7. Debt` is a note. */
  private hasMetNotes = false;
  private headings: { text: string; emphasis: number }[] = [];

  /** `Item 8. Financial Statements › Note 5. Debt › Commercial Paper` */
  get section(): string | null {
    const [top, ...under] = this.headings;
    // A release's headline would otherwise stand in every section's name.
    const isHeadline =
      top && under.length > 0 && !this.item && top.emphasis !== MAJOR && top.text.length > LONGEST_PARENT;
    return [this.item, !isHeadline && top?.text, under.at(-1)?.text].filter(Boolean).join(' › ') || null;
  }

  /** Nothing marks the end of a small heading's part, so far below it only a filing's large heading is sure. */
  leaveSubheadings(): void {
    if (this.item || this.headings[0]?.emphasis === MAJOR) this.headings.splice(1);
  }

  /** False if the paragraph is no heading. */
  enter(paragraph: Paragraph): boolean {
    const item = itemOf(paragraph);
    const text = headingText(paragraph.text);
    const isInNote = this.headings[0]?.emphasis === MAJOR;
    const isExhibit = /^exhibit [\d.]+$/i.test(text) && (this.item !== null || isInNote);
    if (item || isExhibit || /^signatures?$/i.test(text)) {
      this.item = item;
      this.hasMetNotes = false;
      this.headings = item ? [] : [{ text, emphasis: 0 }];
      return true;
    }
    const isStatement =
      isStatementTitle(text) &&
      !/[.:]$/.test(paragraph.text) &&
      (paragraph.emphasis > 0 || /consolidated/i.test(text));
    if (!isStatement && !isHeading(paragraph)) return false;
    const isNote = NOTE.test(text) || (this.hasMetNotes && /^\d{1,2}\. \p{Lu}/u.test(text));
    if (isNote || NOTES.test(text) || (isStatement && !isInNote && /consolidated/i.test(text))) {
      this.hasMetNotes ||= NOTES.test(text);
      // Statements that are printed after the last Item are no part of it.
      if (this.item?.startsWith('Item 16.')) this.item = null;
      this.headings = [{ text, emphasis: isNote ? MAJOR : paragraph.emphasis }];
      return true;
    }
    const emphasis = paragraph.emphasis + (/\p{Ll}/u.test(text) ? 0 : 1);
    this.headings = [...this.headings.filter((above) => above.emphasis > emphasis), { text, emphasis }];
    return true;
  }
}
