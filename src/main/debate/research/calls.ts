import { z } from 'zod';
import type { ToolCall } from '../../../shared/debate/research';
import type { Dossier } from '../../../shared/dossier/dossier';
import { listOf, objectOf, readReply, type JsonSchema, type SchemaParts } from '../prompt/reply-schema';
import { toolsOffered } from './tools';

const LONGEST = { tool: 40, input: 300 };

export function callsSchema(parts: SchemaParts, dossier: Dossier, most: number): JsonSchema {
  return parts.listOf(
    objectOf({ tool: parts.idOf(toolsOffered(dossier)), input: parts.text(LONGEST.input) }),
    most,
  );
}

const oneLine = (text: string, most: number): string =>
  text.replace(/\s+/g, ' ').trim().slice(0, most).toWellFormed();

/** A model that is used to tools of its own writes an input as an object, whose values are then its words. */
const wordsOf = (input: unknown): string =>
  typeof input === 'object' ? Object.values(input ?? {}).join(' ') : String(input ?? '');

/** Calls past `most` are dropped. A call that no tool can use is kept, and gets a note. */
export function readCalls(json: unknown, most: number): ToolCall[] {
  if (most === 0) return [];
  const call = z.object({ tool: z.string(), input: z.unknown().optional() }).transform(({ tool, input }) => ({
    tool: oneLine(tool, LONGEST.tool).toLowerCase().replace(/[ -]/g, '_'),
    input: oneLine(wordsOf(input), LONGEST.input),
  }));
  return readReply(z.object({ calls: listOf(call, most) }), json).calls;
}
