import { skipToken } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { depthOf, type Depth } from '../../../shared/debate/depth';
import { FORMAT_NAMES, formatSchema, panelModelNames } from '../../../shared/debate/seats';
import { describeEstimate } from '../../../shared/model-wording';
import { TIMEFRAMES, type Timeframe } from '../../../shared/timeframe';
import { DocumentsButton } from '../../documents/documents-button';
import { Progress } from '../../documents/progress';
import { debounced, orpc, refetch, useQuery } from '../../engine';
import { useSettings } from '../../settings/settings-store';
import { AgentsSelect, Input, Select } from '../../ui/fields';
import { SymbolBox } from '../../ui/symbol-box';
import { MoreOptions } from './more-options';
import {
  SEARCH_ID,
  START_ID,
  changeData,
  changeOptions,
  chooseFile,
  chooseFormat,
  choosePanel,
  formatOf,
  openSymbol,
  requestOf,
  startDebate,
  typeQuestion,
  useSetup,
} from './setup-store';

function SymbolSearch(): ReactNode {
  return (
    <SymbolBox
      id={SEARCH_ID}
      label="Symbol"
      chosen={useSetup(({ data }) => data?.symbol ?? '')}
      typed={useSetup(({ typed }) => typed)}
      setTyped={(typed) => useSetup.setState({ typed })}
      onChoose={openSymbol}
    />
  );
}

function QuestionBox(): ReactNode {
  return (
    <Input
      className="ask"
      label="Question to debate"
      placeholder="Should I trim before earnings?"
      autoComplete="off"
      spellCheck
      value={useSetup(({ question }) => question)}
      onChange={typeQuestion}
      onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && void startDebate()}
    />
  );
}

const DEPTHS: Record<Depth, string> = {
  quick: 'Quick: one round',
  standard: 'Standard',
  deep: 'Deep: research first',
};

function AsOfField(): ReactNode {
  const data = useSetup((setup) => setup.data);
  const pastDate = useSetup((setup) => setup.pastDate);
  // A year passes through 0002, 0020 and 0202 as it is typed, and those are not dates to load.
  const [unfinished, setUnfinished] = useState<string | null>(null);
  return (
    <label className="field" title="The debate knows nothing after the end of this day. Empty is the latest.">
      <span>As of</span>
      <input
        type="date"
        max="9999-12-31"
        disabled={!data}
        value={unfinished ?? data?.asOf ?? pastDate ?? ''}
        onBlur={() => setUnfinished(null)}
        onChange={({ target: { value } }) => {
          const isUnfinished = value.startsWith('0');
          setUnfinished(isUnfinished ? value : null);
          if (!isUnfinished) changeData({ asOf: value || undefined });
        }}
      />
    </label>
  );
}

const PANEL = 'panel:';

/** The formats, then the user's panels, each of which is a war room. */
function FormatSelect(): ReactNode {
  const setup = useSetup();
  const { format: chosen, roster } = setup.options;
  const format = formatOf(setup);
  const names = useSettings().agents.panels.map(({ name }) => name);
  const isGone = typeof roster === 'string' && !names.includes(roster);
  useEffect(() => {
    if (isGone) chooseFormat(undefined);
  }, [isGone]);
  return (
    <Select<string>
      label="Format"
      value={typeof roster === 'string' ? PANEL + roster : (chosen ?? '')}
      options={[
        ['', format && !chosen ? `${FORMAT_NAMES[format]} (auto)` : 'Automatic'],
        ...formatSchema.options.map((name) => [name, FORMAT_NAMES[name]] as const),
        ...names.map((name) => [PANEL + name, `Panel: ${name}`] as const),
      ]}
      onChange={(value) =>
        value.startsWith(PANEL)
          ? choosePanel(value.slice(PANEL.length))
          : chooseFormat(formatSchema.safeParse(value).data)
      }
    />
  );
}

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
        <QuestionBox />
        <Select<Depth>
          label="Depth"
          value={depthOf(setup.options)}
          options={DEPTHS}
          onChange={(depth) => changeOptions({ depth })}
        />
        <AgentsSelect
          models={models}
          withModels={withModels}
          onChange={(on) => useSetup.setState({ withModels: on })}
        />
        <button
          id={START_ID}
          className="primary"
          disabled={!(data || typed?.trim()) || starting}
          onClick={() => void startDebate()}
        >
          {starting ? 'Starting…' : 'Start debate'}
        </button>
      </div>
      <div className="controls lesser">
        <button onClick={chooseFile}>Open file</button>
        <DocumentsButton />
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
        <MoreOptions />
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
      {starting && <Progress />}
      {starting && !data?.sample && (
        <p className="aside" role="status">
          <span className="pulse" aria-hidden />{' '}
          {format === 'war-room' ? 'Eight desks are gathering their data.' : 'Gathering the data.'} A slow
          source is left out and listed as missing.
        </p>
      )}
    </section>
  );
}
