import { refuseOversize } from '../../shared/file-size';
import type { UserFile } from '../../shared/requests';

/** Opens the system's file dialog. Nothing is called if it is cancelled. */
export function pickFiles(use: (files: [File, ...File[]]) => unknown, { multiple = false } = {}): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple });
  input.addEventListener('change', () => {
    const [first, ...others] = input.files ?? [];
    if (first) use([first, ...others]);
  });
  input.click();
}

export async function readUserFile(file: File): Promise<UserFile> {
  const { name, size, lastModified: savedAt } = file;
  refuseOversize(name, size);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () =>
      resolve({ name, savedAt, base64: String(reader.result).split(',')[1] ?? '' }),
    );
    reader.addEventListener('error', () =>
      reject(new Error(`${name} could not be read; choose a file, not a folder.`)),
    );
    reader.readAsDataURL(file);
  });
}

/** Long enough for the download to have begun. */
const KEEP_MS = 60_000;

export function saveBlob(name: string, parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

export const saveText = ({ name, text }: { name: string; text: string }): void => saveBlob(name, [text]);
