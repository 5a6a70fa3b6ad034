import { addDocuments } from './panel-store';

const HEAD_BYTES = 4096;

/** Transcripts and price lists both come as `.txt`. Only a price list has more digits than letters. */
async function isDocument(file: File): Promise<boolean> {
  if (!/\.txt$/i.test(file.name)) return /\.(pdf|x?html?|md)$/i.test(file.name);
  const head = await file.slice(0, HEAD_BYTES).text();
  return head.replace(/\P{L}/gu, '').length > head.replace(/\D/g, '').length;
}

/** Offers to add the documents among the files, and hands the first of the others to `otherwise`. */
export async function takeDocuments(files: File[], otherwise?: (file: File) => unknown): Promise<void> {
  const verdicts = await Promise.all(files.map((file) => isDocument(file).catch(() => false)));
  const other = files.find((_, index) => !verdicts[index]);
  if (other) await otherwise?.(other);
  const [first, ...rest] = files.filter((_, index) => verdicts[index]);
  if (first) addDocuments([first, ...rest]);
}
