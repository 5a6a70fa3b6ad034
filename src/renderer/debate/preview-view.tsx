import { useEffect, type ReactNode } from 'react';
import type { DataRequest } from '../../shared/requests';
import { partsOfError } from '../../shared/errors';
import { debounced, orpc, useQuery } from '../engine';
import { Field } from '../ui/fields';
import { FileFailure } from '../ui/file-failure';
import { JumpAnswers } from '../ui/price-question';
import { Failure, Loading } from '../ui/states';
import { DossierScope } from './dossier-scope';
import { NewsCard } from './exhibits/exhibits';
import { MarketPanel } from './market/market-panel';
import { changeData, changeFile, settleFile, useSetup } from './setup/setup-store';
import { AnalystNote } from './transcript/fact-table';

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
  const query = useQuery(
    debounced(150, orpc.market.preview.queryOptions({ input: data, queryKey: ['preview', version] })),
  );
  const [preview, error] = [query.data, query.error?.message];
  const instrument = preview?.dossier.instrument;
  const readsUntil = (data.asOf ?? data.file ?? data.sample) ? (preview?.dossier.asOf ?? null) : null;
  useEffect(() => instrument && useSetup.setState({ instrument, readsUntil }), [instrument, readsUntil]);
  // Starting on prices that can't be loaded fails as the preview did, and once is enough.
  const otherFailure = setupError && setupError !== error && <Failure message={setupError} />;
  if (error) {
    return (
      <div className="column">
        {otherFailure}
        <FileFailure message={partsOfError(query.error)} onSettle={(hints) => void settleFile(hints)}>
          <JumpAnswers message={partsOfError(query.error)} onAnswered={() => changeData({})} />
          {data.news && <button onClick={() => changeData({ news: undefined })}>Remove the headlines</button>}
          {!data.file && <button onClick={query.retry}>Try again</button>}
        </FileFailure>
        <FileDetails {...data} />
      </div>
    );
  }
  if (!preview) return <Loading>Loading {data.symbol}…</Loading>;
  return (
    <DossierScope dossier={preview.dossier}>
      {otherFailure}
      <div className="market-and-debate">
        <MarketPanel chart={{ data: preview.chart }} verdict={null} />
        <div className="column">
          <FileDetails {...data} />
          <p className="muted">
            Press Start debate to hear the agents argue from these facts
            {!data.sample && ', your documents and what the desks then gather'}.
          </p>
          <AnalystNote showFacts />
          <NewsCard />
        </div>
      </div>
    </DossierScope>
  );
}
