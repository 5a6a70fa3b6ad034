import { useState, type ReactNode } from 'react';
import type { ModelChoice, Price } from '../../shared/models';
import { isoDate } from '../../shared/time';
import { api } from '../engine';
import { readAmount } from '../ui/fields';
import { InlineError } from '../ui/states';
import { useAction } from '../ui/use-action';
import { useQuery } from '../ui/use-query';
import { saveSettings, useSettings } from './settings-store';

type Model = Pick<ModelChoice, 'provider' | 'model'>;

const nameOf = ({ provider, model }: Model): string => `${provider} ${model}`;

function savePrice(model: Model, form: FormData | null): Promise<void> {
  return saveSettings(({ limits }) => {
    const amount = (name: string): string => readAmount(String(form?.get(name)).trim());
    const others = limits.prices.filter((price) => nameOf(price) !== nameOf(model));
    const own = form
      ? [{ ...model, input: amount('input'), output: amount('output'), asOf: isoDate(Date.now()) }]
      : [];
    return { limits: { ...limits, prices: [...others, ...own] } };
  });
}

function PriceRow({
  model,
  price,
}: {
  model: Model;
  price: (Price & { builtIn: boolean }) | undefined;
}): ReactNode {
  const saving = useAction();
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
        const form = new FormData(event.currentTarget);
        saving.run(() => savePrice(model, form));
      }}
    >
      <span>
        {model.model} <span className="muted">{model.provider}</span>
      </span>
      {amount('input')}
      {amount('output')}
      <small>{price && `${price.builtIn ? 'built in' : 'yours'}, ${price.asOf}`}</small>
      <span className="row">
        {edited && <button>Save</button>}
        {price?.builtIn === false && (
          <button type="button" onClick={() => saving.run(() => savePrice(model, null))}>
            Remove
          </button>
        )}
      </span>
      <InlineError message={saving.error} />
    </form>
  );
}

/** The prices of the chosen models first, then every other price that is known. */
export function Prices(): ReactNode {
  const { panel, limits } = useSettings();
  const { data: prices = [] } = useQuery(JSON.stringify(limits.prices), () => api.models.prices());
  const { data: providers = [] } = useQuery('providers', () => api.models.providers());
  const isFree = ({ provider }: Model): boolean =>
    providers.some(({ id, local }) => id === provider && local);
  const chosen = [panel.model, ...Object.values(panel.seats)].filter((choice) => choice !== null);
  const models = new Map(
    [...chosen.filter((choice) => !isFree(choice)), ...prices].map(({ provider, model }) => [
      nameOf({ provider, model }),
      { provider, model },
    ]),
  );
  return (
    <details>
      <summary>Prices, in US$ per million tokens in and out</summary>
      {[...models].map(([name, model]) => {
        const price = prices.findLast((known) => nameOf(known) === name);
        return <PriceRow key={`${name} ${JSON.stringify(price)}`} model={model} price={price} />;
      })}
    </details>
  );
}
