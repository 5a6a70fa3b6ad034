import { stat } from 'node:fs/promises';
import { extname, join, resolve, sep } from 'node:path';

const POLICY = {
  'default-src': "'none'",
  'script-src': "'self'",
  // radix-ui and lightweight-charts add style elements of their own.
  'style-src': "'self' 'unsafe-inline'",
  'img-src': "'self' data:",
  'font-src': "'self'",
  'connect-src': "'self'",
  'base-uri': "'none'",
  'form-action': "'none'",
  'frame-ancestors': "'none'",
};

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ico': 'image/x-icon',
  '.woff2': 'font/woff2',
};

export interface PageFile {
  path: string;
  headers: Record<string, string>;
}

export function contentSecurityPolicy(overrides: Partial<typeof POLICY> = {}): string {
  return Object.entries({ ...POLICY, ...overrides })
    .map((directive) => directive.join(' '))
    .join('; ');
}

/** The file in `folder` that a URL's path names, with the headers that both hosts send. Null for anything else. */
export async function findPageFile(folder: string, urlPath: string): Promise<PageFile | null> {
  const root = resolve(folder);
  try {
    const path = join(root, urlPath === '/' ? 'index.html' : decodeURIComponent(urlPath));
    if (!path.startsWith(root + sep) || !(await stat(path)).isFile()) return null;
    return { path, headers: headersFor(path) };
  } catch {
    // A broken escape, a NUL byte or no such file.
    return null;
  }
}

function headersFor(path: string): Record<string, string> {
  return {
    'content-type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
    'content-security-policy': contentSecurityPolicy(),
    'x-content-type-options': 'nosniff',
    'cross-origin-resource-policy': 'same-origin',
    // The first address of the browser view carries the token.
    'referrer-policy': 'no-referrer',
    'cache-control': 'no-cache',
  };
}
