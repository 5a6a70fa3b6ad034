// This file runs on the Node that is too old for the rest, so it uses no package and no recent API.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

const TOO_OLD = `Rostrum needs Node 22.12 or later, and this is Node ${process.versions.node}.`;
const HOW_TO_INSTALL = 'Install a current Node from https://nodejs.org/en/download, then try again.';

export function isSupported(version) {
  const [major, minor] = version.split('.').map(Number);
  return major > 22 || (major === 22 && minor >= 12);
}

export function fail(message) {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}

/** The path of a Node that can run Rostrum. Exits with advice when there is none to be had. */
export function findNode() {
  if (isSupported(process.versions.node)) return process.execPath;

  const prefix = join(cacheFolder(), 'node-24');
  if (existsSync(nodeIn(prefix))) return nodeIn(prefix);
  if (spawnSync('micromamba', ['--version']).status !== 0) fail(`${TOO_OLD} ${HOW_TO_INSTALL}`);

  process.stderr.write(`${TOO_OLD} Fetching Node 24 from conda-forge into ${prefix}, to use from now on.\n`);
  try {
    install(prefix);
  } catch (error) {
    fail(`Node 24 could not be fetched (${error.message}). ${HOW_TO_INSTALL}`);
  }
  return nodeIn(prefix);
}

function cacheFolder() {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return resolve(XDG_CACHE_HOME || LOCALAPPDATA || usual, 'rostrum');
}

function nodeIn(prefix) {
  return join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
}

/**
 * Installs into a private folder, then links `prefix` to it, so that nobody sees half an install and two
 * launchers need no lock. A rename would not do: a conda environment has its own path written into it.
 */
function install(prefix) {
  mkdirSync(cacheFolder(), { recursive: true });
  const folder = mkdtempSync(`${prefix}-`);
  let published = false;
  try {
    createEnvironment(join(folder, 'env'), join(folder, 'packages'));
    published = publish(join(folder, 'env'), prefix);
  } finally {
    rmSync(published ? join(folder, 'packages') : folder, { recursive: true, force: true });
  }
}

function createEnvironment(prefix, packageCache) {
  const { status, stderr } = spawnSync(
    'micromamba',
    [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--override-channels',
      '-c',
      'conda-forge',
      'nodejs=24',
    ],
    { encoding: 'utf8', env: { ...process.env, CONDA_PKGS_DIRS: packageCache } },
  );
  if (status === 0 && existsSync(nodeIn(prefix))) return;
  throw new Error(stderr?.trim().split('\n').pop() || 'micromamba failed');
}

/** False when another launcher got there first. */
function publish(environment, prefix) {
  for (let attempt = 1; ; attempt++) {
    try {
      symlinkSync(environment, prefix, 'junction');
      return true;
    } catch (error) {
      if (error.code !== 'EEXIST' || attempt === 2) throw error;
      if (existsSync(nodeIn(prefix))) return false;
      // A cache cleaner emptied the earlier install and left its link.
      rmSync(prefix, { recursive: true, force: true });
    }
  }
}
