import { useState, type ReactNode } from 'react';
import { ROLE_FACTS, type Role } from '../../../shared/harvest/seats';
import { useSettings } from '../../settings/settings-store';
import { Select, readNumber } from '../../ui/fields';
import { InlineError } from '../../ui/states';
import { useAction } from '../../ui/use-action';
import { savePanel } from './panel-fields';

type Rule = NonNullable<Role['rule']>;

const BLANK = {
  name: '',
  mandate: '',
  fact: '' as Rule['fact'] | '',
  harvestWhen: 'above' as Rule['harvestWhen'],
  value: '',
};

const describeRule = (rule: Rule | null): string =>
  rule
    ? `Its rule agent harvests when "${ROLE_FACTS[rule.fact]}" is ${rule.harvestWhen} ${rule.value}.`
    : 'Only a model can speak for it.';

/** Seats of the user's own. */
export function Roles(): ReactNode {
  const roles = useSettings(({ harvest }) => harvest.roles);
  const [draft, setDraft] = useState(BLANK);
  const saving = useAction();
  const input = (label: string, key: 'name' | 'mandate' | 'value'): ReactNode => (
    <label className="field">
      <span>{label}</span>
      <input value={draft[key]} onChange={(event) => setDraft({ ...draft, [key]: event.target.value })} />
    </label>
  );
  const add = async (): Promise<void> => {
    const { name, mandate, fact, harvestWhen, value } = draft;
    const rule = fact === '' ? null : { fact, harvestWhen, value: readNumber(value.trim()) };
    await savePanel((setup) => ({ roles: [...setup.roles, { name, mandate, rule }] }));
    setDraft(BLANK);
  };
  const remove = (name: string): Promise<void> =>
    savePanel((setup) => ({ roles: setup.roles.filter((role) => role.name !== name) }));
  return (
    <details>
      <summary>Roles of your own ({roles.length})</summary>
      {roles.map(({ name, mandate, rule }) => (
        <p key={name} className="row">
          <span className="grow">
            <b>{name}</b>: {mandate} <small>{describeRule(rule)}</small>
          </span>
          <button aria-label={`Remove ${name}`} onClick={() => saving.run(() => remove(name))}>
            Remove
          </button>
        </p>
      ))}
      <div className="grid">
        {input("The role's name", 'name')}
        {input('What it cares about', 'mandate')}
        <Select
          label="Without a model it votes on"
          value={draft.fact}
          options={[
            ['', 'Nothing: it abstains'],
            ...(Object.entries(ROLE_FACTS) as [Rule['fact'], string][]),
          ]}
          onChange={(fact) => setDraft({ ...draft, fact })}
        />
        {draft.fact && (
          <div className="row">
            <Select
              label="Harvest when"
              value={draft.harvestWhen}
              options={[
                ['above', 'above'],
                ['below', 'below'],
              ]}
              onChange={(harvestWhen) => setDraft({ ...draft, harvestWhen })}
            />
            {input('This value', 'value')}
          </div>
        )}
        <div className="row bottom">
          <button onClick={() => saving.run(add)}>Add the role</button>
          <InlineError message={saving.error} />
        </div>
      </div>
    </details>
  );
}
