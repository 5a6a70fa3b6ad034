import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { ServerNotification, ServerRequest, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { jsonText } from '../../../shared/json-text';
import type { Core } from '../../app/core';
import type { Allowance } from './allowance';
import type { AllowedFolders } from './allowed-folders';

export interface ToolParts {
  server: McpServer;
  core: Core;
  folders: AllowedFolders;
  allowance: Allowance;
}

export type ToolCall = RequestHandlerExtra<ServerRequest, ServerNotification>;

interface Tool<Input extends z.ZodRawShape, Output extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  annotations: ToolAnnotations;
  input: Input;
  output: Output;
  /** What it throws reaches the caller as a tool error. */
  run(input: z.output<z.ZodObject<Input>>, call: ToolCall): Promise<z.input<Output>> | z.input<Output>;
}

export const fullSchema = z
  .unknown()
  .optional()
  .describe('With detail "full": the whole document, as the command line prints it with --json');

export const detailSchema = z
  .enum(['summary', 'full'])
  .default('summary')
  .describe('"full" adds the whole JSON, which is long');

/** An input that the tool does not have is refused, and an answer holds only what `output` lists. */
export function offerTool<Input extends z.ZodRawShape, Output extends z.ZodObject>(
  server: McpServer,
  { name, input, output, run, ...about }: Tool<Input, Output>,
): void {
  const schemas = { inputSchema: z.strictObject(input), outputSchema: output };
  server.registerTool<z.ZodObject, z.ZodObject>(name, { ...about, ...schemas }, async (given, call) => {
    const answer = output.parse(await run(given as Parameters<typeof run>[0], call));
    return { structuredContent: answer, content: [{ type: 'text', text: jsonText(answer) }] };
  });
}
