import type { z } from 'zod';
import { useMutation } from '@tanstack/react-query';
import { useId, useState, type InputHTMLAttributes, type ReactNode } from 'react';
import { typedAmount } from '../../shared/figures';
import { InlineError } from './states';

interface InputProps extends Omit<InputHTMLAttributes<HTMLInputElement>, 'onChange'> {
  label: string;
  value: string;
  hint?: string | undefined;
  suggestions?: readonly string[] | undefined;
  /** Shown in place of the hint. */
  error?: Error | null;
  onChange(text: string): void;
}

/** A labelled box, for a form that is saved as a whole. */
export function Input(props: InputProps): ReactNode {
  const { label, hint, suggestions, error, className = '', onChange, ...input } = props;
  const id = useId();
  return (
    <div className={`field ${className}`}>
      <label htmlFor={id}>{label}</label>
      <input
        spellCheck={false}
        {...input}
        id={id}
        list={suggestions && `${id}-list`}
        onChange={(event) => onChange(event.target.value)}
      />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      {error ? <InlineError error={error} /> : hint && <small>{hint}</small>}
    </div>
  );
}

interface FieldProps extends Omit<InputProps, 'onChange' | 'error'> {
  /** Called on Enter and on leaving the field. A rejection is shown beside it, and the typed text stays. */
  onCommit(text: string): Promise<unknown>;
}

/** A labelled box that saves itself. */
export function Field({ value, onCommit, ...input }: FieldProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const saving = useMutation({
    mutationFn: (text: string) => onCommit(text.trim()),
    onSuccess: (_, text) => setTyped((latest) => (latest === text ? null : latest)),
  });
  const commit = (): void => {
    if (typed !== null) saving.mutate(typed);
  };
  return (
    <Input
      {...input}
      value={typed ?? value}
      error={saving.error}
      aria-invalid={saving.isError}
      onChange={(text) => {
        // If the message went only on leaving the field, the page would shift under the click that left it.
        saving.reset();
        setTyped(text);
      }}
      onBlur={commit}
      onKeyDown={(event) => event.key === 'Enter' && commit()}
    />
  );
}

interface SelectProps<Value extends string> {
  label: string;
  value: Value;
  /** Values with their names. A bare value is its own name. */
  options: readonly (Value | readonly [Value, string])[] | Record<Value, string>;
  disabled?: boolean;
  onChange(value: Value): void;
}

export function Select<Value extends string>(props: SelectProps<Value>): ReactNode {
  const { label, options, onChange, ...select } = props;
  const id = useId();
  const named = Array.isArray(options)
    ? options.map((option) => (typeof option === 'string' ? [option, option] : option))
    : Object.entries(options);
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select {...select} id={id} onChange={(event) => onChange(event.target.value as Value)}>
        {named.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

interface AgentsSelectProps {
  /** The models that are chosen in Settings. */
  models: readonly string[];
  withModels: boolean;
  onChange(withModels: boolean): void;
}

export function AgentsSelect({ models, withModels, onChange }: AgentsSelectProps): ReactNode {
  const hasModels = models.length > 0;
  return (
    <Select<string>
      label="Agents"
      value={withModels && hasModels ? 'models' : 'rules'}
      options={{ rules: 'Rule agents', ...(hasModels && { models: models.join(', ') }) }}
      onChange={(agents) => onChange(agents === 'models')}
    />
  );
}

interface ToggleProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Toggle({ label, checked, onChange }: ToggleProps): ReactNode {
  return (
    <label className="toggle">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

const NOT_AN_AMOUNT = 'Write a plain amount with a decimal point, such as 25000 or 1250.50.';

export function readAmount(text: string, refusal = NOT_AN_AMOUNT): string {
  const amount = typedAmount(text);
  if (amount === null) throw new Error(refusal);
  return amount;
}

export const readSigned = (text: string, refusal?: string): string =>
  text.startsWith('-') ? `-${readAmount(text.slice(1), refusal)}` : readAmount(text, refusal);

export const readNumber = (text: string, refusal?: string): number => Number(readSigned(text, refusal));

/** Throws the schema's own sentence for the first fault. */
export function checked<Value>(
  schema: z.ZodType<Value>,
  typed: unknown,
  wording?: z.core.$ZodErrorMap,
): Value {
  const { data, error } = schema.safeParse(typed, { error: wording });
  if (error) throw new Error(`${error.issues[0]?.message}.`);
  return data;
}
