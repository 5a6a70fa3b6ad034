import { useMutation } from '@tanstack/react-query';
import { useState, type FormEvent, type ReactNode } from 'react';
import type { Instrument } from '../../../shared/market';
import { orpc, useQuery } from '../../engine';
import { saveGroup, useSettings } from '../../settings/settings-store';
import { InlineError } from '../../ui/states';
import { useSetup } from './setup-store';

/** Yahoo spells other countries' listings, indexes and futures with a dot, a caret or an equals sign. */
const isUsStock = ({ assetClass, symbol }: Instrument): boolean =>
  assetClass === 'stock' && /^[A-Z]{1,5}(-[A-Z])?$/.test(symbol);

/** Asked once, and only when the answer would give the next debate more to work from. */
export function SecQuestion(): ReactNode {
  const { secContact, secContactAsked } = useSettings().sources;
  const { data, instrument } = useSetup();
  const applies = data && !data.sample && instrument && isUsStock(instrument);
  const enabled = Boolean(applies) && !secContact && !secContactAsked;
  const info = useQuery(orpc.app.info.queryOptions({ enabled })).data;
  const status = useQuery(orpc.sources.status.queryOptions({ enabled })).data;
  const [typed, setTyped] = useState('');
  const saving = useMutation({
    mutationFn: (email: string | null) => saveGroup('sources', { secContact: email, secContactAsked: true }),
  });
  if (!enabled || !info || !status || info.offline || status.secContactInEnvironment) return null;

  const submit = (event: FormEvent): void => {
    event.preventDefault();
    saving.mutate(typed);
  };
  return (
    <form className="callout question" aria-label="SEC filings" noValidate onSubmit={submit}>
      <p>
        <b>Add SEC filings to the next debates?</b> The SEC gives its reports, earnings releases and
        insiders&apos; trades only to those who leave a contact email. It goes to the SEC with each request,
        and to nobody else. <InlineError error={saving.error} />
      </p>
      <input
        type="email"
        aria-label="Contact email"
        placeholder="name@example.com"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <button>Save</button>
      <button type="button" onClick={() => saving.mutate(null)}>
        No thanks
      </button>
    </form>
  );
}
