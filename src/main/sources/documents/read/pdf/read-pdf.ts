import { getDocumentProxy } from 'unpdf';
import { RostrumError, badInput } from '../../../../../shared/errors';
import { MAX_DOCUMENT_PAGES } from '../../../../../shared/limits';
import { joinPages } from '../page-breaks';
import { tidy, type Piece } from '../pieces';
import { refuseLongText } from '../refusals';
import { withoutRunningHeads } from '../running-heads';
import type { Run } from './lines';
import { bodyTypeOf, piecesOfPage, type PrintedPage } from './page-pieces';
import { linesOf } from './reading-order';
import { hasStackedHeads, markRules } from './rules';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** A scan may still carry a stamp or a page number as text. */
const FEWEST_CHARACTERS_A_PAGE = 25;

async function readPage(pdf: Pdf, number: number): Promise<PrintedPage> {
  const page = await pdf.getPage(number);
  const view = page.getViewport({ scale: 1 });
  const { items } = await page.getTextContent();

  const [a = 1, b = 0, c = 0, d = -1, e = 0, f = 0] = view.transform;
  const placed = items.flatMap((item) => {
    const text = 'str' in item ? tidy(item.str.replace(/(?: ?\.){4,}|_{4,}/g, ' ')) : '';
    if (!('str' in item) || text === '') return [];
    const [dx = 0, dy = 0, upX = 0, upY = 0, x = 0, y = 0] = item.transform as number[];
    const turn = Math.round(Math.atan2(b * dx + d * dy, a * dx + c * dy) / (Math.PI / 2)) & 3;
    const [across, down] = [a * x + c * y + e, b * x + d * y + f];
    const [left = 0, baseline = 0] =
      [
        [across, down],
        [down, view.width - across],
        [view.width - across, view.height - down],
        [view.height - down, across],
      ][turn] ?? [];
    const width = item.width * Math.min(1, (text.length + 1) / item.str.length);
    const run: Run = {
      text,
      left,
      right: left + width,
      y: baseline,
      size: Math.hypot(upX, upY) || 1,
      font: item.fontName,
    };
    return { turn, run };
  });
  // A wide table may be printed sideways. What runs across the page's main direction is a margin's note or a chart's axis.
  const [main = []] = [...Map.groupBy(placed, ({ turn }) => turn).values()].sort(
    (one, other) => other.length - one.length,
  );
  const width = (main[0]?.turn ?? 0) % 2 === 0 ? view.width : view.height;
  const lines = linesOf(
    main.map(({ run }) => run),
    width,
  );
  if (main[0]?.turn === 0 && hasStackedHeads(lines, width)) await markRules(page, lines, width);
  page.cleanup();
  return { number, width, lines };
}

async function readPages(
  name: string,
  pdf: Pdf,
  onProgress?: (share: number) => void,
): Promise<PrintedPage[]> {
  if (pdf.numPages > MAX_DOCUMENT_PAGES) {
    throw badInput(
      `${name} has more pages than the limit of ${MAX_DOCUMENT_PAGES.toLocaleString('en-US')}: split it, or add only the part that matters.`,
    );
  }
  const pages: PrintedPage[] = [];
  let characters = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await readPage(pdf, number);
    pages.push(page);
    for (const { text } of page.lines) characters += text.length;
    refuseLongText(name, characters);
    onProgress?.(number / pdf.numPages);
  }
  if (characters < FEWEST_CHARACTERS_A_PAGE * pdf.numPages) {
    throw badInput(
      `${name} has next to no text, so it is probably scanned: run it through text recognition (OCR), or add the original.`,
    );
  }
  return pages;
}

export async function readPdf(
  name: string,
  bytes: Uint8Array,
  onProgress?: (share: number) => void,
): Promise<{ pieces: Piece[]; pages: number }> {
  let pdf: Pdf | undefined;
  try {
    // pdf.js takes the bytes for its own, and would log its warnings into a command's output. No picture is decoded.
    pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, maxImageSize: 1 });
    const pages = await readPages(name, pdf, onProgress);
    const kept = withoutRunningHeads(
      pages.map(({ lines }) => lines),
      ({ text, cells }) => (cells.length > 3 ? null : text),
    );
    const body = bodyTypeOf(kept.flat());
    const pieces = joinPages(pages.map((page, at) => piecesOfPage({ ...page, lines: kept[at] ?? [] }, body)));
    return { pieces, pages: pages.length };
  } catch (error) {
    if (error instanceof RostrumError) throw error;
    throw badInput(
      (error as Error).name === 'PasswordException'
        ? `${name} is encrypted: open it with its password, save a copy without one, and add that.`
        : `${name} is a damaged PDF: download or save it again.`,
    );
  } finally {
    await pdf?.loadingTask.destroy();
  }
}
