import { badInput } from '../../../shared/errors';
import {
  MAPPED_FIELDS,
  columnMappingSchema,
  type ColumnMapping,
  type UnmappedFile,
} from '../../../shared/portfolio/broker-file';
import { said, tableLines } from '../print/layout';
import type { Terminal } from '../terminal';

export interface MappingFlags {
  map?: string[];
  word?: string[];
}

export function mappingOf({ map = [], word = [] }: MappingFlags): ColumnMapping | undefined {
  if (map.length + word.length === 0) return undefined;
  const pairs = (texts: string[], pattern: RegExp): unknown =>
    Object.fromEntries(texts.map((text) => pattern.exec(text)?.slice(1) ?? [text, null]));
  const { data } = columnMappingSchema.safeParse({
    columns: pairs(map, /^([^=]+)=(.+)$/),
    types: pairs(word, /^(.+)=([^=]+)$/),
  });
  if (data) return data;
  throw badInput(
    `Write --map FIELD=HEADING with a field from ${MAPPED_FIELDS.join(', ')}, and --word WORD=MEANING with buy, sell, reinvest, split, bonus or ignore.`,
  );
}

export function unmappedLines(
  { headings, sampleRows, suggested }: UnmappedFile,
  terminal: Terminal,
): string[] {
  const flags = [
    ...Object.entries(suggested.columns).map(([field, heading]) => `--map "${field}=${heading}"`),
    ...Object.entries(suggested.types).map(([word, meaning]) => `--word "${word}=${meaning}"`),
  ];
  return [
    ...tableLines([headings, ...sampleRows], terminal),
    ...said('Name the column of each field with --map, and each type word with --word. A start:', terminal),
    terminal.paint(flags.join(' ') || '--map "date=HEADING"'),
  ];
}
