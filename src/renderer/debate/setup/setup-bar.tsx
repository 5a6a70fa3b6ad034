import { skipToken, useQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { describeEstimate } from '../../../shared/model-wording';
import { panelModelNames } from '../../../shared/debate/seats';
import { TIMEFRAMES, type Timeframe } from '../../../shared/timeframe';
import { debounced, orpc, refetch } from '../../engine';
import { useSettings } from '../../settings/settings-store';
import { AgentsSelect, Select } from '../../ui/fields';
import { AsOfField } from './as-of-field';
import { FormatSelect } from './format-select';
import { MoreOptions } from './more-options';
import { START_ID, changeData, chooseFile, formatOf, requestOf, startDebate, useSetup } from './setup-store';
import { SymbolSearch } from './symbol-search';

function ExchangeSelect({
  exchange = '',
  disabled,
}: {
  exchange: string | undefined;
  disabled: boolean;
}): ReactNode {
  // Listing them loads ccxt, so it waits until someone reaches for the list.
  const [wanted, setWanted] = useState(false);
  const { data: exchanges = [] } = useQuery(orpc.market.exchanges.queryOptions({ enabled: wanted }));
  const options = new Map([['', 'Automatic'], ...exchanges.map(({ id, name }) => [id, name] as const)]);
  if (!options.has(exchange)) options.set(exchange, exchange.charAt(0).toUpperCase() + exchange.slice(1));
  return (
    <div className="exchange" onPointerEnter={() => setWanted(true)} onFocus={() => setWanted(true)}>
      <Select
        label="Exchange"
        value={exchange}
        options={[...options]}
        disabled={disabled}
        onChange={(id) => changeData({ exchange: id || undefined })}
      />
    </div>
  );
}

function Estimate(): ReactNode {
  const setup = useSetup();
  const request = setup.withModels ? requestOf(setup) : null;
  const queryKey = ['estimate', request && [setup.dataVersion, setup.options]];
  const { data, error } = useQuery(
    debounced(200, orpc.debates.estimate.queryOptions({ input: request ?? skipToken, queryKey })),
  );
  // What a debate has spent leaves less under the caps of the day and the month.
  const spent = useQuery(
    orpc.models.spending.queryOptions({ enabled: request !== null, refetchInterval: 5000 }),
  ).data;
  useEffect(() => void refetch(['estimate']), [spent?.monthUsd, spent?.monthTokens]);
  return data && !error && <p className={data.stoppedBy ? 'callout' : 'aside'}>{describeEstimate(data)}</p>;
}

export function SetupBar(): ReactNode {
  const setup = useSetup();
  const { data, typed, withModels, starting } = setup;
  const format = formatOf(setup);
  const models = panelModelNames(useSettings().panel);
  const isLocal = Boolean(data?.file ?? data?.sample);
  return (
    <section className="setup" aria-label="New debate">
      <div className="controls">
        <SymbolSearch />
        <button onClick={chooseFile}>Open file</button>
        <ExchangeSelect exchange={data?.exchange} disabled={!data || isLocal} />
        <Select<Timeframe | ''>
          label="Bars"
          value={data?.timeframe ?? (isLocal ? '' : '1d')}
          options={[...(isLocal ? [['', 'As is'] as const] : []), ...TIMEFRAMES]}
          disabled={!data}
          onChange={(timeframe) => changeData({ timeframe: timeframe || undefined })}
        />
        <AsOfField />
        <FormatSelect />
        <AgentsSelect
          models={models}
          withModels={withModels}
          onChange={(on) => useSetup.setState({ withModels: on })}
        />
        <MoreOptions />
        <button
          id={START_ID}
          className="primary"
          disabled={!(data || typed?.trim()) || starting}
          onClick={() => void startDebate()}
        >
          {starting ? 'Starting…' : 'Start debate'}
        </button>
      </div>
      {data?.news && (
        <p className="aside">
          Headlines from {data.news.name}{' '}
          <button className="link" onClick={() => changeData({ news: undefined })}>
            Remove
          </button>
        </p>
      )}
      <Estimate />
      {starting && format !== 'bull-bear' && (
        <p className="aside" role="status">
          <span className="pulse" aria-hidden />{' '}
          {format ? 'Eight desks are gathering their data.' : 'Gathering the data.'} A slow source is left out
          and listed as missing.
        </p>
      )}
    </section>
  );
}
