import { Parser, type Handler } from 'htmlparser2';
import { badInput } from '../../../../../shared/errors';
import { MAX_HTML_DEPTH } from '../../../../../shared/limits';
import { joinPages } from '../page-breaks';
import { isTable, textOfCells, tidy, type Piece } from '../pieces';
import { refuseLongText } from '../refusals';
import { withoutRunningHeads } from '../running-heads';
import { HtmlTable } from './html-table';
import { PLAIN, emphasisOf, isUnread, lookOf, type Look } from './styles';

export interface HtmlPage {
  pieces: Piece[];
  title: string | null;
  /** What a filing's inline XBRL says of it, such as `DocumentType`. */
  cover: Map<string, string>;
}

interface Element {
  look: Look;
  isUnread: boolean;
  /** Where its paragraphs and tables go, if it is inside a cell. */
  cell: Piece[] | null;
  table: HtmlTable | null;
  breaksAfter: boolean;
  /** The name under which its text is kept, for the title and the cover. */
  field: string | null;
}

const BLOCKS = new Set(
  'p div li ul ol dl dt dd h1 h2 h3 h4 h5 h6 table caption tr td th hr blockquote pre section article main header figure figcaption center body'.split(
    ' ',
  ),
);
const PIECE_CHARACTERS = 256 * 1024;
const ROOT: Element = {
  look: PLAIN,
  isUnread: false,
  cell: null,
  table: null,
  breaksAfter: false,
  field: null,
};

class PageReader implements Partial<Handler> {
  readonly pages: Piece[][] = [[]];
  readonly fields = new Map<string, string>();
  private readonly open: Element[] = [];
  private text = '';
  /** The end of `text`, which is slow to look at while it grows. */
  private tail = '';
  /** The least of its words'; Infinity before the first. */
  private emphasis = Infinity;
  private characters = 0;

  constructor(private readonly name: string) {}

  private get element(): Element {
    return this.open.at(-1) ?? ROOT;
  }

  onopentag(tag: string, attributes: Record<string, string>): void {
    if (this.open.length >= MAX_HTML_DEPTH) {
      throw badInput(
        `${this.name} is nested deeper than the limit of ${MAX_HTML_DEPTH} levels: print it to a PDF, and add that.`,
      );
    }
    const outer = this.element;
    const { style = '', name = '' } = attributes;
    const field = tag === 'title' ? tag : name.startsWith('dei:') ? name.slice(4) : null;
    const element: Element = {
      ...outer,
      look: lookOf(tag, attributes, outer.look),
      isUnread: outer.isUnread || tag === 'title' || isUnread(tag, attributes),
      breaksAfter: /break-after:\s*(?:always|page)/i.test(style),
      field: field === null ? outer.field : this.fields.has(field) ? null : field,
    };
    if (!element.isUnread) {
      if (BLOCKS.has(tag)) this.endParagraph();
      if (/break-before:\s*(?:always|page)/i.test(style)) this.endPage();
      if (tag === 'br') this.endLine();
      else if (tag === 'table') element.table = new HtmlTable();
      else if (tag === 'tr') outer.table?.openRow();
      else if (tag === 'li') this.text = '• ';
      else if (/padding-left:\s*[1-9]/.test(style)) this.text += ' ';
    }
    // A hidden cell takes no room, but one that is only invisible does.
    if ((tag === 'td' || tag === 'th') && !outer.isUnread && !/display:\s*none/i.test(style)) {
      element.cell = outer.table?.openCell(attributes.colspan, attributes.rowspan) ?? outer.cell;
    }
    this.open.push(element);
  }

  ontext(text: string): void {
    const { field, isUnread: isSkipped, look } = this.element;
    if (field) this.fields.set(field, (this.fields.get(field) ?? '') + text);
    if (isSkipped) return;
    // A footnote's number must not become a figure's last digit.
    this.text +=
      look.isRaised && /^\s*\d{1,2}(?:,\s?\d)*\s*$/.test(text) && !this.tail.endsWith('(')
        ? ` (${text.trim()}) `
        : text;
    if (text.trim() !== '') this.tail = text;
    if (!look.isRaised && /[\p{L}\d]/u.test(text)) this.emphasis = Math.min(this.emphasis, emphasisOf(look));
  }

  onclosetag(tag: string): void {
    const { table, breaksAfter, isUnread: isSkipped } = this.element;
    if (!isSkipped && BLOCKS.has(tag)) this.endParagraph();
    this.open.pop();
    if (isSkipped) return;
    if (tag === 'table') for (const piece of table?.close() ?? []) this.add(piece);
    if (breaksAfter) this.endPage();
  }

  onend(): void {
    this.endParagraph();
  }

  /** A release sets a heading as a bold first line of its paragraph. */
  private endLine(): void {
    const isHeading = this.emphasis > 0 && this.emphasis < Infinity;
    if (isHeading || this.tail === '\n') this.endParagraph();
    else this.text += ' ';
    this.tail = '\n';
  }

  private endParagraph(): void {
    const text = tidy(this.text);
    if (text === '•' && !this.element.cell) return;
    if (text !== '') this.add({ text, page: null, emphasis: this.emphasis === Infinity ? 0 : this.emphasis });
    refuseLongText(this.name, (this.characters += text.length));
    [this.text, this.emphasis] = ['', Infinity];
  }

  private endPage(): void {
    if (!this.element.cell && this.pages.at(-1)?.length) this.pages.push([]);
  }

  private add(piece: Piece): void {
    (this.element.cell ?? this.pages.at(-1))?.push(piece);
  }
}

export function readHtml(name: string, html: string, onProgress?: (share: number) => void): HtmlPage {
  const reader = new PageReader(name);
  // An exhibit's SGML wrapper never closes its tags.
  const start = /^\s*<(?:SEC-)?DOCUMENT>/i.test(html) ? html.search(/<TEXT>/i) + 1 : 0;
  const parser = new Parser(reader, { recognizeSelfClosing: true });
  for (let at = Math.max(0, start - 1); at < html.length; at += PIECE_CHARACTERS) {
    parser.write(html.slice(at, at + PIECE_CHARACTERS));
    onProgress?.(Math.min(1, (at + PIECE_CHARACTERS) / html.length));
  }
  parser.end();
  const pages = withoutRunningHeads(reader.pages, (piece) =>
    isTable(piece) ? (piece.rows.length === 1 ? textOfCells(piece.rows[0] ?? []) : null) : piece.text,
  );
  const cover = new Map([...reader.fields].map(([field, text]) => [field, tidy(text)]));
  return { pieces: joinPages(pages), title: cover.get('title') || null, cover };
}
