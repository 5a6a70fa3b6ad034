import { useMutation } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import type { BacktestRequest } from '../../../shared/backtest/request';
import type { BacktestPlan } from '../../../shared/backtest/views';
import { describeCost } from '../../../shared/backtest/wording';
import { panelModelNames } from '../../../shared/debate/seats';
import { api } from '../../engine';
import { go } from '../../route';
import { useSettings } from '../../settings/settings-store';
import { AgentsSelect } from '../../ui/fields';
import { JumpAnswers } from '../../ui/price-question';
import { Failure } from '../../ui/states';
import { withoutFlags } from '../../ui/without-flags';
import { AssetFields } from './asset-fields';
import { requestOf, useDraft, type BacktestDraft } from './form-store';
import { OptionField, OptionFields, OptionToggle } from './option-fields';
import { SkippedAssets } from './skipped-assets';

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
        <Failure message={withoutFlags(working.error.message)}>
          <JumpAnswers message={working.error.message} onAnswered={() => working.mutate()} />
        </Failure>
      )}
    </section>
  );
}
