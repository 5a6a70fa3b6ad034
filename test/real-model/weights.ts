import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CACHE, cached, program, run, say } from './cache';
import { SOURCE_FILES, convert } from './convert';

const REPOSITORY = 'HuggingFaceTB/SmolLM3-3B';
export const MODEL = 'smollm3-3b:q4_0';

async function download(name: string, target: string) {
  const url = `${process.env.HF_ENDPOINT || 'https://huggingface.co'}/${REPOSITORY}/resolve/main/${name}`;
  say(`Downloading ${url}`);
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    await writeFile(target, response.body);
  } catch (error) {
    const why = (error.cause ?? error).message;
    throw new Error(`${url} could not be downloaded (${why}). Try again, or name a running server.`);
  }
}

/** The path of the model's GGUF file, made on first use from the publisher's weights. */
export async function weights() {
  const folder = join(CACHE, 'source');
  const file = await cached(join(CACHE, 'smollm3-3b-q4_0.gguf'), async (target) => {
    const quantize = program('llama-quantize');
    for (const name of SOURCE_FILES) await cached(join(folder, name), (path) => download(name, path));
    say(`Converting ${REPOSITORY}`);
    const whole = await cached(join(folder, 'bf16.gguf'), (path) => convert(folder, path));
    run(quantize, ['--token-embedding-type', 'q4_0', whole, target, 'Q4_0']);
  });
  await rm(folder, { recursive: true, force: true });
  return file;
}
