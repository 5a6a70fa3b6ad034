import { useState, type ReactNode } from 'react';
import { RULE_FIELDS, RULE_NAMES, type RuleName } from '../../shared/settings/rules';
import { Field, readNumber } from '../ui/fields';
import { hasWords } from '../ui/word-filter';
import { Section } from './section';
import { saveGroup, useSettings } from './settings-store';

export function RulesSection(): ReactNode {
  const current = useSettings().rules;
  const [filter, setFilter] = useState('');
  const isChanged = (name: RuleName): boolean => current[name] !== RULE_FIELDS[name].initial;
  const found = RULE_NAMES.filter((name) =>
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
      about="They apply to new debates. Empty a field to restore its default."
    >
      <input
        type="search"
        aria-label="Find a limit"
        placeholder={`Find among ${RULE_NAMES.length} by name, or type "changed"`}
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
