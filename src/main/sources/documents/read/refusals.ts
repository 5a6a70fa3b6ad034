import { badInput } from '../../../../shared/errors';
import { MAX_DOCUMENT_CHARACTERS } from '../../../../shared/limits';

const SAVE_AS_PDF = 'save it as a PDF, and add that';

/** Matched against the first bytes, read as Latin-1. */
const SIGNATURES: [start: RegExp, kind: string, cure: string][] = [
  [/^PK\W\W.*(\[Content_Types\]|_rels\/|word\/|docProps\/|opendocument)/s, 'an office document', SAVE_AS_PDF],
  [/^(\xd0\xcf.\xe0|\{\\rtf)/, 'an office document', SAVE_AS_PDF],
  [
    /^(PK\p{Cc}{2}|\p{Cc}\x8b|7z\xbc\xaf|Rar!)/u,
    'a compressed archive',
    'unpack it, and add the document inside',
  ],
  [
    /^(\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|II\*\p{Cc}|MM\p{Cc}\*)/su,
    'a picture',
    'add a PDF, a web page or a text file that holds its words',
  ],
  [/^(From: <Saved by|MIME-Version:)/, 'a web archive', 'save the page as HTML or as a PDF, and add that'],
];

export function refuseOtherFormats(name: string, start: string): void {
  for (const [signature, kind, cure] of SIGNATURES) {
    if (signature.test(start)) throw badInput(`${name} is ${kind}, which Rostrum cannot read: ${cure}.`);
  }
}

export function refuseBinary(name: string, text: string): void {
  const start = text.slice(0, 2000);
  if ((start.match(/(?![\s\x7f-\x9f])\p{Cc}/gu)?.length ?? 0) <= start.length / 50) return;
  throw badInput(
    `${name} is not a PDF, a web page or text in a known encoding: save it as a PDF or as UTF-8 text.`,
  );
}

export function refuseLongText(name: string, characters: number): void {
  if (characters <= MAX_DOCUMENT_CHARACTERS) return;
  throw badInput(
    `${name} has more text than the limit of ${MAX_DOCUMENT_CHARACTERS.toLocaleString('en-US')} characters: split it, or add only the part that matters.`,
  );
}

/** The SEC sends this page in place of the filing that was asked for. */
export const isSecRefusal = (html: string): boolean =>
  /<title>\s*SEC\.gov \| (?:Request Rate Threshold|Your Request Originates)/i.test(html.slice(0, 3000));
