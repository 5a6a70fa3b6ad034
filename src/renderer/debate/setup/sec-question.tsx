import { useState, type FormEvent, type ReactNode } from 'react';
import type { Instrument } from '../../../shared/market';
import { api } from '../../engine';
import { useSettings } from '../../settings/settings-store';
import { saveSources } from '../../settings/sources/save-sources';
import { InlineError } from '../../ui/states';
import { useAction } from '../../ui/use-action';
import { useQuery } from '../../ui/use-query';
import { formatOf, useSetup } from './setup-store';

/** Yahoo spells other countries' listings, indexes and futures with a dot, a caret or an equals sign. */
const isUsStock = ({ assetClass, symbol }: Instrument): boolean =>
  assetClass === 'stock' && /^[A-Z]{1,5}(-[A-Z])?$/.test(symbol);

/** Asked once, and only when the answer would give the next debate more to work from. */
export function SecQuestion(): ReactNode {
  const setup = useSetup();
  const { secContact, secContactAsked } = useSettings(({ sources }) => sources);
  const { data, instrument } = setup;
  const applies =
    data && !data.sample && instrument && isUsStock(instrument) && formatOf(setup) === 'war-room';
  const { data: wouldHelp } = useQuery(
    applies && !secContact && !secContactAsked ? 'sec' : null,
    async () => {
      const [info, status] = await Promise.all([api.app.info(), api.sources.status()]);
      return !info.offline && !status.secContactInEnvironment;
    },
  );
  const [typed, setTyped] = useState('');
  const saving = useAction();
  if (!wouldHelp) return null;
  const answer = (email: string | null): void =>
    saving.run(() => saveSources(() => ({ secContact: email, secContactAsked: true })));
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    answer(typed);
  };
  return (
    <form className="callout question" aria-label="SEC filings" noValidate onSubmit={submit}>
      <p>
        <b>Add SEC filings to the next debates?</b> The SEC gives accounts as filed and insiders&apos; trades
        only to those who leave a contact email. It goes to the SEC with each request, and to nobody else.{' '}
        <InlineError message={saving.error} />
      </p>
      <input
        type="email"
        aria-label="Contact email"
        placeholder="name@example.com"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <button>Save</button>
      <button type="button" onClick={() => answer(null)}>
        No thanks
      </button>
    </form>
  );
}
