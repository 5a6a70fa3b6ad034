const block = (section: string, passages: string[], heading: string | null = null) => ({
  page: null,
  section,
  heading,
  passages,
});

export const REPORT = [
  block('Results', [
    'Revenue from kettles rose to $420 million in the quarter, from $350 million a year before.',
  ]),
  block('Outlook', [
    'We expect revenue growth to slow to 8% next quarter, as retailers work down their stock.',
  ]),
  block('Risk Factors', [
    'Two customers represented 61 percent of total revenue, and either could leave at short notice.',
    'New tariffs and export restrictions on steel have reduced our sales abroad.',
  ]),
  block('Income statement', ['Revenue | 420 | 350', 'Warranty costs | 19 | 7'], 'In millions | 2024 | 2023'),
];

/** Adds an invented document on KETL to the library. */
export function addDocument(core, knownAt: string, blocks = REPORT, symbol = 'KETL') {
  const meta = {
    symbol,
    title: 'Kettle report',
    kind: 'quarterly-report',
    origin: 'user',
    source: 'report.txt',
    url: null,
    knownAt,
  };
  return core.documents.add(meta, { title: null, kind: meta.kind, pages: null, blocks });
}

export const LATER = [
  block('Outlook', ['We expect revenue growth of 99% next quarter, after the takeover by Zeppelin.']),
];
