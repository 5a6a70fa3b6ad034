import { useState, type ReactNode } from 'react';
import { ROLE_FACTS } from '../../shared/harvest/seats';
import { ownRoleSchema, withRole, type OwnRole } from '../../shared/roles/library';
import { FACT_GROUPS, FACT_GROUP_NAMES, LEANINGS } from '../../shared/roles/role';
import { GOAL_IS_UNREAD } from '../../shared/roles/wording';
import { Input, Select, Toggle, checked, readNumber } from '../ui/fields';
import { Choices, Editor, saveLibrary } from './editor';

interface Draft
  extends
    Pick<OwnRole, 'name' | 'goal' | 'leaning' | 'sees'>,
    Record<'model' | 'weight' | 'fact' | 'harvestWhen' | 'value', string> {
  inHarvest: boolean;
}

function draftOf(role: OwnRole | undefined): Draft {
  const {
    name = '',
    goal = '',
    leaning = 'neutral',
    sees = ['prices'],
    weight = 10,
    model,
    harvest,
  }: Partial<OwnRole> = role ?? {};
  const { fact = '', harvestWhen = 'above', value = '' } = harvest?.rule ?? {};
  return {
    name,
    goal,
    leaning,
    sees,
    model: model ?? '',
    weight: String(weight),
    inHarvest: Boolean(harvest),
    fact,
    harvestWhen,
    value: String(value),
  };
}

const numberIn = (text: string, what: string): number =>
  readNumber(text.trim(), `Write a number for ${what}, such as 10 or 2.5.`);

function roleOf({ inHarvest, fact, harvestWhen, value, model, weight, ...rest }: Draft): OwnRole {
  const rule = inHarvest && fact ? { fact, harvestWhen, value: numberIn(value, 'the harvest rule') } : null;
  return checked(ownRoleSchema, {
    ...rest,
    model: model.trim() || null,
    weight: numberIn(weight, 'the weight'),
    harvest: inHarvest ? { rule } : null,
  });
}

/** With no `role` it makes a new one. */
export function RoleEditor({ role, onClose }: { role: OwnRole | undefined; onClose(): void }): ReactNode {
  const [draft, setDraft] = useState(() => draftOf(role));
  const bound = <Key extends keyof Draft>(
    key: Key,
  ): { value: Draft[Key]; onChange(value: Draft[Key]): void } => ({
    value: draft[key],
    onChange: (value) => setDraft({ ...draft, [key]: value }),
  });
  const save = (): Promise<unknown> =>
    saveLibrary((library) => withRole(library, role?.name ?? null, roleOf(draft)));
  return (
    <Editor
      title={role ? `Edit ${role.name}` : 'New role'}
      saveLabel="Save the role"
      onSave={save}
      onClose={onClose}
    >
      <div className="grid">
        <Input label="Name" placeholder="Value hunter" {...bound('name')} />
        <Input label="Model name" placeholder="As the other seats" {...bound('model')} />
      </div>
      <Input
        label="Goal"
        spellCheck
        placeholder="Buy sound businesses only when they are cheap"
        {...bound('goal')}
      />
      <small>
        {GOAL_IS_UNREAD} A model that you name is asked at your own provider, and only in a debate with
        models; write “rules” to keep it a rule agent.
      </small>
      <Choices
        legend="On a panel it sees"
        options={FACT_GROUPS}
        chosen={draft.sees}
        nameOf={(group) => FACT_GROUP_NAMES[group]}
        onChange={bound('sees').onChange}
      />
      {draft.sees.length > 0 && (
        <div className="grid">
          <Select label="Leaning" options={LEANINGS} {...bound('leaning')} />
          <Input label="Weight (specialists start at 8 to 20)" inputMode="decimal" {...bound('weight')} />
        </div>
      )}
      <Toggle
        label="It sits in every harvest debate"
        checked={draft.inHarvest}
        onChange={bound('inHarvest').onChange}
      />
      {draft.inHarvest && (
        <div className="grid">
          <Select
            label="There, without a model, it votes on"
            options={[['', 'Nothing: it abstains'], ...Object.entries(ROLE_FACTS)]}
            {...bound('fact')}
          />
          {draft.fact && (
            <>
              <Select label="Harvest when" options={['above', 'below']} {...bound('harvestWhen')} />
              <Input label="This value" inputMode="decimal" {...bound('value')} />
            </>
          )}
        </div>
      )}
    </Editor>
  );
}
