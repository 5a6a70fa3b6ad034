import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import { libraryOf, patchFor, type Library } from '../../shared/roles/library';
import { saveSettings, useSettings } from '../settings/settings-store';
import { Toggle } from '../ui/fields';
import { InlineError } from '../ui/states';

export const useLibrary = (): Library => libraryOf(useSettings());

export const saveLibrary = (change: (library: Library) => Library): Promise<unknown> =>
  saveSettings((settings) => patchFor(change(libraryOf(settings)), settings));

interface EditorProps {
  title: string;
  saveLabel: string;
  onSave(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** A form that is saved as a whole, unlike the rest of Settings, since half a role is no role. */
export function Editor({ title, saveLabel, onSave, onClose, children }: EditorProps): ReactNode {
  const saving = useMutation({ mutationFn: onSave, onSuccess: onClose });
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>('input, button')?.focus(), []);
  return (
    <form
      ref={form}
      className="role-editor"
      aria-label={title}
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate();
      }}
    >
      <h3>{title}</h3>
      {children}
      <div className="row">
        <button className="primary" disabled={saving.isPending}>
          {saveLabel}
        </button>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <InlineError error={saving.error} />
      </div>
    </form>
  );
}

export function Choices<Value extends string>({
  legend,
  options,
  chosen,
  nameOf,
  onChange,
}: {
  legend: string;
  options: readonly Value[];
  chosen: readonly Value[];
  nameOf(option: Value): string;
  onChange(chosen: Value[]): void;
}): ReactNode {
  return (
    <fieldset className="choices">
      <legend>{legend}</legend>
      {options.map((option) => (
        <Toggle
          key={option}
          label={nameOf(option)}
          checked={chosen.includes(option)}
          onChange={(isOn) =>
            onChange(options.filter((each) => (each === option ? isOn : chosen.includes(each))))
          }
        />
      ))}
    </fieldset>
  );
}
