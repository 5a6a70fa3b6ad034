import { skipToken, useMutation } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import { RULES_PANEL, panelModelNames } from '../../../shared/debate/seats';
import type { HarvestRequest } from '../../../shared/harvest/request';
import { describeEstimate } from '../../../shared/model-wording';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import type { PortfolioView, PositionView } from '../../../shared/portfolio/views';
import { api, debounced, orpc, useQuery } from '../../engine';
import { go } from '../../route';
import { saveSettings, useSettings } from '../../settings/settings-store';
import { AgentsSelect, Select, Toggle } from '../../ui/fields';
import { InlineError } from '../../ui/states';
import { PanelFields } from './panel-fields';
import { ProfileFields } from './profile-fields';

const ROUNDS = [['1', '1: a plain vote'], '2', '3', '4', '5'] as const;

/** Starts a debate on the stored portfolio. Each of `symbols` can also be reviewed alone. */
function HarvestForm({ symbols }: { symbols: readonly string[] }): ReactNode {
  const { taxProfile, harvest, panel } = useSettings();
  const [options, setOptions] = useState({ only: '', rounds: '5', turns: 'simultaneous', devil: false });
  const [wantsModels, setWantsModels] = useState(false);

  const form = useRef<HTMLElement>(null);
  const models = panelModelNames(panel);
  const withModels = wantsModels && models.length > 0;

  const request = (profile: TaxProfile | null): HarvestRequest => {
    if (!profile) throw new Error('Choose the tax rules first.');
    return {
      profile,
      panel: withModels ? panel : RULES_PANEL,
      rounds: Number(options.rounds),
      turns: options.turns === 'sequential' ? 'sequential' : 'simultaneous',
      devil: options.devil,
      ...(options.only && { only: options.only }),
    };
  };
  const input = withModels && taxProfile ? request(taxProfile) : null;
  const queryKey = ['harvest estimate', input && [input, harvest, symbols]];
  const estimate = useQuery(
    debounced(300, orpc.harvest.estimate.queryOptions({ input: input ?? skipToken, queryKey })),
  );
  const start = async (): Promise<void> => {
    // The field that was just left is still being saved, and this waits behind it.
    const saved = await saveSettings(() => ({}));
    if (form.current?.querySelector('[aria-invalid="true"]')) throw new Error('Mend the marked field first.');
    go('harvest', (await api.harvest.start(request(saved.taxProfile))).id);
  };
  const starting = useMutation({ mutationFn: start });
  const change = (part: Partial<typeof options>): void => setOptions({ ...options, ...part });
  return (
    <section ref={form} className="card harvest-form" aria-label="Harvest debate">
      <h2>Which losses should you harvest?</h2>
      <ProfileFields />
      <details>
        <summary>Seats and constraints</summary>
        <PanelFields />
      </details>
      <div className="row bottom">
        <Select
          label="Debate"
          value={options.only}
          options={[
            ['', 'Every losing position'],
            ...symbols.map((symbol) => [symbol, `Only ${symbol}`] as const),
          ]}
          onChange={(only) => change({ only })}
        />
        <AgentsSelect models={models} withModels={withModels} onChange={setWantsModels} />
        <Select
          label="Most rounds"
          value={options.rounds}
          options={ROUNDS}
          onChange={(rounds) => change({ rounds })}
        />
        <Select
          label="They speak"
          value={options.turns}
          options={{ simultaneous: 'At once', sequential: 'In turn' }}
          onChange={(turns) => change({ turns })}
        />
        <Toggle
          label="A devil's advocate challenges the plan"
          checked={options.devil}
          onChange={(devil) => change({ devil })}
        />
        <button className="primary" disabled={starting.isPending} onClick={() => starting.mutate()}>
          {starting.isPending ? 'Gathering the facts…' : 'Start the debate'}
        </button>
        <InlineError error={starting.error ?? estimate.error} />
      </div>
      {withModels && taxProfile && (
        <p className={estimate.data?.stoppedBy ? 'callout' : 'muted'}>
          {estimate.data ? describeEstimate(estimate.data) : estimate.isLoading && 'Working out the cost…'}{' '}
          The models are sent your losing positions and their tax figures.
        </p>
      )}
    </section>
  );
}

export function HarvestTab({ view: { positions } }: { view: PortfolioView }): ReactNode {
  const isReady = ({ keptOut, price }: PositionView): boolean => !keptOut && price !== null;
  const left = positions.filter((position) => !isReady(position)).map(({ symbol }) => symbol);
  return (
    <>
      {left.length > 0 && (
        <p className="callout">
          {left.length === positions.length
            ? 'No holding can be debated yet. Answer what is under To mend, and set the missing prices under Holdings.'
            : `Left out, until they are mended or have a price: ${left.join(', ')}.`}
        </p>
      )}
      <HarvestForm symbols={positions.filter(isReady).map(({ symbol }) => symbol)} />
    </>
  );
}
