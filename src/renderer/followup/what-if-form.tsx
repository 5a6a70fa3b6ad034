import { skipToken, useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { formatNumber, formatValue } from '../../shared/figures';
import type { WhatIfRequest } from '../../shared/followup/requests';
import type { Changeable } from '../../shared/followup/api';
import { describeEstimate } from '../../shared/model-wording';
import { seatName } from '../../shared/debate/seats';
import { api, orpc, useQuery } from '../engine';
import { go } from '../route';
import { Input, Select, readNumber } from '../ui/fields';
import { InlineError } from '../ui/states';
import type { Voices } from './use-voices';

type Typed = Record<string, string>;

function numberIn(text: string): number {
  const plain = text.trim().replace(/^\+|%$/g, '');
  return readNumber(plain.replace('−', '-'), `“${text}” is not a plain number; write it like -10 or 72.5.`);
}

/** A box that is left empty changes nothing. */
const numbersIn = (typed: Typed): Record<string, number> =>
  Object.fromEntries(
    Object.entries(typed).flatMap(([name, text]) => (text.trim() ? [[name, numberIn(text)]] : [])),
  );

interface WhatIfFormProps {
  id: string;
  changeable: Changeable;
  voices: Voices;
}

export function WhatIfForm({ id, changeable, voices }: WhatIfFormProps): ReactNode {
  const [move, setMove] = useState('');
  const [facts, setFacts] = useState<Typed>({});
  const [weights, setWeights] = useState<Typed>({});

  const request = (): WhatIfRequest => ({
    id,
    ...numbersIn({ move }),
    facts: numbersIn(facts),
    weights: numbersIn(weights),
    panel: voices.panel,
  });
  const running = useMutation({
    mutationFn: () => api.followUps.whatIf(request()),
    onSuccess: (session) => go('debate', session.id),
  });
  const estimate = useQuery(
    orpc.followUps.estimateWhatIf.queryOptions({
      input: voices.areRules ? skipToken : { id, panel: voices.panel },
    }),
  );
  const isChanged = [move, ...Object.values(facts), ...Object.values(weights)].some((text) => text.trim());
  const { true: added = [], false: others = [] } = Object.groupBy(changeable.facts, (fact) =>
    String(fact.id in facts),
  );
  const seats = Object.entries(changeable.weights);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        running.mutate();
      }}
    >
      <div className="row controls">
        <Input
          className="supposed"
          label="Price move, %"
          placeholder="such as -10"
          value={move}
          onChange={setMove}
        />
        <Select
          label="Change a fact"
          value=""
          options={[
            ['', 'Choose…'],
            ...others.map((fact) => [fact.id, `${fact.label}: ${formatValue(fact)}`] as const),
          ]}
          onChange={(fact) => setFacts({ ...facts, [fact]: '' })}
        />
        {voices.picker}
      </div>
      {added.length > 0 && (
        <div className="row controls">
          {added.map((fact) => (
            <Input
              className="supposed"
              key={fact.id}
              label={fact.label}
              placeholder={formatValue(fact)}
              value={facts[fact.id] ?? ''}
              onChange={(text) => setFacts({ ...facts, [fact.id]: text })}
            />
          ))}
        </div>
      )}
      {seats.length > 0 && (
        <details>
          <summary>Weights</summary>
          <div className="row controls">
            {seats.map(([seat, weight]) => (
              <Input
                className="supposed"
                key={seat}
                label={`${seatName(seat)} weight`}
                placeholder={formatNumber(weight, 1)}
                value={weights[seat] ?? ''}
                onChange={(text) => setWeights({ ...weights, [seat]: text })}
              />
            ))}
          </div>
        </details>
      )}
      <div className="row">
        <button className="primary" disabled={running.isPending || !isChanged}>
          Run the what-if
        </button>
        <span className={estimate.data?.stoppedBy ? 'callout' : 'muted'}>
          {estimate.data
            ? describeEstimate(estimate.data)
            : 'It opens as a session of its own, and is never scored.'}
        </span>
      </div>
      <InlineError error={running.error ?? estimate.error} />
    </form>
  );
}
