import { textOf } from '../../src/shared/message';

const isParts = (value: unknown): boolean =>
  Array.isArray(value) && value.some((part) => typeof part?.text === 'string');

/** A copy of what a source gave, with each message in it as the terminal words it. */
export function asText<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_, field) => (isParts(field) ? textOf(field) : field));
}
