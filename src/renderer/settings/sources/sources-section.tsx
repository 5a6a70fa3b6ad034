import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { formatCost } from '../../../shared/figures';
import type { SourceKeyName } from '../../../shared/settings/sources';
import { api, orpc, refetch, useQuery } from '../../engine';
import { Field, Toggle, readAmount, readNumber } from '../../ui/fields';
import { InlineError } from '../../ui/states';
import { SecretField } from '../key-field';
import { Section } from '../section';
import { saveGroup, useSettings } from '../settings-store';
import { ImportedSeries } from './imported-series';
import { ChipAssumptions, ChipCompanies, Feeds, Peers } from './lists';

function SourceKeyField({ name, label }: { name: SourceKeyName; label: string }): ReactNode {
  const source = useQuery(orpc.sourceKeys.source.queryOptions({ input: { name } }));
  const save = (key: string | null): Promise<unknown> =>
    api.sourceKeys.set({ name, key }).then(() => refetch(orpc.sourceKeys.key()));
  return <SecretField label={label} source={source.data} onSave={save} />;
}

export function SourcesSection(): ReactNode {
  const { secContact, x, fetchArticles } = useSettings().sources;
  const { data: status, error } = useQuery(orpc.sources.status.queryOptions({ refetchInterval: 5000 }));
  const switching = useMutation({
    mutationFn: (isOn: boolean) => saveGroup('sources', { fetchArticles: isOn }),
  });

  const saveX = (change: Partial<typeof x>): Promise<unknown> =>
    saveGroup('sources', (sources) => ({ x: { ...sources.x, ...change } }));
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
          onCommit={(email) => saveGroup('sources', { secContact: email || null, secContactAsked: true })}
        />
        <SourceKeyField name="fred" label="FRED key, free, for the US economy" />
        <SourceKeyField name="finnhub" label="Finnhub key, for more headlines" />
        <SourceKeyField name="x" label="X bearer token, for the mood of posts" />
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
      <Toggle
        label="Fetch the articles behind a debate's top headlines. Their sites see your IP address."
        checked={fetchArticles}
        onChange={switching.mutate}
      />
      <InlineError error={error ?? switching.error} />
      <Feeds />
      <Peers />
      <ChipCompanies />
      <ChipAssumptions />
      <ImportedSeries />
    </Section>
  );
}
