import { useState, type ReactNode } from 'react';
import type { HarvestResult, Scenario, Weights } from '../../shared/harvest/outcome';
import { agentName, votersOf } from '../../shared/harvest/seats';
import type { HarvestSession } from '../../shared/harvest/session';
import { savingLabel, soldIn, type PlanState } from '../../shared/harvest/wording';
import { formatMoney } from '../../shared/money';
import { debounced, orpc, useQuery } from '../engine';
import { InlineError } from '../ui/states';
import { ScrollingTable } from '../ui/table';
import { DecisionBadge } from './decision-badge';
import type { Chosen } from './plan-card';

const TOTALS: [string, (scenario: Scenario) => string][] = [
  ['Extra loss carried forward', ({ plan }) => formatMoney(plan.extraCarryForward)],
  ['Trading costs', ({ plan }) => formatMoney(plan.tradingCost)],
  ['Positions sold', ({ plan }) => String(soldIn(plan).length)],
];

interface ComparisonProps {
  scenarios: (Scenario | undefined)[];
  state: PlanState;
  chooser(scenario: Scenario, column: number): ReactNode;
}

function Comparison({ scenarios, state, chooser }: ComparisonProps): ReactNode {
  const row = (name: string, cell: (scenario: Scenario, column: number) => ReactNode): ReactNode[] => [
    name,
    ...scenarios.map((scenario, column) => (scenario ? cell(scenario, column) : '…')),
  ];
  // Only the positions on which the scenarios differ.
  const differing = (scenarios[0]?.rulings ?? []).flatMap(({ symbol, decision }, index) =>
    scenarios.some((other) => other && other.rulings[index]?.decision !== decision) ? { symbol, index } : [],
  );
  return (
    <ScrollingTable
      title="Scenarios"
      heading={['Outcome', ...scenarios.map((scenario) => scenario?.name ?? 'Your weights')]}
      figures={{ from: 1 }}
      rows={[
        row(savingLabel(state), ({ plan }) => formatMoney(plan.taxSaved)),
        ...TOTALS.map(([name, cell]) => row(name, cell)),
        ...differing.map(({ symbol, index }) =>
          row(
            symbol,
            ({ rulings }) => rulings[index] && <DecisionBadge decision={rulings[index].decision} />,
          ),
        ),
        row('Order list', chooser),
      ]}
    />
  );
}

export function WhatIf({
  session: { id, terms },
  outcome,
  chosen,
  state,
  onChoose,
}: {
  session: HarvestSession;
  outcome: HarvestResult;
  chosen: Chosen | null;
  state: PlanState;
  onChoose(chosen: Chosen | null): void;
}): ReactNode {
  const [weights, setWeights] = useState<Weights>({});
  const own = useQuery(debounced(100, orpc.harvest.whatIf.queryOptions({ input: { id, weights } })));
  function chooser(scenario: Scenario, column: number): ReactNode {
    const choice = column > outcome.whatIf.length ? { weights } : { whatIf: column };
    const next = column === 0 ? null : { choice, scenario };
    if (JSON.stringify(next?.choice) === JSON.stringify(chosen?.choice))
      return <span className="muted">shown above</span>;
    return (
      <button
        className="link"
        aria-label={`Use these orders: ${scenario.name}`}
        onClick={() => onChoose(next)}
      >
        Use these orders
      </button>
    );
  }
  return (
    <section className="card" aria-label="What if">
      <h2>What if</h2>
      <p className="muted">The same votes under other weights. No model is asked again.</p>
      <Comparison
        scenarios={[{ ...outcome, name: 'The plan' }, ...outcome.whatIf, own.data]}
        state={state}
        chooser={chooser}
      />
      <fieldset className="weights" aria-label="Your weights">
        {votersOf(terms.setup).map((seat) => (
          <label key={seat} className="field">
            <span>
              {agentName(seat)} × {weights[seat] ?? 1}
            </span>
            <input
              type="range"
              min={0}
              max={5}
              step={0.25}
              value={weights[seat] ?? 1}
              onChange={(event) => setWeights({ ...weights, [seat]: event.target.valueAsNumber })}
            />
          </label>
        ))}
      </fieldset>
      <InlineError error={own.error} />
    </section>
  );
}
