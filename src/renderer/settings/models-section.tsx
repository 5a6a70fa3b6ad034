import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ModelChoice, Provider } from '../../shared/models';
import { SEAT_GROUPS, seatName } from '../../shared/debate/seats';
import { orpc, useQuery } from '../engine';
import { Field } from '../ui/fields';
import { InlineError } from '../ui/states';
import { ModelPicker, type Voice } from './model-picker';
import { Section } from './section';
import { saveGroup, saveSettings, useSettings } from './settings-store';

const LANGUAGES = [
  'English',
  'Korean',
  'Chinese',
  'Japanese',
  'Hindi',
  'German',
  'Spanish',
  'French',
  'Portuguese',
];

const saveModel = (model: Voice): Promise<unknown> => saveGroup('panel', { model: model ?? null });

function saveSeat(seat: string, voice: Voice): Promise<unknown> {
  return saveGroup('panel', ({ seats }) => {
    const { [seat]: _replaced, ...others } = seats;
    return { seats: voice === undefined ? others : { ...others, [seat]: voice } };
  });
}

function LocalServers({ providers }: { providers: Provider[] }): ReactNode {
  const servers = useMutation(orpc.models.localServers.mutationOptions());
  const saving = useMutation({ mutationFn: saveModel });
  const choices = servers.data?.flatMap(({ models, ...endpoint }) =>
    models.map((model): ModelChoice => ({ ...endpoint, model })),
  );
  return (
    <div className="row">
      <button disabled={servers.isPending} onClick={() => servers.mutate(undefined)}>
        Find models on this machine
      </button>
      {choices?.length === 0 && (
        <span className="muted">Ollama, LM Studio and llama.cpp are not serving a model.</span>
      )}
      {choices?.map((choice) => (
        <button key={JSON.stringify(choice)} onClick={() => saving.mutate(choice)}>
          Use {choice.model} ({providers.find(({ id }) => id === choice.provider)?.name})
        </button>
      ))}
      <InlineError error={servers.error ?? saving.error} />
    </div>
  );
}

export function ModelsSection(): ReactNode {
  const { panel, language } = useSettings();
  const { data: providers = [], error } = useQuery(orpc.models.providers.queryOptions());
  const ownSeats = Object.keys(panel.seats).length;
  return (
    <Section
      title="Models"
      about="Optional. A model argues from the same facts as the rule agents, and its figures are checked."
    >
      <InlineError error={error} />
      <ModelPicker providers={providers} label="Provider" voice={panel.model} onChange={saveModel} />
      <LocalServers providers={providers} />
      <details>
        <summary>A model for each seat {ownSeats > 0 && <span className="tag">{ownSeats} set</span>}</summary>
        {Object.entries(SEAT_GROUPS).map(([format, seats]) => (
          <div key={format} role="group" aria-label={format}>
            <h3 className="seat-format">{format}</h3>
            <div className="grid seats">
              {seats.map((seat) => (
                <ModelPicker
                  providers={providers}
                  key={seat}
                  isSeat
                  label={seatName(seat)}
                  voice={panel.seats[seat]}
                  onChange={(voice) => saveSeat(seat, voice)}
                />
              ))}
            </div>
          </div>
        ))}
      </details>
      <div className="grid">
        <Field
          label="Language of the debate"
          value={language}
          hint="For models. Rule agents speak English."
          suggestions={LANGUAGES}
          onCommit={(name) => saveSettings(() => ({ language: name || 'English' }))}
        />
      </div>
    </Section>
  );
}
