import { useMutation } from '@tanstack/react-query';
import { useId, useState, type InputHTMLAttributes, type ReactNode } from 'react';
import { typedAmount } from '../../shared/figures';
import { InlineError } from './states';

interface FieldProps extends Pick<InputHTMLAttributes<HTMLInputElement>, 'placeholder' | 'inputMode'> {
  label: string;
  value: string;
  hint?: string;
  suggestions?: readonly string[];
  /** Called on Enter and on leaving the field. A rejection is shown beside it, and the typed text stays. */
  onCommit(text: string): Promise<unknown>;
}

export function Field({ label, value, hint, suggestions, onCommit, ...input }: FieldProps): ReactNode {
  const id = useId();
  const [typed, setTyped] = useState<string | null>(null);
  const saving = useMutation({
    mutationFn: (text: string) => onCommit(text.trim()),
    onSuccess: (_, text) => setTyped((latest) => (latest === text ? null : latest)),
  });
  const commit = (): void => {
    if (typed !== null) saving.mutate(typed);
  };
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        {...input}
        id={id}
        list={suggestions && `${id}-list`}
        value={typed ?? value}
        spellCheck={false}
        aria-invalid={saving.isError}
        onChange={(event) => {
          // If the message went only on leaving the field, the page would shift under the click that left it.
          saving.reset();
          setTyped(event.target.value);
        }}
        onBlur={commit}
        onKeyDown={(event) => event.key === 'Enter' && commit()}
      />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      <InlineError error={saving.error} />
      {hint && !saving.error && <small>{hint}</small>}
    </div>
  );
}

interface SelectProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly (readonly [Value, string])[];
  disabled?: boolean;
  onChange(value: Value): void;
}

export function Select<Value extends string>({
  label,
  options,
  onChange,
  ...select
}: SelectProps<Value>): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select {...select} id={id} onChange={(event) => onChange(event.target.value as Value)}>
        {options.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Toggle(props: {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): ReactNode {
  return (
    <label className="toggle">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.target.checked)}
      />
      {props.label}
    </label>
  );
}

export function readAmount(text: string): string {
  const amount = typedAmount(text);
  if (amount === null)
    throw new Error('Write a plain amount with a decimal point, such as 25000 or 1250.50.');
  return amount;
}

export function readNumber(text: string): number {
  return text.startsWith('-') ? -Number(readAmount(text.slice(1))) : Number(readAmount(text));
}
