import { useMutation } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import type { BacktestRequest } from '../../../shared/backtest/request';
import type { BacktestPlan } from '../../../shared/backtest/views';
import { describeCost } from '../../../shared/backtest/wording';
import { panelModelNames } from '../../../shared/debate/seats';
import { partsOfError } from '../../../shared/errors';
import { api } from '../../engine';
import { go } from '../../route';
import { useSettings } from '../../settings/settings-store';
import { AgentsSelect, Input } from '../../ui/fields';
import { JumpAnswers } from '../../ui/price-question';
import { Failure, InlineError } from '../../ui/states';
import { pickFiles } from '../../ui/user-files';
import { addFiles, removeFile, requestOf, useDraft, type BacktestDraft } from './form-store';
import { OptionField, OptionFields, OptionToggle } from './option-fields';
import { SkippedAssets } from './skipped-assets';

const KINDS = { prices: 'Price files', news: 'Headline files' };

function Chosen({ kind }: { kind: keyof typeof KINDS }): ReactNode {
  const files = useDraft((draft) => draft[kind]);
  if (files.length === 0) return null;
  return (
    <div className="row chosen" role="group" aria-label={KINDS[kind]}>
      <span className="muted">{KINDS[kind]}</span>
      {files.map(({ name }) => (
        <button
          key={name}
          className="tag"
          aria-label={`Remove ${name}`}
          onClick={() => removeFile(kind, name)}
        >
          {name} ×
        </button>
      ))}
      {files.length > 1 && (
        <button className="link" onClick={() => useDraft.setState({ [kind]: [] })}>
          Remove all
        </button>
      )}
    </div>
  );
}

function AssetFields(): ReactNode {
  const symbols = useDraft((draft) => draft.symbols);
  const reading = useMutation({
    mutationFn: ([kind, files]: Parameters<typeof addFiles>) => addFiles(kind, files),
  });
  const choose = (kind: keyof typeof KINDS) => (): void =>
    pickFiles((files) => reading.mutate([kind, files]), { multiple: true });
  return (
    <>
      <div className="row bottom">
        <Input
          className="grow"
          label="Symbols"
          value={symbols}
          placeholder="NVDA, BTC/USDT, 005930.KS"
          onChange={(text) => useDraft.setState({ symbols: text })}
        />
        <button onClick={choose('prices')} title="A file's name gives its symbol">
          Add price files
        </button>
        <button
          onClick={choose('news')}
          title="Tables of date, source and headline, each named for its asset"
        >
          Add headline files
        </button>
      </div>
      <Chosen kind="prices" />
      <Chosen kind="news" />
      <InlineError error={reading.error} />
    </>
  );
}

/** An estimate stands only for the form as it was when it was worked out. */
interface CostQuote {
  draft: BacktestDraft;
  request: BacktestRequest;
  plan: BacktestPlan;
}

export function BacktestForm(): ReactNode {
  const draft = useDraft();
  const { panel } = useSettings();
  const models = panelModelNames(panel);
  const withModels = draft.withModels && models.length > 0;
  const [lastQuote, setQuote] = useState<CostQuote>();
  const quote = lastQuote?.draft === draft ? lastQuote : undefined;

  const form = useRef<HTMLElement>(null);

  const proceed = async (): Promise<void> => {
    if (form.current?.querySelector('[aria-invalid="true"]')) throw new Error('Mend the marked field first.');
    const request = quote?.request ?? requestOf(draft, withModels ? panel : null);
    if (withModels && !quote) setQuote({ draft, request, plan: await api.backtests.plan(request) });
    else go('record', 'backtests', (await api.backtests.start(request)).id);
  };
  const working = useMutation({ mutationFn: proceed });
  const nextStep = !withModels ? 'Run the backtest' : quote ? 'Accept the cost and run' : 'Work out the cost';
  return (
    <section ref={form} className="card backtest-form" aria-label="New backtest">
      <h2>How would the panel have done?</h2>
      <AssetFields />
      <OptionFields withModels={withModels} />
      <div className="row bottom">
        <AgentsSelect
          models={models}
          withModels={withModels}
          onChange={(on) => useDraft.setState({ withModels: on })}
        />
        {withModels && (
          <OptionField
            name="budgetUsd"
            label="Budget for the run, in USD"
            placeholder="Only the caps in Settings"
          />
        )}
        {withModels && <OptionToggle name="plainCall" label="Compare with one plain call" />}
        <button className="primary" disabled={working.isPending} onClick={() => working.mutate()}>
          {working.isPending ? 'Reading the prices…' : nextStep}
        </button>
      </div>
      {quote && (
        <div className="callout" role="status">
          <p>{describeCost(quote.plan)} A model may remember what happened, so its result proves little.</p>
        </div>
      )}
      {quote && <SkippedAssets skipped={quote.plan.skipped} onAnswered={() => setQuote(undefined)} />}
      {working.error && (
        <Failure message={working.error.message}>
          <JumpAnswers message={partsOfError(working.error)} onAnswered={() => working.mutate()} />
        </Failure>
      )}
    </section>
  );
}
