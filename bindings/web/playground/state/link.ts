/**
 * The share link, `#play/1/DATA`. DATA is a log in the JSON format, compressed by zlib and written
 * in base64url. zlib's checksum shows a link that was cut short or mistyped.
 */
import type { Puzzle } from 'slidengine';
import { checkedGame, essentials, type Game } from './game';

const VERSION = '1';
const MOST_CHARACTERS = 100_000;
const MOST_BYTES_UNPACKED = 1_000_000;
const TOO_LARGE = 'it is too large';
const DAMAGED = 'it is damaged, or was cut short';

/** The link's fragment, or nothing if it would be too large to open. */
export async function writeLink(puzzle: Puzzle, moves: string[]): Promise<string | undefined> {
  const log = new Blob([JSON.stringify({ ...essentials(puzzle), moves })]);
  if (log.size > MOST_BYTES_UNPACKED) return undefined;
  const packed = log.stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const data = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return data.length > MOST_CHARACTERS ? undefined : `#play/${VERSION}/${data}`;
}

export async function readLink(version: string, data = ''): Promise<Game> {
  if (version !== VERSION) throw new Error('it is for another version of the playground');
  if (data.length > MOST_CHARACTERS) throw new Error(TOO_LARGE);
  let log: Puzzle;
  try {
    log = { ...(JSON.parse(await unpack(data)) as Puzzle) };
  } catch (error) {
    throw new Error(error instanceof RangeError ? TOO_LARGE : DAMAGED, { cause: error });
  }
  if (!Array.isArray(log.moves)) throw new Error(DAMAGED);
  return checkedGame(log, log.moves);
}

async function unpack(data: string): Promise<string> {
  const binary = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
  const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES_UNPACKED) output.terminate();
      else output.enqueue(chunk);
    },
  });
  const unpacked = packed.stream().pipeThrough(new DecompressionStream('deflate'));
  const text = await new Response(unpacked.pipeThrough(limit)).text();
  if (size > MOST_BYTES_UNPACKED) throw new RangeError();
  return text;
}
