import type { ReactNode } from 'react';
import { formatCost, formatNumber } from '../../shared/figures';
import type { ModelLimits, Spending } from '../../shared/models';
import { orpc, useQuery } from '../engine';
import { Field, readAmount, readNumber } from '../ui/fields';
import { InlineError } from '../ui/states';
import { Table } from '../ui/table';
import { Prices } from './prices';
import { Section } from './section';
import { saveGroup, useSettings } from './settings-store';

type Limit = Exclude<keyof ModelLimits, 'prices'>;

const LIMITS: [Limit, label: string, ifEmpty: string, read: (text: string) => string | number][] = [
  ['debateUsd', 'Cap per debate, US$', 'No cap', readAmount],
  ['debateTokens', 'Tokens per debate when the price is unknown', 'The default', readNumber],
  ['dayUsd', 'Cap per day (UTC), US$', 'No cap', readAmount],
  ['dayTokens', 'Tokens per day when the price is unknown', 'The default', readNumber],
  ['monthUsd', 'Cap per month, US$', 'No cap', readAmount],
  ['monthTokens', 'Tokens per month when the price is unknown', 'The default', readNumber],
  ['concurrency', 'Calls at once', '1 for a local server, else 8', readNumber],
  ['tokensPerMinute', 'Tokens a minute', 'Learned from the provider', readNumber],
];

function Totals({ todayUsd, monthUsd, todayTokens, monthTokens, rows }: Spending): ReactNode {
  if (rows.length === 0) return <p className="muted">No model has been called yet.</p>;
  return (
    <details>
      <summary>
        Spent: <b>{formatCost(Number(todayUsd))}</b> today and <b>{formatCost(Number(monthUsd))}</b> this
        month
        {monthTokens > 0 && (
          <>
            , and at unknown prices <b>{formatNumber(todayTokens, 0)}</b> tokens today and{' '}
            <b>{formatNumber(monthTokens, 0)}</b> this month
          </>
        )}
      </summary>
      <Table
        heading={['Day', 'Model', 'Calls', 'Tokens in', 'Tokens out', 'Cost']}
        figures={{ from: 2 }}
        rows={rows.map(({ day, provider, model, calls, promptTokens, completionTokens, costUsd }) => [
          day,
          <>
            {model} <span className="muted">{provider}</span>
          </>,
          calls,
          formatNumber(promptTokens, 0),
          formatNumber(completionTokens, 0),
          formatCost(costUsd === null ? null : Number(costUsd)),
        ])}
      />
    </details>
  );
}

export function SpendingSection(): ReactNode {
  const current = useSettings().limits;
  const spending = useQuery(orpc.models.spending.queryOptions({ refetchInterval: 5000 }));
  return (
    <Section
      title="Spending"
      about="A call's worst cost is reserved before it is made, so calls side by side can't pass a cap."
    >
      <div className="grid">
        {LIMITS.map(([name, label, ifEmpty, read]) => (
          <Field
            key={name}
            label={label}
            placeholder={ifEmpty}
            inputMode="decimal"
            value={typeof current[name] === 'number' ? formatNumber(current[name], 0) : (current[name] ?? '')}
            onCommit={async (text) => {
              const value = text === '' ? (name.endsWith('Tokens') ? undefined : null) : read(text);
              await saveGroup('limits', { [name]: value });
            }}
          />
        ))}
      </div>
      <InlineError error={spending.error} />
      {spending.data && <Totals {...spending.data} />}
      <Prices />
    </Section>
  );
}
