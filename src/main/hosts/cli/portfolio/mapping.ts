import { badInput } from '../../../../shared/errors';
import {
  MAPPED_FIELDS,
  MEANINGS,
  ORDER_STATES,
  type ColumnMapping,
  type UnmappedFile,
} from '../../../../shared/portfolio/broker-file';
import { paragraph, table } from '../../../features/export/report/blocks';
import type { Output } from '../render';

export interface MappingFlags {
  map?: string[];
  word?: string[];
}

/** "Transfer in" is `transfer-in`, and "lot-date" is `lotDate`. */
function choiceOf<Choice extends string>(choices: readonly Choice[], text = ''): Choice | undefined {
  const letters = (name: string): string => name.toLowerCase().replaceAll(/[^a-z\d]/g, '');
  return choices.find((choice) => letters(choice) === letters(text));
}

export function mappingOf({ map = [], word = [] }: MappingFlags): ColumnMapping | undefined {
  if (map.length + word.length === 0) return undefined;
  const columns = map.map((text) => {
    const [, name, heading = ''] = /^([^=]+)=(.*)$/.exec(text) ?? [];
    const field = choiceOf(MAPPED_FIELDS, name);
    if (field) return [field, heading.trim()];
    throw badInput(`"${text}" is not --map FIELD=HEADING with a field from ${MAPPED_FIELDS.join(', ')}.`);
  });
  const words = word.map((text) => {
    const [, written = '', meaning] = /^(.*)=([^=]+)$/.exec(text) ?? [];
    const [type, state] = [choiceOf(MEANINGS, meaning), choiceOf(ORDER_STATES, meaning)];
    if (type ?? state) return { written: written.trim(), type, state };
    throw badInput(
      `"${text}" is not --word WORD=MEANING. A type means one of ${MEANINGS.join(', ')}; a status means ${ORDER_STATES.join(' or ')}.`,
    );
  });
  const statuses = words.flatMap(({ written, state }) => (state ? [[written, state]] : []));
  return {
    columns: Object.fromEntries(columns),
    types: Object.fromEntries(words.flatMap(({ written, type }) => (type ? [[written, type]] : []))),
    ...(statuses.length > 0 && { statuses: Object.fromEntries(statuses) }),
  };
}

/** A file's own words go on a command line, where a shell would act on `$` or a backtick between double quotes. */
function quoted(text: string): string {
  return /[$`"\\!]/.test(text) ? `'${text.replaceAll("'", String.raw`'\''`)}'` : `"${text}"`;
}

export function unmappedOutput({ headings, sampleRows, words, suggested }: UnmappedFile): Output {
  const meanings = { ...suggested.types, ...suggested.statuses };
  const flags = [
    ...Object.entries(suggested.columns).map(([field, heading]) => `--map ${quoted(`${field}=${heading}`)}`),
    ...Object.entries(meanings).map(([word, meaning]) => `--word ${quoted(`${word}=${meaning}`)}`),
  ];
  const unknown = Object.entries(words)
    .filter(([heading]) => heading === suggested.columns.type || heading === suggested.columns.status)
    .flatMap(([, values]) => values.filter((word) => word && !Object.hasOwn(meanings, word)));
  return [
    sampleRows.length > 0 ? table(headings, sampleRows) : headings.join('  '),
    unknown.length > 0 &&
      paragraph(`Rostrum can't tell what these mean: ${unknown.map((word) => `"${word}"`).join(', ')}.`),
    paragraph('Name the column of each field with --map, and each type or status with --word. A start:'),
    flags.join(' ') || '--map "date=HEADING"',
  ];
}
