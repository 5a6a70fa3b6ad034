import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { describePriceSource } from '../../shared/model-wording';
import type { ModelChoice, PriceRow } from '../../shared/models';
import { panelModels } from '../../shared/roles/model-name';
import { isoDate } from '../../shared/time';
import { orpc, useQuery } from '../engine';
import { readAmount } from '../ui/fields';
import { InlineError } from '../ui/states';
import { saveSettings, useSettings } from './settings-store';

type Model = Pick<ModelChoice, 'provider' | 'model'>;

const nameOf = ({ provider, model }: Model): string => `${provider} ${model}`;

function savePrice(model: Model, form: FormData | null): Promise<unknown> {
  return saveSettings(({ limits }) => {
    const amount = (name: string): string => readAmount(String(form?.get(name)).trim());
    const others = limits.prices.filter((price) => nameOf(price) !== nameOf(model));
    const own = form
      ? [{ ...model, input: amount('input'), output: amount('output'), asOf: isoDate(Date.now()) }]
      : [];
    return { limits: { ...limits, prices: [...others, ...own] } };
  });
}

function PriceForm({ price, ...model }: PriceRow): ReactNode {
  const saving = useMutation({ mutationFn: (form: FormData | null) => savePrice(model, form) });
  const [edited, setEdited] = useState(false);
  const amount = (name: 'input' | 'output'): ReactNode => (
    <input
      name={name}
      aria-label={`${model.model}, ${name}`}
      placeholder="unknown"
      inputMode="decimal"
      defaultValue={price?.[name]}
    />
  );
  return (
    <form
      className="price"
      onChange={() => setEdited(true)}
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate(new FormData(event.currentTarget));
      }}
    >
      <span>
        {model.model} <span className="muted">{model.provider}</span>
      </span>
      {amount('input')}
      {amount('output')}
      <small>{describePriceSource(price)}</small>
      <span className="row">
        {edited && <button>Save</button>}
        {price?.source === 'yours' && (
          <button type="button" onClick={() => saving.mutate(null)}>
            Remove
          </button>
        )}
      </span>
      <InlineError error={saving.error} />
    </form>
  );
}

/** The models that are chosen, a role's own among them, and then those that were used or priced before. */
export function Prices(): ReactNode {
  const { panel, agents, limits } = useSettings();
  const chosen = panelModels(panel, agents.roles);
  const { data = [], error } = useQuery(
    orpc.models.prices.queryOptions({ input: chosen, queryKey: ['model prices', chosen, limits.prices] }),
  );
  const rows = data.filter(({ price }) => price?.source !== 'free');
  return (
    <details>
      <summary>Prices, in US$ per million tokens in and out</summary>
      <InlineError error={error} />
      {rows.length === 0 && (
        <p className="muted">Choose a model that charges, and its price is shown here.</p>
      )}
      {rows.map((row) => (
        <PriceForm key={JSON.stringify(row)} {...row} />
      ))}
    </details>
  );
}
