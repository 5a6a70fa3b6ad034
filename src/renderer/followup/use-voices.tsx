import { useState, type ReactNode } from 'react';
import {
  RULES_PANEL,
  modelNames,
  panelModelNames,
  type Panel,
  type Seating,
} from '../../shared/debate/seats';
import { useSettings } from '../settings/settings-store';
import { Select } from '../ui/fields';

export interface Voices {
  /** Undefined for the voices of the debate. */
  panel: Panel | undefined;
  areRules: boolean;
  picker: ReactNode;
}

/** Who answers: those who debated, rule agents, or the models of Settings. */
export function useVoices(seating: Seating): Voices {
  const saved = useSettings().panel;
  const [debated, offered] = [modelNames(seating), panelModelNames(saved)];
  const [chosen, choose] = useState<'debate' | 'rules' | 'saved'>(debated.length > 0 ? 'debate' : 'rules');
  const options: (readonly [typeof chosen, string])[] = [
    ...(debated.length > 0 ? [['debate', `As in the debate: ${debated.join(', ')}`] as const] : []),
    ['rules', 'Rule agents'] as const,
    ...(offered.length > 0 ? [['saved', `From Settings: ${offered.join(', ')}`] as const] : []),
  ];
  return {
    panel: { debate: undefined, rules: RULES_PANEL, saved }[chosen],
    areRules: chosen === 'rules',
    picker: <Select<typeof chosen> label="Voice" value={chosen} options={options} onChange={choose} />,
  };
}
