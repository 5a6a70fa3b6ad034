import { readFileSync } from 'node:fs';

/**
 * Bundles WebAssembly so that it loads at once. Vite's own loader awaits at the top level, which would hold back
 * the desktop app's set-up until after Electron is ready.
 *
 * @type {import('vite').Plugin}
 */
export const inlineWasm = {
  name: 'inline-wasm',
  enforce: 'pre',
  load(path) {
    if (!path.endsWith('.wasm')) return null;
    const bytes = readFileSync(path);
    const module = new WebAssembly.Module(bytes);
    const needs = [...new Set(WebAssembly.Module.imports(module).map((entry) => entry.module))];
    const names = WebAssembly.Module.exports(module).map((entry) => entry.name);
    return `
      ${needs.map((from, at) => `import * as need${at} from '${from}';`).join('\n')}
      const module = new WebAssembly.Module(Buffer.from('${bytes.toString('base64')}', 'base64'));
      const needs = [${needs.map((_, at) => `need${at}`)}];
      const paths = new Set(WebAssembly.Module.imports(module).map((entry) => entry.module));
      const imports = Object.fromEntries([...paths].map((from, at) => [from, needs[at]]));
      export const { ${names} } = new WebAssembly.Instance(module, imports).exports;`;
  },
};
