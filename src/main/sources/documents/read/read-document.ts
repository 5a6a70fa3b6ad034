import { badInput } from '../../../../shared/errors';
import { MAX_FILE_BYTES } from '../../../../shared/file-size';
import { MAX_ARTICLE_BYTES, limitOf } from '../../../../shared/limits';
import type { UserFile } from '../../../../shared/requests';
import { decodeText } from '../../../platform/decode-text';
import { bytesOf } from '../../files/user-file';
import { blocksOf } from './blocks';
import { identify, titleOfCall } from './identity';
import type { ParsedDocument } from './parsed-document';
import { isTable, textOfCells, type Piece } from './pieces';
import { blocksOfText, unwrappedLines, withoutMarkdown } from './read-text';
import { isSecRefusal, refuseBinary, refuseLongText, refuseOtherFormats } from './refusals';
import { blocksOfTranscript } from './transcript';

export interface ReadOptions {
  /** Given the share that has been read, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** The page is a news article, whatever it looks like. */
  as?: 'article';
}

const FRONT_LINES = 80;
const FEWEST_MENU_LINKS = 15;
const MARKUP =
  /^\s*<(?:[!?]|(?:html|head|body|meta|title|div|p|h1|table|article|section|(?:sec-)?document)\b)/i;

const frontOf = (pieces: readonly Piece[]): string[] =>
  pieces
    .slice(0, FRONT_LINES)
    .flatMap((piece) => (isTable(piece) ? piece.rows.map(textOfCells) : piece.text))
    .slice(0, FRONT_LINES)
    .map((line) => line.slice(0, 500));

/** A call that was saved as a PDF or a web page. A report's repeated headings could pass for speakers, so it must have an operator. */
function asTranscript(pieces: readonly Piece[], pages: number | null): ParsedDocument | null {
  const lines = pieces.flatMap((piece) =>
    isTable(piece) ? piece.rows.map((row) => ({ text: textOfCells(row), page: piece.page })) : piece,
  );
  const blocks = lines.some(({ text }) => /^Operator(?::|$)/.test(text)) && blocksOfTranscript(lines);
  return blocks ? { kind: 'transcript', title: titleOfCall(frontOf(pieces)), pages, blocks } : null;
}

async function fromPdf(
  name: string,
  bytes: Uint8Array,
  { onProgress }: ReadOptions,
): Promise<ParsedDocument> {
  const { readPdf } = await import('./pdf/read-pdf');
  const { pieces, pages } = await readPdf(name, bytes, onProgress);
  const identity = identify(frontOf(pieces));
  const call = identity.kind === 'other' ? asTranscript(pieces, pages) : null;
  return call ?? { ...identity, pages, blocks: blocksOf(pieces) };
}

async function fromHtml(
  name: string,
  html: string,
  { onProgress, as }: ReadOptions,
): Promise<ParsedDocument> {
  if (isSecRefusal(html)) {
    throw badInput(
      `${name} is the SEC's refusal of a request, not a filing: wait ten minutes, and download it again.`,
    );
  }
  const { readHtml } = await import('./html/read-html');
  const whole = readHtml(name, html, onProgress);
  const identity = identify(frontOf(whole.pieces), whole.title, whole.cover);
  // Readability may drop tables, so it gets only a page with a site's scripts and menus, and never a filing.
  const hasMenus =
    /<script\b/i.test(html) && html.split(/<a\s/i, FEWEST_MENU_LINKS).length === FEWEST_MENU_LINKS;
  const isFiling = identity.kind.endsWith('-report') || /^\s*<DOCUMENT>/i.test(html);
  const isSitePage = hasMenus && !isFiling && html.length <= MAX_ARTICLE_BYTES;
  const article = as === 'article' || isSitePage ? (await import('./html/article')).articleOf(html) : null;
  const pieces = article ? readHtml(name, article.html).pieces : as === 'article' ? [] : whole.pieces;
  const call = identity.kind === 'other' ? asTranscript(pieces, null) : null;
  if (call) return { ...call, title: identity.title ?? call.title };
  const blocks = blocksOf(pieces);
  if (!article || (identity.kind === 'release' && as !== 'article'))
    return { ...identity, pages: null, blocks };
  return { kind: 'article', title: article.title?.slice(0, 200) ?? identity.title, pages: null, blocks };
}

function fromText(name: string, text: string): ParsedDocument {
  refuseLongText(name, text.length);
  const lines = unwrappedLines(text);
  const plain = lines.map(withoutMarkdown);
  const spoken = blocksOfTranscript(plain.map((line) => ({ text: line, page: null })));
  if (spoken) return { kind: 'transcript', title: titleOfCall(plain), pages: null, blocks: spoken };
  return {
    ...identify(plain.slice(0, FRONT_LINES).map((line) => line.slice(0, 500))),
    pages: null,
    blocks: blocksOfText(lines),
  };
}

async function parse(name: string, bytes: Uint8Array, options: ReadOptions): Promise<ParsedDocument> {
  const start = String.fromCharCode(...bytes.subarray(0, 1024));
  refuseOtherFormats(name, start);
  if (/(?:^|[\r\n]|\xbf)%PDF-\d/.test(start)) return fromPdf(name, bytes, options);
  const text = decodeText(bytes);
  refuseBinary(name, text);
  const isHtml =
    options.as === 'article' ||
    (MARKUP.test(text) && !/\.md$/i.test(name)) ||
    (/\.x?html?$/i.test(name) && /<\w+[ >]/.test(text));
  if (/\.pdf$/i.test(name) && text.trim() !== '' && !isSecRefusal(text)) {
    throw badInput(`${name} is not a PDF, despite its name: download it again.`);
  }
  return isHtml ? fromHtml(name, text, options) : fromText(name, text);
}

/** Reads a PDF, a web page or a text, by what it holds. Throws `badInput` for a file that it can't use. Slow: call it in a worker. */
export async function readDocument(
  file: UserFile | { name: string; bytes: Uint8Array },
  options: ReadOptions = {},
): Promise<ParsedDocument> {
  const { name } = file;
  const bytes = 'base64' in file ? bytesOf(file) : file.bytes;
  const most = options.as === 'article' ? MAX_ARTICLE_BYTES : MAX_FILE_BYTES;
  if (bytes.length > most) {
    throw badInput(`${name} is larger than ${limitOf(most)}: split it, or add only the part that matters.`);
  }
  const document = await parse(name, bytes, options);
  if (document.blocks.length === 0) throw badInput(`${name} has no text to read: download or save it again.`);
  return document;
}
