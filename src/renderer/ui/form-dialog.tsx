import { useMutation } from '@tanstack/react-query';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { InlineError } from './states';
import './form-dialog.css';

interface FormDialogProps {
  title: string;
  /** The main button's name. */
  action?: string;
  children: ReactNode;
  /** Buttons beside Save, each with its work. */
  others?: (readonly [string, () => Promise<unknown>])[];
  /** A rejection is shown, and what was typed stays. */
  onSave(): Promise<unknown>;
  onClose(): void;
}

export function FormDialog({
  title,
  action = 'Save',
  children,
  others = [],
  onSave,
  onClose,
}: FormDialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const saving = useMutation({
    mutationFn: (work: () => Promise<unknown>) => work(),
    onSuccess: () => dialog.current?.close(),
  });
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, []);

  return (
    <dialog ref={dialog} className="popup form-dialog" aria-label={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          saving.mutate(onSave);
        }}
      >
        <h2>{title}</h2>
        {children}
        <InlineError error={saving.error} />
        <div className="row">
          {others.map(([name, work]) => (
            <button key={name} type="button" disabled={saving.isPending} onClick={() => saving.mutate(work)}>
              {name}
            </button>
          ))}
          <span className="grow" />
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button className="primary" disabled={saving.isPending}>
            {action}
          </button>
        </div>
      </form>
    </dialog>
  );
}

interface InputProps {
  label: string;
  value: string;
  hint?: string | undefined;
  placeholder?: string | undefined;
  suggestions?: string[] | undefined;
  onChange(text: string): void;
}

/** A field of a form that is saved as a whole. */
export function Input({ label, hint, suggestions, onChange, ...input }: InputProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        {...input}
        id={id}
        list={suggestions && `${id}-list`}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
      />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      {hint && <small>{hint}</small>}
    </div>
  );
}
