import type { ReactNode } from 'react';
import { formatCost } from '../../../shared/figures';
import type { SourceKeyName } from '../../../shared/settings/sources';
import { api } from '../../engine';
import { Field, readAmount, readNumber } from '../../ui/fields';
import { InlineError } from '../../ui/states';
import { useQuery } from '../../ui/use-query';
import { SecretField } from '../key-field';
import { Section } from '../section';
import { useSettings } from '../settings-store';
import { ImportedSeries } from './imported-series';
import { ChipAssumptions, ChipCompanies, Feeds, Peers } from './lists';
import { saveSources } from './save-sources';

export function SourcesSection(): ReactNode {
  const { secContact, x } = useSettings(({ sources }) => sources);
  const { data: status, error } = useQuery('sources', () => api.sources.status(), { everyMs: 5000 });
  const keyField = (name: SourceKeyName, label: string): ReactNode => (
    <SecretField
      id={name}
      label={label}
      sourceOf={() => api.sourceKeys.source({ name })}
      onSave={(key) => api.sourceKeys.set({ name, key })}
    />
  );
  const saveX = (change: Partial<typeof x>): Promise<void> =>
    saveSources((sources) => ({ x: { ...sources.x, ...change } }));
  return (
    <Section
      title="Data sources"
      about="All optional. A debate goes on without them, and lists what is missing."
    >
      <div className="grid">
        <Field
          label="Contact email for the SEC"
          placeholder={status?.secContactInEnvironment ? 'Taken from the environment' : 'None'}
          hint="Required for US filings and insider trades. Only the SEC gets it."
          value={secContact ?? ''}
          onCommit={(email) => saveSources(() => ({ secContact: email || null, secContactAsked: true }))}
        />
        {keyField('fred', 'FRED key, free, for the US economy')}
        {keyField('finnhub', 'Finnhub key, for more headlines')}
        {keyField('x', 'X bearer token, for the mood of posts')}
        <Field
          label="X: cap per month, US$"
          inputMode="decimal"
          hint={`${status ? `${formatCost(Number(status.xSpentUsd))} is spent this month. ` : ''}0 turns X off.`}
          value={x.monthlyCapUsd}
          onCommit={async (text) => saveX({ monthlyCapUsd: readAmount(text) })}
        />
        <Field
          label="X: posts per search"
          inputMode="numeric"
          hint="X charges for each post."
          value={String(x.postsPerSearch)}
          onCommit={async (text) => saveX({ postsPerSearch: readNumber(text) })}
        />
      </div>
      <InlineError message={error} />
      <Feeds />
      <Peers />
      <ChipCompanies />
      <ChipAssumptions />
      <ImportedSeries />
    </Section>
  );
}
