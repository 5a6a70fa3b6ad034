import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CACHE, program, run } from './cache';
import { OLLAMA_TEMPLATE } from './chat-template';
import { MODEL, weights } from './weights';

const THREADS = process.env.ROSTRUM_TEST_THREADS;
const LOG = join(CACHE, 'server.log');
const NICE = process.platform === 'win32' ? [] : ['nice', '-n', '15'];
const SECONDS_TO_START = 300;

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Resolves once `readyUrl` answers, to the function that stops the server. */
async function launch(command: string, args: string[], readyUrl: string, env = process.env) {
  const log = openSync(LOG, 'w');
  const [first, ...rest] = [...NICE, command, ...args];
  const child = spawn(first, rest, { env, stdio: ['ignore', log, log] });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  process.once('exit', () => child.kill());
  const stop = async () => {
    child.kill();
    await exited;
  };
  for (let second = 0; second < SECONDS_TO_START && (child.exitCode ?? child.signalCode) === null; second++) {
    await sleep(1000);
    const response = await fetch(readyUrl).catch(() => null);
    if (response?.ok) return stop;
  }
  await stop();
  throw new Error(`${command} did not start; see ${LOG}.`);
}

async function ollama() {
  const [command, file, port] = [program('ollama'), await weights(), await freePort()];
  const baseUrl = `http://127.0.0.1:${port}`;
  // A home of its own keeps it away from the user's Ollama models and settings.
  const home = join(CACHE, 'ollama-home');
  const own = { HOME: home, OLLAMA_MODELS: join(home, 'models'), OLLAMA_HOST: baseUrl, OLLAMA_NO_CLOUD: '1' };
  const env = { ...process.env, ...own };
  const modelfile = join(CACHE, 'Modelfile');
  const threads = THREADS ? `PARAMETER num_thread ${THREADS}\n` : '';
  writeFileSync(modelfile, `FROM "${file}"\nTEMPLATE """${OLLAMA_TEMPLATE}"""\n${threads}`);
  const stop = await launch(command, ['serve'], baseUrl, env);
  run(command, ['create', MODEL, '--file', modelfile], env);
  return { baseUrl, stop };
}

async function llamacpp() {
  const [command, file, port] = [program('llama-server'), await weights(), await freePort()];
  const origin = `http://127.0.0.1:${port}`;
  const args = ['--model', file, '--alias', MODEL, '--host', '127.0.0.1', '--port', String(port)];
  args.push('--ctx-size', '8192', '--parallel', '1', ...(THREADS ? ['--threads', THREADS] : []));
  return { baseUrl: `${origin}/v1`, stop: await launch(command, args, `${origin}/health`) };
}

/** Each starts a server on a free loopback port, with a context of 8,192 tokens. */
export const SERVERS = { ollama, llamacpp };
