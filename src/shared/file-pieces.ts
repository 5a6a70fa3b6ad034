import type { StandardRPCCustomJsonSerializer } from '@orpc/client/standard';
import type { UserFile } from './requests';

/**
 * Taking in one long message would hold the engine's main thread. So the page sends a large file ahead of its call, in
 * pieces that each read `piece <file's number> <file's size> <base64>`, and the call holds only the file's number.
 */
export const PIECE_MARK = 'piece ';

/** oRPC keeps the numbers up to 20 for its own types. */
export const SENT_AHEAD_TYPE = 21;
export type SentAhead = { file: UserFile; number: number };

/** A multiple of four, so that each piece is whole base64. */
const PIECE_LENGTH = 2 ** 19;

/** The size in bytes of what the user chose. */
export function sizeOf({ base64, bytes }: UserFile): number {
  const padding = base64.endsWith('==') ? 2 : Number(base64.endsWith('='));
  return bytes?.length ?? Math.floor((base64.length * 3) / 4) - padding;
}

function needsPieces(data: unknown): boolean {
  const { name, base64 } = (data ?? {}) as Partial<UserFile>;
  return name !== undefined && typeof base64 === 'string' && base64.length > PIECE_LENGTH;
}

/** The page's side, for the options of an oRPC link. `send` uses the link's own channel, which keeps messages in order. */
export function sendingInPieces(send: (piece: string) => void): {
  customJsonSerializers: StandardRPCCustomJsonSerializer[];
} {
  let count = 0;
  function serialize(file: UserFile): SentAhead {
    const head = `${PIECE_MARK}${++count} ${sizeOf(file)} `;
    for (let at = 0; at < file.base64.length; at += PIECE_LENGTH) {
      send(head + file.base64.slice(at, at + PIECE_LENGTH));
    }
    return { file: { ...file, base64: '' }, number: count };
  }
  return {
    customJsonSerializers: [
      { type: SENT_AHEAD_TYPE, condition: needsPieces, serialize, deserialize: (value) => value },
    ],
  };
}
