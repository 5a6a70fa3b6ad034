import type { ReactNode } from 'react';
import { RULE_FIELDS, RULE_NAMES, type RuleName } from '../../shared/rules';
import { Field, readNumber } from '../ui/fields';
import { Section } from './section';
import { saveSettings, useSettings } from './settings-store';

const GROUPS = Map.groupBy(RULE_NAMES, (name) => RULE_FIELDS[name].group);

export function RulesSection(): ReactNode {
  const current = useSettings(({ rules }) => rules);
  const isChanged = (name: RuleName): boolean => current[name] !== RULE_FIELDS[name].initial;
  const save = async (name: RuleName, text: string): Promise<void> => {
    const value = text === '' ? RULE_FIELDS[name].initial : readNumber(text);
    await saveSettings(({ rules }) => ({ rules: { ...rules, [name]: value } }));
  };
  return (
    <Section
      title="Limits and thresholds"
      about="They apply to new debates. Empty a field to restore its default."
    >
      {[...GROUPS].map(([group, names]) => (
        <details key={group}>
          <summary>
            {group} {names.some(isChanged) && <span className="tag">changed</span>}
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
