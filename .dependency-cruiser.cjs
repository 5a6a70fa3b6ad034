// Imports run down this list, never up. Folders on one line may use each other.
const LAYERS = [
  ['hosts'],
  ['app'],
  ['features'],
  ['debate'],
  ['portfolio'],
  ['dossier'],
  ['models', 'sources'],
  ['analysis'],
  ['store'],
  ['platform'],
];

const folders = (names) => `^src/main/(${names.join('|')})/`;

const downwardOnly = LAYERS.slice(1).map((layer, above) => ({
  name: `${layer[0]}-imports-downward`,
  from: { path: folders(layer) },
  to: { path: folders(LAYERS.slice(0, above + 1).flat()) },
}));

module.exports = {
  forbidden: [
    ...downwardOnly,
    {
      name: 'workers-use-no-other-host',
      from: { path: '^src/main/hosts/workers/' },
      to: { path: '^src/main/hosts/(?!workers/)' },
    },
    { name: 'no-cycles', from: {}, to: { circular: true } },
    { name: 'shared-stands-alone', from: { path: '^src/shared/' }, to: { path: '^src/(?!shared/)' } },
    { name: 'main-has-no-page', from: { path: '^src/main/' }, to: { path: '^src/(renderer|preload)/' } },
    {
      name: 'page-uses-only-shared',
      from: { path: '^src/(renderer|preload)/' },
      to: { path: '^src/', pathNot: '^src/($1|shared)/' },
    },
    {
      name: 'page-has-no-node',
      from: { path: '^src/(renderer|preload|shared)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'electron-stays-in-desktop',
      from: { pathNot: '^src/(preload/|main/hosts/desktop/|main/index\\.ts)' },
      to: { path: '^node_modules/electron/' },
    },
    {
      name: 'desktop-has-one-entry',
      from: { pathNot: '^src/main/(hosts/desktop/|index\\.ts)' },
      to: { path: '^src/main/hosts/desktop/' },
    },
  ].map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
