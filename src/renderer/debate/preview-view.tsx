import type { ReactNode } from 'react';
import type { DataRequest, FileHints } from '../../shared/requests';
import { api } from '../engine';
import { Field } from '../ui/fields';
import { Failure, Loading } from '../ui/states';
import { useQuery } from '../ui/use-query';
import { DossierScope } from './dossier-scope';
import { MarketPanel } from './market/market-panel';
import { changeData, changeFile, useSetup } from './setup/setup-store';
import { AnalystNote } from './transcript/analyst-note';

/** The engine names the flag that settles an ambiguous file; here its values become buttons. */
const SETTLEMENTS: [flag: string, name: string, hints: FileHints][] = [
  ['--date-order', 'Day first', { dateOrder: 'dmy' }],
  ['--date-order', 'Month first', { dateOrder: 'mdy' }],
  ['--date-order', 'Year first', { dateOrder: 'ymd' }],
  ['--decimal', 'Decimal point: 1,234.5', { decimal: 'point' }],
  ['--decimal', 'Decimal comma: 1.234,5', { decimal: 'comma' }],
];

/** The window has buttons where the terminal has flags. */
function withoutFlags(message: string): string {
  return message
    .replace(/say which with --(date-order|decimal) .*$/, 'say which it is.')
    .replace('--date-order that you gave', 'date order that you chose')
    .replace('--decimal that you gave', 'decimal mark that you chose');
}

function FileDetails({ symbol, file }: DataRequest): ReactNode {
  if (!file) return null;
  return (
    <div className="card row top">
      <Field
        label="The file's symbol"
        value={symbol}
        onCommit={async (text) => changeData({ symbol: text || symbol })}
      />
      <Field
        label="Its currency"
        placeholder="From the file"
        value={file.currency ?? ''}
        onCommit={async (text) => changeFile({ currency: text || undefined })}
      />
    </div>
  );
}

/** The chart and the facts of what is about to be debated. */
export function PreviewView({ data }: { data: DataRequest }): ReactNode {
  const version = useSetup(({ dataVersion }) => dataVersion);
  const setupError = useSetup((setup) => setup.error);
  const {
    data: preview,
    error,
    reload,
  } = useQuery(String(version), () => api.market.preview(data), { delayMs: 150 });
  // Starting on prices that can't be loaded fails as the preview did, and once is enough.
  const otherFailure = setupError && setupError !== error && <Failure message={setupError} />;
  if (error) {
    const settlements = SETTLEMENTS.filter(([flag]) => data.file && error.includes(flag));
    return (
      <div className="column">
        {otherFailure}
        <Failure message={withoutFlags(error)}>
          {settlements.map(([, name, hints]) => (
            <button key={name} onClick={() => changeFile(hints)}>
              {name}
            </button>
          ))}
          {!data.file && <button onClick={reload}>Try again</button>}
        </Failure>
        <FileDetails {...data} />
      </div>
    );
  }
  if (!preview) return <Loading>Loading {data.symbol}…</Loading>;
  return (
    <DossierScope dossier={preview.dossier}>
      {otherFailure}
      <div className="floor">
        <MarketPanel chart={preview.chart} plan={null} />
        <div className="column">
          <FileDetails {...data} />
          <p className="muted">Press Start debate to hear the agents argue from these facts.</p>
          <AnalystNote showFacts />
        </div>
      </div>
    </DossierScope>
  );
}
