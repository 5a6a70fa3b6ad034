import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { DEVIL, OPTIONAL_SEATS, agentName, type PanelSetup } from '../../../shared/harvest/seats';
import { saveGroup, useSettings, type GroupChange } from '../../settings/settings-store';
import { Field, Toggle, readNumber } from '../../ui/fields';
import { InlineError } from '../../ui/states';

const savePanel = (change: GroupChange<'harvest'>): Promise<unknown> => saveGroup('harvest', change);

const symbolsIn = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean);

function scoresIn(text: string): PanelSetup['esgScores'] {
  return text.split(/[,;]/).flatMap((entry) => {
    if (entry.trim() === '') return [];
    const [, symbol, score] = /^\s*([^\s=:]+)[\s=:]+(\S+)\s*$/.exec(entry) ?? [];
    if (!symbol || !score) throw new Error('Write each symbol with its score, such as XOM 32, MSFT 81.');
    return { symbol, score: readNumber(score) };
  });
}

/** Who sits beside the four, and what they are told. */
export function PanelFields(): ReactNode {
  const { seats, restricted, excluded, esgScores, constraints } = useSettings().harvest;
  const saving = useMutation({ mutationFn: savePanel });
  return (
    <>
      <fieldset className="row optional-seats" aria-label="Optional seats">
        {OPTIONAL_SEATS.map((seat) => (
          <Toggle
            key={seat}
            label={seat === DEVIL ? `${agentName(seat)}, with a vote` : agentName(seat)}
            checked={seats.includes(seat)}
            onChange={(isOn) =>
              saving.mutate((setup) => ({
                seats: [...setup.seats.filter((other) => other !== seat), ...(isOn ? [seat] : [])],
              }))
            }
          />
        ))}
        <InlineError error={saving.error} />
      </fieldset>
      <div className="grid">
        <Field
          label="Restricted list"
          placeholder="Symbols, such as ACME, XYZ"
          hint="Never sold, whatever the vote."
          value={restricted.join(', ')}
          onCommit={(text) => savePanel({ restricted: symbolsIn(text) })}
        />
        {seats.includes('ESGAnalyst') && (
          <>
            <Field
              label="ESG exclusions"
              hint="Symbols that you would rather not own."
              value={excluded.join(', ')}
              onCommit={(text) => savePanel({ excluded: symbolsIn(text) })}
            />
            <Field
              label="ESG scores"
              placeholder="XOM 32, MSFT 81"
              hint="Your own, from 0 to 100. Higher is better."
              value={esgScores.map(({ symbol, score }) => `${symbol} ${score}`).join(', ')}
              onCommit={(text) => savePanel({ esgScores: scoresIn(text) })}
            />
          </>
        )}
      </div>
      <Field
        label="Your constraints"
        placeholder="I want to stay invested in banks"
        hint="Models weigh these words. Rule agents cannot read them."
        value={constraints}
        onCommit={(text) => savePanel({ constraints: text })}
      />
    </>
  );
}
