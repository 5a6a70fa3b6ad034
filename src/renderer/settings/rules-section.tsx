import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import {
  PRESET_NAMES,
  RULE_FIELDS,
  ruleNamesOf,
  type Preset,
  type RuleName,
} from '../../shared/settings/rules';
import { Field, Select, readNumber } from '../ui/fields';
import { InlineError } from '../ui/states';
import { hasWords } from '../ui/word-filter';
import { Section } from './section';
import { saveGroup, useSettings } from './settings-store';

const PRESET_MEANINGS: Record<Preset, string> = {
  default:
    'Volatility cuts the size and never picks the side. Each signal counts by how much it bears on your horizon, and the stop and target follow the likely range.',
  textbook:
    'The classic checklist, kept for comparison. High volatility votes SELL and can ban buying, slow signals count in full, and the stop is the same on any horizon.',
};

function PresetChoice({ preset }: { preset: Preset }): ReactNode {
  const saving = useMutation({ mutationFn: (chosen: Preset) => saveGroup('rules', { preset: chosen }) });
  return (
    <>
      <div className="grid">
        <Select<Preset> label="Rules" value={preset} options={PRESET_NAMES} onChange={saving.mutate} />
      </div>
      <p className="muted">{PRESET_MEANINGS[preset]}</p>
      <InlineError error={saving.error} />
    </>
  );
}

export function RulesSection(): ReactNode {
  const current = useSettings().rules;
  const [filter, setFilter] = useState('');
  const isChanged = (name: RuleName): boolean => current[name] !== RULE_FIELDS[name].initial;
  const used = ruleNamesOf(current.preset);
  const found = used.filter((name) =>
    hasWords(
      `${RULE_FIELDS[name].group} ${RULE_FIELDS[name].label} ${isChanged(name) ? 'changed' : ''}`,
      filter,
    ),
  );
  const groups = Map.groupBy(found, (name) => RULE_FIELDS[name].group);
  const save = async (name: RuleName, text: string): Promise<void> => {
    const value = text === '' ? RULE_FIELDS[name].initial : readNumber(text);
    await saveGroup('rules', { [name]: value });
  };
  return (
    <Section
      title="Limits and thresholds"
      about="They apply to new debates and to the watchlist. Empty a field to restore its default."
    >
      <PresetChoice preset={current.preset} />
      <input
        type="search"
        aria-label="Find a limit"
        placeholder={`Find among ${used.length} by name, or type "changed"`}
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
      />
      {found.length === 0 && <p className="muted">Nothing matches. Try fewer words.</p>}
      {[...groups].map(([group, names]) => (
        <details key={group} open={filter.trim() !== ''}>
          <summary>
            {group} <span className="tag">{names.length}</span>{' '}
            {names.some(isChanged) && <span className="tag warn">changed</span>}
          </summary>
          <div className="grid">
            {names.map((name) => (
              <Field
                key={name}
                label={RULE_FIELDS[name].label}
                inputMode="decimal"
                value={String(current[name])}
                hint={isChanged(name) ? `Default: ${RULE_FIELDS[name].initial}` : ''}
                onCommit={(text) => save(name, text)}
              />
            ))}
          </div>
        </details>
      ))}
    </Section>
  );
}
