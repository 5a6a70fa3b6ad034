import { statSync } from 'node:fs';
import {
  backtestRequestSchema,
  type AssetRequest,
  type BacktestRequest,
} from '../../../../shared/backtest/request';
import { badInput } from '../../../../shared/errors';
import type { Core } from '../../../app/core';
import { userFile } from '../../../sources/files/user-file';
import { panelOf, validated } from '../requests';
import type { BacktestFlags } from './flags';

const COMMANDS = ['list', 'show', 'open', 'stop', 'resume', 'delete'];
const TABLE_ENDING = /\.(csv|cvs|tsv|txt|dat|xlsx?|json|zip|gz|parquet)$/i;
/** `btc`, `BRK.B`, `^GSPC`, `EURUSD=X`, `M&M.NS`, `BTC/USDT`, `BTC/USDT:USDT`. */
const SYMBOL = /^(?:\^?[\dA-Za-z][\w.&=-]{0,24}|[\dA-Z]{1,15}\/[A-Z]{2,6}(?::[A-Z]+)?)$/;

function kindAt(path: string): 'file' | 'folder' | null {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return null;
  }
}

/** A word that looks like a path is one even if no file is there, so that a typo is never looked up as a symbol. */
function isPath(word: string): boolean {
  const isInFolder = word.includes('/') && kindAt(word.replace(/\/.*/, '')) === 'folder';
  return kindAt(word) === 'file' || isInFolder || TABLE_ENDING.test(word) || !SYMBOL.test(word);
}

async function assetOf(word: string, flags: BacktestFlags): Promise<AssetRequest> {
  if (kindAt(word) === null && COMMANDS.includes(word)) {
    throw badInput(`For past runs write "rostrum backtests ${word}"; for the symbol, write it in capitals.`);
  }
  if (kindAt(word) === null && /^[\da-z]+\/[a-z]{3,4}$/.test(word)) {
    throw badInput(`There is no file at ${word}; check the path, or write a pair in capitals.`);
  }
  if (isPath(word)) return { file: await userFile(word, flags) };
  if (kindAt(word) === 'folder' && word !== word.toUpperCase()) {
    throw badInput(`${word} is a folder; give its files, such as ${word}/*.csv.`);
  }
  return { symbol: word };
}

export async function backtestRequest(
  words: string[],
  flags: BacktestFlags,
  core: Core,
): Promise<BacktestRequest> {
  const request = {
    ...flags,
    assets: await Promise.all(words.map((word) => assetOf(word, flags))),
    news: await Promise.all((flags.news ?? []).map((path) => userFile(path, flags))),
    off: [...(flags.off ?? []), ...(flags.learning === false ? ['learning'] : [])],
    horizonDays: flags.horizon,
    budgetUsd: flags.budget,
    panel: panelOf(flags, core),
  };
  return validated(backtestRequestSchema, request);
}
